import numpy as np
import pytest

from kernelscope.models.data import from_columns
from kernelscope.models.fit import process_of
from kernelscope.models.optimiser import best_kernel
from kernelscope.readers.tables import read_table


def dataset(text):
    *inputs, target = read_table(text.encode()).columns
    return from_columns(inputs, target)


def test_text_is_the_index_of_its_level_and_a_blank_is_a_level():
    data = dataset("site,y\nb,1\n,2\na,3\nNA,4\n")
    assert (data.inputs[0].levels, data.X.ravel().tolist()) == (("", "a", "b"), [2, 0, 1, 0])
    assert data.inputs[0].read(read_table(b"site,y\na,1\nc,2\n")["site"]).tolist() == [1, -1]


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2",
        "site,y\na,2",
        "site,kind,y\na,p,2\na,q,2\nb,p,2",
        "site,x,z,y\n" + "".join(f"a,7,{i},{i % 5}\n" for i in range(30)),
        "site,y\n" + "".join(f"{'abc'[i % 3]},{i % 3}\n" for i in range(30)),
    ],
)
def test_awkward_rows_get_a_kernel(text):
    data = dataset(text)
    process = process_of(best_kernel(data), data.X, data.y, data.y.mean())
    mean, _, noisy_sd = process.predict(data.X)
    assert (np.abs(mean - data.y) <= 3 * noisy_sd).all()


def test_a_category_is_learnt_wherever_its_column_stands():
    rng = np.random.default_rng(0)
    x, site = rng.uniform(0, 6000, 60), rng.integers(3, size=60)
    y = np.sin(x / 1000) * np.array([1, -1, 2])[site] + 0.05 * rng.standard_normal(60)
    data = dataset(
        "site,x,y\n" + "".join(f"{'abc'[s]},{a},{b}\n" for s, a, b in zip(site, x, y, strict=True))
    )
    left_out = process_of(best_kernel(data), data.X, data.y, y.mean()).leave_one_out().mean
    assert np.std(left_out - y) < 0.1
