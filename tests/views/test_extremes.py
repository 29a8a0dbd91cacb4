"""Every page's controls through their extremes: one at a time, then in seeded combinations."""

import itertools
import random

import pytest

from kernelscope.board import render
from kernelscope.board.visit import Visit
from kernelscope.models.landscape import window
from kernelscope.views import PAGES, view_of
from kernelscope.views.explore.families import FAMILIES
from kernelscope.views.tune import likelihood_map
from tests.support.boards import assert_presentable

STEPS = 25
_ids = itertools.count()


@pytest.fixture(autouse=True)
def coarse_maps(monkeypatch):
    """A map is redrawn at every move. Its ends are as extreme with few cells between them."""
    monkeypatch.setattr("kernelscope.models.bench.landscape.SIDE", 3)
    monkeypatch.setattr(likelihood_map, "window", lambda parameter, zoom, count: window(parameter, zoom, 5))


def moves(control):
    """The requests that take a control to each of its extremes."""
    key = control["key"]
    if control["type"] == "button":
        return [] if control.get("disabled") else [{"events": [{"target": key}]}]
    values = {
        "slider": [control.get("low"), control.get("high"), *["inf"] * bool(control.get("infinite"))],
        "toggle": [int(not control.get("value"))],
        "text": [""],
    }.get(control["type"], [option[0] for option in control.get("options", ())])
    return [{"edits": {key: str(value)}} for value in values]


def act(visit, request):
    try:
        board, _ = visit.answer({"id": next(_ids), **request})
        assert_presentable(board)
    except AssertionError as failure:
        failure.add_note(f"after {request} on {visit.settings}")
        raise
    return board


def sweep(view, start, memory, fixed):
    visit = Visit(view, memory)
    visit.follow(start)
    first = act(visit, {})
    assert not [notice for notice in first.notices if notice["tone"] == "bad"]

    def free(board):
        return [move for control in board.controls if control["key"] not in fixed for move in moves(control)]

    for request in free(first):
        visit.settings = dict(start)
        act(visit, request)
    rng, board, visit.settings = random.Random(0), first, dict(start)
    for _ in range(STEPS if free(first) else 0):
        board = act(visit, rng.choice(free(board) or [{}]))


@pytest.mark.parametrize("page", [page for page in PAGES if page not in ("explore", "lessons")])
def test_page(page):
    view, memory = view_of(page), {}
    tabs = [control for control in render(view, memory=memory).controls if control["type"] == "tabs"][:1]
    for start in [{tab["key"]: option[0]} for tab in tabs for option in tab["options"]] or [{}]:
        sweep(view, start, memory, fixed=start)


@pytest.mark.parametrize("family", FAMILIES)
def test_explore_family(family):
    sweep(view_of("explore"), {"kernel": repr(FAMILIES[family][1])}, {}, fixed={"family:pick"})
