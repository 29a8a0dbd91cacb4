import doctest
from dataclasses import FrozenInstanceError
from importlib import import_module

import pytest

from kernels import RBF, Snapshot, TraceKernel, parse
from kernelscope.board import Board, Fact, kernel_sliders, render
from kernelscope.board.edits import CellEdit, FormEdit, PartEdit, SettingEdit, form_key, part_key, read_edit

TWICE = {
    "slider and toggle": lambda b: (b.slider("a", "A", 1, 0, 2), b.toggle("a", "A")),
    "buttons": lambda b: (b.button("a", "A"), b.button("a", "B")),
    "kernel sliders": lambda b: (kernel_sliders(b, "k", RBF()), kernel_sliders(b, "k", RBF())),
    "kernel and number": lambda b: (kernel_sliders(b, "k", RBF()), b.integer("k", "A", 1, 0, 5)),
    "toggle and kernel": lambda b: (b.toggle("k", "A"), kernel_sliders(b, "k", RBF())),
    "drop targets": lambda b: (b.upload("a", "A"), b.upload("a", "B")),
    "panels": lambda b: (b.prose("a", "A", []), b.code("a", "B", "")),
    "facts": lambda b: [b.prose(id, "", [], facts=[Fact("n", "", "1")]) for id in "ab"],
}
MISSPELT = {
    "panel": (lambda b: b.prose("a", "A", [], captoin="x"), TypeError, "captoin"),
    "figure": (lambda b: b.figure("a", "A", {}, sise=(1, 1)), TypeError, "sise"),
    "slider": (lambda b: b.slider("a", "A", 1, 0, 2, logg=True), TypeError, "logg"),
    "style": (lambda b: b.choice("a", "A", ["x"], style="button"), ValueError, "buttons, tabs"),
    "accept": (lambda b: b.upload("a", "A", accept="several"), ValueError, "one, many, folder"),
    "tone of a notice": (lambda b: b.notice("x", "warning"), ValueError, "good, warn, bad"),
    "tone of a fact": (lambda b: Fact("n", "", "1", "red"), ValueError, "good, warn, bad"),
}


@pytest.mark.parametrize("name", TWICE)
def test_a_duplicate_key_is_an_error(name):
    with pytest.raises(ValueError, match="Give each its own"):
        render(TWICE[name])


@pytest.mark.parametrize("name", MISSPELT)
def test_a_misspelt_keyword_is_an_error(name):
    view, error, words = MISSPELT[name]
    with pytest.raises(error, match=words):
        render(view)


def test_each_key_is_read_as_its_kind_of_edit():
    part, form = part_key("kernel", "parts.0.q"), form_key("kernel", "parts.0.S")
    assert read_edit("size", "2") == SettingEdit("size", "2")
    assert read_edit(part, "2") == PartEdit(part, "2", "kernel", "parts.0.q")
    assert read_edit(form, "window") == FormEdit(form, "window", "kernel", "parts.0.S")
    assert read_edit("A:0,2", "7") == CellEdit("A:0,2", "7", "A", 0, 2)


def test_a_parameter_called_form_is_no_change_of_a_weights_form():
    assert read_edit("kernel:form", "series") == PartEdit("kernel:form", "series", "kernel", "form")


def test_a_weight_deep_in_a_kernel_changes_its_form():
    start = TraceKernel(2) + TraceKernel(1)
    edits = {form_key("k", "parts.0.S"): "snapshot"}
    link = render(lambda board: kernel_sliders(board, "k", start), edits=edits).link
    assert parse(link["k"]) == TraceKernel(1, S=Snapshot(0)) + TraceKernel(1)


def test_a_view_cannot_edit_what_was_declared():
    board = Board()
    board.toggle("a", "A")
    board.prose("p", "P", [])
    with pytest.raises(AttributeError):
        board.controls.pop()
    with pytest.raises(TypeError):
        del board.panels["p"]
    with pytest.raises(FrozenInstanceError):
        board.controls[0].label = "B"


def test_groups_stand_by_their_order_and_then_as_declared():
    board = Board()
    for key, order in (("last", 2), ("first", 0), ("middle", 1), ("second", 0)):
        with board.group(key, order=order):
            board.toggle(key, key)
    assert [control.key for control in board.controls] == ["first", "second", "middle", "last"]


@pytest.mark.parametrize("module", ["board.board", "board.kernel_controls", "views.standard"])
def test_the_examples_in_docstrings(module):
    result = doctest.testmod(import_module(f"kernelscope.{module}"))
    assert result.attempted and not result.failed
