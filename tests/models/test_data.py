import numpy as np
import pytest

from kernelscope.datasets.tables import EXAMPLES
from kernelscope.errors import InputError
from kernelscope.models.columns import guess_inputs, guess_target, usable_columns
from kernelscope.models.data import from_arrays, from_columns
from kernelscope.models.edits import edited, read_edits, write_edits
from kernelscope.models.presets import suggest
from kernelscope.models.scales import Scales
from kernelscope.readers.tables import read_table


def dataset(text):
    *inputs, target = read_table(text.encode()).columns
    return from_columns(inputs, target)


@pytest.mark.parametrize(
    ("text", "inputs", "target"),
    [
        ("id,a,b,price\n1,2,3,4\n2,3,4,5", ["a", "b"], "price"),
        ("sales,note,when\n1,ok,2021-01-01\n2,ok,2021-01-02", ["when"], "sales"),
        ("level,time (s)\n1,2\n2,3", ["time (s)"], "level"),
        (",y,a\n0,1,2\n1,2,3", ["a"], "y"),
        ("x,y,z\n0,1,2\n1,2,3", ["x", "y"], "z"),
        ("level\n3\n4", ["row number"], "level"),
    ],
)
def test_columns_are_guessed(text, inputs, target):
    table = read_table(text.encode())
    columns = usable_columns(table)
    assert guess_target(table, columns) == target
    del columns[target]
    assert guess_inputs(columns) == inputs


def test_dropped_rows_are_counted_and_blank_targets_kept_for_prediction():
    data = dataset("x,y\n0,1\n1,\n,3\n3,oops\n4,5\n5,6\n")
    assert (data.y.tolist(), data.unknown.ravel().tolist(), data.dropped) == ([1, 5, 6], [1, 3], 2)
    assert "Dropped 2 of 6 rows" in data.notes[0] and "1 in 'x', 1 in 'y'" in data.notes[0]
    assert "To predict: 1 row" in data.notes[1]


def test_dates_and_timestamps_are_counted_from_their_start():
    days = dataset("when,y\n2021-01-01,1\n2021-01-08,2\n")
    assert (days.X.ravel().tolist(), days.inputs[0].unit) == ([0, 7], "days")
    assert days.inputs[0].cells(np.array([31.0])) == ["2021-02-01"]
    stamps = dataset("x,y\n1000000000.25,1\n1000000001,2\n")
    assert (stamps.X.ravel().tolist(), stamps.inputs[0].meaning) == ([0, 0.75], "'x' minus 1000000000.25")


def test_unusable_columns_are_refused():
    with pytest.raises(InputError, match="No row has"):
        dataset("x,y\n1,\n,2\n3,\n,4\n")
    with pytest.raises(InputError, match="line 3"):
        dataset("x,y\n1,1\n2,1e300\n")


def test_edits_survive_their_text_form():
    data, edits = dataset("x,y\n0,1\n1,2\n2,3\n"), {1: None, 2: (2.5, -1e-9), -1: (7.0, 8.0)}
    assert read_edits(write_edits(edits)) == edits
    assert edited(data, edits).X.ravel().tolist() == [0, 2.5, 7]
    with pytest.raises(InputError):
        read_edits("1_nan_2")


def test_the_shipped_series():
    co2, sunspots = EXAMPLES["co2"].load(), EXAMPLES["sunspots"].load()
    assert (len(co2), len(sunspots)) == (521, 309)
    assert Scales(co2).periods[0] == pytest.approx(1, abs=0.002)
    assert 10 < Scales(sunspots).periods[0] < 11.5


def test_a_season_is_suggested_only_where_there_is_one():
    t, rng = np.arange(100.0), np.random.default_rng(0)
    walk = rng.standard_normal(100).cumsum()
    plain, weekly = (from_arrays(["t"], "y", t[:, None], y) for y in (walk, walk + 4 * (t % 7 > 4)))
    assert suggest(Scales(plain)) == "rough"
    assert suggest(Scales(weekly)) in ("seasonal", "full")
    assert Scales(weekly).periods[0] == pytest.approx(7, rel=0.01)
