"""`ks.plot` on people's own inputs."""

import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import kernelscope as ks
from kernels import (
    RBF,
    DiffusionKernel,
    Graph,
    Kernel,
    KernelError,
    Linear,
    MartinKernel,
    NGramKernel,
    from_function,
)
from kernels import RawTraceKernel as Trace
from kernels import WeisfeilerLehmanKernel as Subtrees
from kernelscope.errors import InputError
from kernelscope.views.explore.families import FAMILIES
from tests.support.browser import ROOT

RANDOM = np.random.default_rng(0)
PICTURES = ("gram", "spectrum", "samples", "profile")
RINGS = [Graph(nx.to_numpy_array(nx.cycle_graph(n))) for n in (3, 4, 5)]
CASES = {
    "one number": (RBF(), [2.0]),
    "even": (RBF(), np.linspace(0, 1, 30)),
    "unsorted, with repeats": (RBF(), [3, 1, 2, 1, 10]),
    "all the same": (RBF(), [1, 1, 1]),
    "a column": (RBF(), RANDOM.normal(size=(50, 1))),
    "a plane": (RBF([1, 2]), RANDOM.normal(size=(20, 2))),
    "five columns": (Linear(), RANDOM.normal(size=(20, 5))),
    "a frame": (RBF(), pd.DataFrame(RANDOM.normal(size=(4, 3)), index=list("abcd"))),
    "a column of a frame": (RBF(), pd.Series([3.0, 1, 2], name="depth")),
    "series": (Trace(), [RANDOM.normal(size=(steps, 2)) for steps in (20, 30, 25)]),
    "graphs": (Subtrees(), RINGS),
    "networkx graphs": (Subtrees(), [nx.path_graph(3), nx.star_graph(4)]),
    "vertices of a networkx graph": (DiffusionKernel(), nx.path_graph("abc")),
    "a function": (from_function(lambda a, b: len(a & b)), [{1, 2}, {2}]),
    "vertices": (DiffusionKernel(), RINGS[2]),
    "texts": (NGramKernel(2), ["the cat", "the hat", ""]),
    "an array of texts": (NGramKernel(2), np.array(["the cat", "the hat"])),
}


@pytest.mark.parametrize("case", CASES)
def test_each_picture_shows_the_kernel_on_the_inputs_as_given(case):
    kernel, X = CASES[case]
    expected = kernel(X)
    gram, spectrum, samples, profile = (ks.plot(kernel, X, what, at=0).data[0] for what in PICTURES)
    np.testing.assert_allclose(gram.z, expected)
    np.testing.assert_allclose(spectrum.customdata, np.linalg.eigvalsh(expected)[::-1], atol=1e-9)
    row = profile.marker.color if case == "a plane" else profile.y
    np.testing.assert_allclose(np.sort(row), np.sort(expected[0]))
    assert len(samples.x) == len(expected)


@pytest.mark.parametrize("family", FAMILIES)
def test_every_family_is_drawn_on_its_examples(family):
    figure = ks.plot(FAMILIES[family][1], what=PICTURES[len(family) % 4])
    assert figure.data and '"@' not in figure.to_json()


def test_curves_run_from_left_to_right_whatever_the_order_given():
    x = RANDOM.uniform(0, 5, 40)
    profile, dot = ks.plot(RBF(), x, "profile", at=3).data
    np.testing.assert_array_equal(profile.x, np.sort(x))
    np.testing.assert_allclose(profile.y, np.exp(-((np.sort(x) - x[3]) ** 2) / 2))
    assert dot.x[0] == x[3]
    for sample in ks.plot(Linear(), x, "samples").data:  # lines through the origin
        np.testing.assert_allclose(sample.y / sample.x, sample.y[0] / sample.x[0], rtol=1e-6)


def test_names_and_titles_are_used_and_stay_text():
    odd = "<b>$a$ %{x}"
    safe = "&lt;b&gt;&#36;a&#36; %&#123;x}"
    assert ks.plot(RBF(), pd.DataFrame({odd: [1, 2, 4]}), "samples").layout.xaxis.title.text == safe
    dataset = ks.Dataset(items=["ab", "bc"], names=[odd, "b"], labels=["", ""])
    for X in (
        [odd, "b"],
        {odd: "ab", "b": "bc"},
        dataset,
        pd.DataFrame({"text": [odd, "b"]}),
        iter([odd, "b"]),
    ):
        assert ks.plot(NGramKernel(1), X).layout.yaxis.ticktext == (safe, "b")


def test_a_table_with_text_and_dates_is_encoded():
    days = pd.DataFrame({"day": pd.date_range("2020-01-01", periods=30)})
    figure = ks.plot(RBF(), days)
    assert figure.layout.xaxis.title.text == "day, days from the first"
    np.testing.assert_allclose(figure.data[0].z, RBF()(np.arange(30)))
    assert ks.plot(RBF(), days.assign(kind=list("abc") * 10)).data[0].z.shape == (30, 30)


def test_a_kernel_on_systems_takes_raw_series():
    waves = [np.sin(rate * np.arange(80)) + 0.05 * RANDOM.normal(size=80) for rate in (0.3, 0.3, 1.1)]
    gram = ks.plot(MartinKernel(), waves).data[0].z
    assert gram[0, 1] > gram[0, 2]


def test_a_kernel_of_ones_own_gets_inputs_that_suit_it():
    class Flat(Kernel):
        def evaluate(self, A, B):
            return np.multiply.outer(A, B)

    class OnSets(Kernel):
        def evaluate(self, A, B):
            return np.array([[len(a & b) for b in B] for a in A], float)

    class OnTrees(OnSets):
        kind = "trees"

    assert ks.plot(Flat()).data[0].z[0, -1] == -9
    assert ks.plot(Flat(), [2, 1]).data[0].z[0, 0] == 4
    assert ks.plot(OnTrees(), [{1, 2}, {2}]).data[0].z.tolist() == [[2, 1], [1, 1]]
    for kernel in (OnSets(), OnTrees()):
        with pytest.raises(InputError, match="Give X"):
            ks.plot(kernel)


def test_of_many_inputs_some_are_drawn_with_a_warning():
    with pytest.warns(UserWarning, match="50 of the 100,000"):
        assert ks.plot(RBF(), RANDOM.normal(size=(100_000, 3)), most=50).data[0].z.shape == (50, 50)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"what": "heat"}, "gram, spectrum"),
        ({"kernel": RBF}, "such as RBF"),
        ({"X": []}, "at least one"),
        ({"X": pd.DataFrame()}, "one or more rows"),
        ({"X": [1, np.nan]}, "NaN"),
        ({"X": ["a", "b"]}, "X must"),
        ({"X": [1, 2], "at": 2}, "from -2 to 1"),
        ({"seed": -1}, "seed"),
        ({"kernel": NGramKernel(), "X": "one text"}, "sequence"),
        ({"kernel": Subtrees(), "X": RINGS[0]}, "list of graphs"),
    ],
)
def test_bad_input_names_its_cure(arguments, message):
    with pytest.raises((InputError, KernelError), match=message):
        ks.plot(**{"kernel": RBF()} | arguments)


def test_a_plot_loads_no_server_widget_learner_or_video_library():
    script = "import sys, kernelscope as ks; ks.plot('RBF()', [1, 2]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert not {"streamlit", "anywidget", "av", "cv2", "imageio", "sklearn"} & set(loaded)
