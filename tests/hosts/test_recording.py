"""What is recorded of a view, and where each control leads."""

import math
from itertools import pairwise

import numpy as np
import pytest

from kernelscope.board.controls import Remark, Slider
from kernelscope.hosts.static.archive import Archive
from kernelscope.hosts.static.formula import math_tree
from kernelscope.hosts.static.recording import Allowance, Round, record
from kernelscope.hosts.static.scene import Scene, Studio
from kernelscope.hosts.static.stops import slider_stops
from kernelscope.views.shared.standard import redraw_button
from tests.support.published import read_archive

AMPLE = Allowance(10**7, 1e9)
ALONE = [Round("sliders", 7), Round("others")]


def view(board):
    a, b = board.slider("a", "a", 0.5, 0, 1), board.slider("b", "b", 2, 1, 100, log=True)
    shape = board.choice("shape", "Shape", ["wave", "bump"])
    width = board.slider("width", "Width", 1, 1, 4) if shape == "bump" else 1
    noise = np.random.default_rng([redraw_button(board), round(1e3 * a), round(1e3 * b)]).normal(size=2000)
    if board.button("best", "Best"):
        board.set("a", 0.123)
        board.restart()
    board.figure("line", "Line", {"data": [{"y": a * b * width + noise}], "layout": {}})


def recorded(rounds, budget=AMPLE):
    scene = Scene(Archive(), Studio(view, "test"), {}, lambda control: not isinstance(control, Remark))
    record([(scene, rounds)], budget)
    script = scene.archive.script("test", {"scenes": [scene.index()], "places": []})
    archive = read_archive(script)
    return archive, archive.scenes[0], len(script)


def walk(archive, frames, *moves):
    frame = frames[0]
    for key, value in moves:
        frame = frames[archive.track(frame, key)[value]]
    return frame


def test_every_frame_is_the_view_at_its_link():
    archive, frames, _ = recorded([*ALONE, Round("pairs", 4), Round("mixed")])
    for frame in frames:
        board, _ = Studio(view, "test").answer(frame["reply"]["link"])
        stored = archive.array(archive.panels(frame)["line"]["figure"]["data"][0]["y"])
        np.testing.assert_allclose(stored, board.panels["line"].figure["data"][0]["y"], rtol=2e-4)


def test_every_track_leads_to_the_value_that_it_names():
    archive, frames, _ = recorded([*ALONE, Round("pairs", 4), Round("mixed")])
    for frame in frames:
        for key in ("a", "b", "shape"):
            assert len(track := archive.track(frame, key)) > 1
            assert [str(archive.value(frames[number], key)) for number in track.values()] == list(track)


def test_two_sliders_move_together_only_where_pairs_were_recorded():
    moves = ("a", "1.0"), ("b", "100.0")
    archive, frames, _ = recorded([*ALONE, Round("pairs", 4)])
    assert walk(archive, frames, *moves)["reply"]["link"] == {"a": "1", "b": "100"}
    archive, frames, _ = recorded(ALONE)
    assert walk(archive, frames, *moves)["reply"]["link"] == {"b": "100"}


def test_a_slider_never_undoes_a_choice_and_one_that_a_choice_brings_works():
    archive, frames, _ = recorded(ALONE)
    bump = walk(archive, frames, ("shape", "bump"))
    assert not archive.track(bump, "a") and archive.track(bump, "shape")["wave"] == 0
    archive, frames, _ = recorded([*ALONE, Round("mixed")])
    link = walk(archive, frames, ("shape", "bump"), ("width", "4.0"))["reply"]["link"]
    assert link == {"shape": "bump", "width": "4"}


def test_a_redraw_always_shows_other_samples_and_keeps_the_sliders():
    archive, frames, _ = recorded([*ALONE, Round("mixed")])
    links = [
        walk(archive, frames, ("a", "1.0"), *[("seed:redraw", "")] * n)["reply"]["link"] for n in range(6)
    ]
    assert all(link["a"] == "1" for link in links)
    assert all(first != second for first, second in pairwise(links))


def test_a_button_that_moves_a_slider_does_so_from_anywhere():
    archive, frames, _ = recorded([*ALONE, Round("mixed")])
    waves = [frame for frame in frames if archive.value(frame, "shape") == "wave"]
    assert {archive.value(frames[archive.track(frame, "best")[""]], "a") for frame in waves} == {0.123}


def test_a_small_budget_is_kept_and_spent_on_each_control_first():
    rounds = [Round("sliders", 4), Round("others"), Round("sliders", 25), Round("pairs", 13)]
    archive, frames, size = recorded(rounds, Allowance(150_000, 1e9))
    assert size < 165_000 < recorded(rounds[:3])[2]
    assert all(archive.track(frames[0], key) for key in ("a", "b", "shape", "seed:redraw"))


@pytest.mark.parametrize("kind", [{}, {"log": True}, {"whole": True}, {"log": True, "infinite": True}])
def test_coarse_stops_are_among_the_fine_ones_and_reach_both_ends(kind):
    slider = Slider("x", "x", value=7, low=1, high=300, **kind)
    stops = [slider_stops(slider, count, [7, 1000]) for count in (4, 7, 13, 25)]
    assert set(stops[0]) < set(stops[1]) < set(stops[2]) < set(stops[3]) and len(stops[3]) in (25, 26, 27)
    assert 7 in stops[0] and stops[0][0] == 1 and stops[0][-1] == (math.inf if slider.infinite else 300)


def test_a_formula_is_a_tree_in_which_text_stays_text():
    assert "'mfrac'" in str(math_tree(r"\frac{a}{\ell}")) and "ℓ" in str(math_tree(r"\ell"))
    assert "'<b>'" in str(math_tree(r"\text{<b>}"))
    assert "sup" not in str(math_tree(r"x^\prime + y_t^\prime"))
    assert math_tree(r"\left( a") == r"\left( a"
