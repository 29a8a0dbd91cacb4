"""The live board, on the Explore page."""

from urllib.parse import parse_qs, urlparse

import numpy as np
import pytest

from kernels import parse
from kernelscope.board import render
from kernelscope.views import view_of

SCALE = "kernel:length_scale"


def linked_kernel(visitor):
    visitor.page.wait_for_timeout(300)
    return parse(parse_qs(urlparse(visitor.page.evaluate("location.href")).query)["kernel"][0])


def hold_slider(visitor, key, *positions):
    """Drag a slider through `positions` (0 to 1) without letting go."""
    box = visitor.control(key).locator("[type=range]").bounding_box()
    for i, position in enumerate(positions):
        visitor.page.mouse.move(box["x"] + position * box["width"], box["y"] + box["height"] / 2)
        if i == 0:
            visitor.page.mouse.down()
        visitor.settle()


def test_figures_follow_a_drag_in_place_and_keep_their_zoom(visit):
    visitor = visit("explore").drag("samples", (-1, -1), (1, 1))
    plot = visitor.panel("samples").locator(".ks-plot")
    zoom = plot.evaluate("plot => (plot.marked = true, plot._fullLayout.xaxis.range)")
    assert zoom == pytest.approx([-1, 1], abs=0.05)
    before = {panel: visitor.picture(panel) for panel in ("gram", "spectrum", "samples")}
    hold_slider(visitor, SCALE, 0.5, 0.35, 0.2)
    for panel, old in before.items():
        assert np.abs(visitor.picture(panel) - old).mean() > 0.5, panel
    visitor.page.mouse.up()
    assert plot.evaluate("plot => plot.marked && plot._fullLayout.xaxis.range") == zoom
    assert linked_kernel(visitor).length_scale < 0.2


def test_the_quick_repaint_draws_what_plotly_draws(visit):
    visitor = visit("explore?kernel=Periodic(period=2)")
    visitor.hold_plotly()
    panels = ("gram", "spectrum", "samples", "profile")
    before = visitor.picture("gram")
    visitor.type("kernel:period", 2.1)
    quick = {panel: visitor.picture(panel) for panel in panels}
    assert visitor.page.evaluate("reacts") == 0
    assert np.abs(quick["gram"] - before).mean() > 1
    for panel in panels:
        visitor.catch_up(panel)
        assert np.abs(visitor.picture(panel) - quick[panel]).mean() < 0.4, panel
    assert visitor.page.evaluate("reacts") == len(panels)


def test_the_quick_repaint_renumbers_axes(visit):
    visitor = visit("explore")
    visitor.hold_plotly()
    samples = visitor.picture("samples")[:, 80:]
    visitor.type("kernel:variance", 100)
    assert visitor.page.evaluate("reacts") == 0
    assert "100" in visitor.labels("gram")
    assert "100" in visitor.labels("profile")
    assert "20" in visitor.labels("samples")
    assert np.abs(visitor.picture("samples")[:, 80:] - samples).mean() < 0.4
    visitor.type("kernel:variance", 1).catch_up("profile")
    assert "100" not in visitor.labels("profile")


def test_keyboard_typing_page_switch_and_link(visit):
    visitor = visit("explore").choose("family:pick", "Matern").type(SCALE, "0.25")
    visitor.control("kernel:nu").locator("[type=range]").press("End")
    visitor.settle().press("seed:redraw")
    wanted = parse("Matern(nu=inf, length_scale=0.25)")
    assert linked_kernel(visitor) == wanted
    samples = visitor.trace("samples")
    visitor.switch("Mercer").switch("Explore")
    assert linked_kernel(visitor) == wanted
    assert (
        visit(visitor.page.evaluate("location.pathname.slice(1) + location.search")).trace("samples")
        == samples
    )


def test_a_broken_link_falls_back_with_a_notice(visit):
    visitor = visit("explore?kernel=<b>RBF(")
    assert "default is shown" in visitor.page.locator(".ks-notice").inner_text()
    assert visitor.fact("psd") == "PSD"


def test_a_sweep_plays_and_stops_on_a_setting(visit):
    visitor = visit("explore")
    play = visitor.control(SCALE).locator(".ks-play")
    play.click()
    replies = visitor.settle().page.locator(".ks-board").get_attribute("data-replies")
    ranks = set()
    while len(ranks) < 4:
        visitor.page.wait_for_function(
            "seen => !seen.includes(document.querySelector('[data-fact] b').textContent)", arg=list(ranks)
        )
        ranks.add(visitor.fact("effective_rank"))
    assert visitor.page.locator(".ks-board").get_attribute("data-replies") == replies
    play.click()
    shown = visitor.settle().control(SCALE).locator(".ks-value").input_value()
    assert linked_kernel(visitor).length_scale == float(shown)


@pytest.mark.parametrize(("form", "start"), [("SVG", b"<svg"), ("PNG", b"\x89PNG"), ("CSV", b"series")])
def test_a_figure_downloads(visit, form, start):
    visitor = visit("explore")
    visitor.panel("gram").locator("summary").click()
    with visitor.page.expect_download() as download:
        visitor.panel("gram").get_by_text(f"Download {form}").click()
    assert start in download.value.path().read_bytes()[:12]


def test_a_figure_can_be_clicked_by_keyboard(visit):
    visitor = visit("explore")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter"):
        visitor.panel("profile").locator(".ks-figure").press(key)
    assert visitor.settle().trace("profile", 1)["x"][0] < 0


RANKS_AT_ONCE = """range => [0.3, 0.4, 0.5].map((position) => {
    range.value = position;
    range.dispatchEvent(new Event("input"));
    return document.querySelector("[data-fact] b").textContent; // before any reply can have come
})"""


def test_a_drag_is_shown_from_frames_and_ends_on_its_exact_value(visit):
    visitor = visit("explore")
    page, track = visitor.page, visitor.control(SCALE).locator("[type=range]").bounding_box()
    y = track["y"] + track["height"] / 2
    page.mouse.move(track["x"] + 0.2 * track["width"], y)
    page.mouse.down()
    page.wait_for_function("location.search.includes('length_scale')")  # a thumb at rest is answered
    visitor.settle()
    ranks = visitor.control(SCALE).locator("[type=range]").evaluate(RANKS_AT_ONCE)
    assert len(set(ranks)) == 3
    page.mouse.move(track["x"] + 0.437 * track["width"], y)
    page.mouse.up()
    scale = float(visitor.settle().control(SCALE).locator(".ks-value").input_value())
    assert linked_kernel(visitor).length_scale == scale
    visitor.catch_up("gram")
    drawn = visitor.panel("gram").locator(".ks-plot").evaluate("plot => [...plot.data[0].z[0]]")
    exact = render(view_of("explore"), {"kernel": f"RBF({scale})"}).panels["gram"].figure["data"][0]["z"][0]
    np.testing.assert_allclose(drawn, exact, atol=5.1e-5)
