"""A link that chooses panels and controls."""

import pytest

from kernelscope.board import render
from kernelscope.board.visit import Visit
from kernelscope.views import PAGES, view_of
from tests.support.boards import all_frames, unpack

SCALE = "kernel:length_scale"
SLIDE = {"panels": "spectrum,gram", "controls": SCALE}


def ask(visit, **request):
    return unpack(visit.answer(request)[1])[0]


def shown(reply):
    return [panel["id"] for panel in reply["panels"]], [control["key"] for control in reply["controls"]]


def numbered(board):
    for i in range(9):
        board.prose(str(i), "", [])


@pytest.mark.parametrize("page", PAGES)
def test_every_page_is_cut_down_to_what_the_link_names(page):
    memory = {}
    whole = render(view_of(page), memory=memory)
    panel, key = list(whole.panels)[-1], next(each.key for each in whole.controls if each.type != "remark")
    reply = ask(Visit(view_of(page), memory), link={"panels": panel, "controls": key})
    assert shown(reply) == ([panel], [key]) and reply["slide"] and not whole.slide
    assert not [notice for notice in reply["notices"] if "has no" in notice["text"]]


def test_the_choice_outlasts_moves_and_sweeps_but_not_another_link():
    visit = Visit(view_of("explore"), {})
    ask(visit, link=SLIDE)
    reply = ask(visit, edits={SCALE: "0.5"})
    assert reply["link"] == {"kernel": "RBF(length_scale=0.5)", **SLIDE}
    assert shown(reply) == (["spectrum", "gram"], [SCALE])
    (frame,) = all_frames(lambda request: visit.answer(request)[1], SCALE, [2])
    assert [each["id"] for each in frame["panels"]] == ["spectrum", "gram"]
    assert not ask(visit, link={})["slide"]


def test_the_choice_belongs_to_no_data_set():
    visit = Visit(view_of("tune"), {})
    menu = next(each for each in visit.answer()[0].controls if each.key == "data")
    first, second = menu.value, next(each.value for each in menu.options if each.value != menu.value)
    ask(visit, link={"panels": "posterior", "controls": "data"})
    assert shown(ask(visit, edits={"data": second})) == (["posterior"], ["data"])
    ask(visit, link={"data": second})
    assert not ask(visit, edits={"data": first})["slide"]


def test_a_wrong_name_is_told_with_the_names_there_are():
    board = render(view_of("explore"), {"panels": "gram, spectre", "controls": "scale"})
    panels, controls = (notice.text for notice in board.notices)
    assert "no panel 'spectre'" in panels and "spectrum" in panels
    assert "no control 'scale'" in controls and SCALE in controls
    assert list(board.panels) == ["gram"] and not board.controls
    assert len(render(numbered, {"panels": "none"}).panels) == 9


def test_a_link_that_the_view_refuses_is_still_a_slide():
    reply = ask(Visit(view_of("explore"), {}), link={"kernel": "Nothing(", **SLIDE})
    assert shown(reply) == (["spectrum", "gram"], [SCALE]) and reply["notices"]


@pytest.mark.parametrize("count", range(1, 10))
def test_the_panels_fill_the_grid_exactly(count):
    board = render(numbered, {"panels": ",".join(map(str, range(count)))})
    assert sum(panel.size[0] * panel.size[1] for panel in board.panels.values()) == 12 * 12


def test_a_view_keeps_a_setting_of_its_own_called_panels():
    board = render(lambda board: board.integer("panels", "Solar panels", 1, 0, 9), {"panels": "4"})
    assert not board.slide and board.controls[0].value == 4 and board.link == {"panels": "4"}
