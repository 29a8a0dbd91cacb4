"""A saved figure names its kernel, and its CSV holds true values."""

import io
import re

import numpy as np
import pandas as pd
import pytest

from kernels import RBF, Matern, parse
from kernelscope.board import Event, render
from kernelscope.board.visit import Visit
from kernelscope.board.wire import pack
from kernelscope.datasets.examples.systems import oscillator
from kernelscope.datasets.examples.vectors import LINE
from kernelscope.figures import band, figure, line
from kernelscope.figures.inputs import graphs, shapes, signals, strings
from kernelscope.figures.numbers import figure_csv, series_of
from kernelscope.figures.values import Values, standing_for
from kernelscope.views import PAGES, view_of

MEMORY = {}


def board_of(page, **settings):
    return render(view_of(page), settings, memory=MEMORY)


def table(drawing, kernel=""):
    return pd.read_csv(io.BytesIO(figure_csv(drawing, kernel)), float_precision="round_trip")


def saved(board, id):
    return table(board.panels[id].figure, board.panels[id].kernel)


def tabs_of(page):
    first = board_of(page)
    yield first
    for tabs in (control for control in first.controls if control.type == "tabs"):
        for option in tabs.options[1:]:
            yield board_of(page, **{tabs.key: option.value})


def is_relabelled(axis):
    """Whether its ticks say something other than where they stand."""
    pairs = zip(axis.get("tickvals", ()), axis.get("ticktext", ()), strict=False)
    return any(text not in (f"{at:g}", f"{100 * at:g}%") for at, text in pairs)


def assert_true_values(id, drawing):
    """A trace that shows a sign of standing for other numbers must say which."""
    relabelled = any(is_relabelled(drawing["layout"].get(name, {})) for name in ("xaxis", "yaxis"))
    for trace in drawing["data"]:
        meta, mute = trace.get("meta", {}), trace.get("hoverinfo") == "skip"
        if "values" in meta or "names" in meta or (mute and not trace.get("name")):
            continue
        assert not mute, f"{id}: is {trace['name']} a guide?"
        assert "customdata" not in trace.get("hovertemplate", ""), f"{id} hovers other numbers than it saves"
        assert not relabelled or "hovertext" in trace, f"{id} saves places in place of names"
    for series in series_of(drawing):
        assert not re.search("round-off|negligible|diverges", series.name), id
        assert np.float32 not in [np.asarray(part).dtype for part in (series.x, series.y, series.value)], id
    if any(np.size(series.value) > 5000 for series in series_of(drawing)):
        return  # slow to write, and no different from the small matrices
    rows = table(drawing, "RBF(length_scale=2, variance=3)")
    assert rows["kernel"][0] == "RBF(length_scale=2, variance=3)" and rows["series"].notna().all(), id
    assert len(rows.select_dtypes("number").columns), id


@pytest.mark.parametrize("page", PAGES)
def test_every_figure_of_every_tab(page):
    panels = [panel for board in tabs_of(page) for panel in board.panels.values() if panel.type == "figure"]
    assert panels
    for panel in panels:
        assert panel.kernel, panel.id
        assert_true_values(panel.id, panel.figure)


@pytest.mark.parametrize(
    "draw",
    [graphs.rings_with_chords, graphs.chain_of_groups, shapes.dials, shapes.strokes, strings.sentences],
)
def test_every_drawing_of_inputs(draw):
    assert_true_values(draw.__name__, draw())


def test_the_spectrum_is_the_eigenvalues_of_the_kernel_that_it_names():
    visit = Visit(view_of("explore"), {})
    visit.answer({"edits": {"kernel:length_scale": "2"}})
    board, _ = visit.answer({"events": [{"target": "spectrum", "type": "csv"}]})
    rows = pd.read_csv(io.BytesIO(board.files[0].content))
    expected = np.linalg.eigvalsh(parse(rows["kernel"][0])(LINE.inputs))[::-1]
    assert parse(rows["kernel"][0]) == RBF(2) and set(rows["series"]) == {"eigenvalue"}
    np.testing.assert_allclose(rows["eigenvalue"], expected, rtol=0, atol=1e-12)
    assert rows["eigenvalue"].min() < 0  # round-off, which the drawing lifts into its band


def test_stacked_curves_are_saved_without_their_offsets():
    functions = saved(board_of("mercer"), "eigenfunctions").pivot(columns="series", index="input x")
    E = functions["eigenfunction"].to_numpy()
    np.testing.assert_allclose(E.T @ E / len(E), np.eye(6), atol=1e-9)

    outputs = table(signals.oscillator_outputs()).query("series == 'ω = 1'")
    np.testing.assert_array_equal(outputs["signal"], oscillator(1.0).simulate(41)[:, ::2].sum(axis=1))

    shares = saved(board_of("theorem", view="orders"), "shares")
    np.testing.assert_allclose(shares.groupby("μ")["share"].sum(), 1)


def test_an_embedding_is_saved_as_computed_and_not_as_tiled():
    board = render(view_of("series"), memory=MEMORY, events=[Event("export:embedding.csv")])
    computed = pd.read_csv(io.BytesIO(board.files[0].content)).set_index("name")
    rows = saved(board, "embedding").set_index("label")
    assert len(rows) == len(computed)
    np.testing.assert_allclose(rows.iloc[:, 1:3].loc[computed.index], computed[["x", "y"]])


def test_a_confusion_matrix_is_saved_as_counts():
    board = next(each for each in tabs_of("bench") if "confusion" in each.panels)
    rows = saved(board, "confusion")
    assert set(rows["true"]) == {"A", "B"} and (rows["value"] % 1 == 0).all() and rows["value"].max() > 10


def test_each_figure_names_its_own_kernel():
    board = board_of("explore", kernel="Matern()", pinned="RBF(2)", normalize="1")
    assert board.panels["gram"].kernel == f"Normalized({Matern()!r})"
    assert board.panels["pinned_gram"].kernel == f"Normalized({RBF(2)!r})"
    assert all(repr(kernel) in board.panels["spectrum"].kernel for kernel in (Matern(), RBF(2)))
    board = board_of("compose", kernel="RBF(2) + Matern()")
    assert [parse(board.panels[id].kernel) for id in ("part_A", "part_B")] == [RBF(2), Matern()]


def test_predictions_name_their_kernel():
    board = render(view_of("tune"), {"view": "export"}, events=[Event("predictions")])
    assert "length_scale=" in pd.read_csv(io.BytesIO(board.files[0].content))["kernel"][0]


def test_a_band_is_saved_as_two_edges_and_a_guide_not_at_all():
    rows = table(figure(band([1, 2], [0, 1], [5, 6], "95%"), line([0, 9], [0, 9], hoverinfo="skip")))
    assert rows.to_numpy().tolist() == [
        ["95%, low", 1, 0],
        ["95%, low", 2, 1],
        ["95%, high", 1, 5],
        ["95%, high", 2, 6],
    ]


def test_true_values_do_not_travel_to_the_browser():
    drawn = line([0, 1], [0, 1])
    replies = {pack(standing_for(drawn, Values(y=np.arange(count)))) for count in (2, 2000)}
    assert len(replies) == 1
