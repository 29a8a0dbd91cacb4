"""The view that the Video page shares with other collections."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from kernels import FeatureSpace
from kernelscope.board import render
from kernelscope.palette import palette
from kernelscope.results import Items, analysis
from kernelscope.views.shared.embedding import embedding_page
from kernelscope.views.shared.embedding.page import PARTS
from tests.support.boards import assert_presentable


def page(size, pictured=True, classes=3):
    X = np.random.default_rng(0).standard_normal((size, 4))
    pictures = [np.zeros((6, 8, 3), np.uint8)] * size if pictured else None
    items, space = (
        Items([f"item {i}" for i in range(size)], [str(i % classes) for i in range(size)], pictures),
        FeatureSpace(X @ X.T),
    )

    def view(board):
        board.heading("A collection")
        embedding_page(board, "test", items, space, {})

    return view, X


@pytest.mark.parametrize("pictured", [True, False])
@pytest.mark.parametrize("size", [1, 3, 5, 40, 200])
def test_every_part_and_colour_draws(size, pictured):
    view, memory = page(size, pictured)[0], {}
    for show in PARTS:
        for colour in ("cluster", "label", "sample"):
            assert_presentable(render(view, {"show": show, "colour": colour}, memory=memory))


def test_a_large_collection_shows_every_dot_some_thumbnails_and_a_true_sample():
    view, X = page(1100)
    figure = render(view, {"colour": "sample"}).panels["embedding"]["figure"]
    images = figure["layout"]["images"]
    assert 30 < len(images) < 200
    assert (
        pdist([[each["x"] / each["sizex"], each["y"] / each["sizey"]] for each in images], "chebyshev").min()
        >= 1
    )
    sample = figure["data"][1]["marker"]["color"]
    # A linear kernel's samples are linear functions, on the items outside the spectrum too.
    np.testing.assert_allclose(X @ np.linalg.lstsq(X, sample)[0], sample, atol=1e-8)
    assert sample.std() > 0.1


@pytest.mark.parametrize("colour", ["cluster", "label"])
@pytest.mark.parametrize("count", [11, 20, 33])
def test_no_colour_repeats_and_the_legend_names_each(colour, count):
    view, _ = page(70, pictured=False, classes=count)
    figure = render(view, {"colour": colour, "clusters": str(count)}).panels["embedding"]["figure"]
    named = [trace for trace in figure["data"] if trace["showlegend"]]
    assert figure["layout"]["showlegend"] and sum(len(trace["x"]) for trace in named) == 70
    for theme in ("light", "dark"):
        assert len({palette(theme).resolve(trace["marker"]["color"]) for trace in named}) == min(count, 21)
    assert (named[-1]["name"] == f"13 other {colour}s") == (count == 33)


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ({"clusters": "4"}, ["cluster"]),
        ({"neighbours": "9"}, ["tsne"]),
        ({"embedding": "lle"}, ["lle"]),
        ({"colour": "label", "show": "scores", "thumbnails": "0", "item": "item 3"}, []),
    ],
)
def test_a_setting_computes_again_only_what_depends_on_it(monkeypatch, edits, expected):
    view, memory, calls = page(40)[0], {}, []
    before = render(view, {"embedding": "tsne"}, memory=memory)

    def counted(name, function):
        return lambda *arguments: calls.append(name) or function(*arguments)

    for name in ("tsne", "lle", "cluster"):
        monkeypatch.setattr(analysis, name, counted(name, getattr(analysis, name)))
    after = render(view, before.settings, edits=edits, memory=memory)
    assert calls == expected
    assert after.facts.get("clusters") == render(view, after.settings).facts.get("clusters")
