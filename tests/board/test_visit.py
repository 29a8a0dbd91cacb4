import csv
import io

import numpy as np
import pytest

from kernels import RBF, parse
from kernelscope.board import Event, number, render
from kernelscope.board.visit import Visit
from kernelscope.errors import InputError
from kernelscope.figures import figure, line, plain, points
from kernelscope.figures.numbers import figure_csv
from kernelscope.readers.typed import read_matrix
from kernelscope.views import view_of
from tests.support.boards import all_frames, unpack


def toy(board):
    size = board.slider("size", "Size", 1, 0, 10)
    if board.choice("mood", "Mood", ["calm", "refusing", "broken"]) == "refusing":
        raise InputError("Calm down.")
    if board.get("mood", "calm") == "broken":
        raise ZeroDivisionError
    board.memory["presses"] = board.memory.get("presses", 0) + board.button("go", "Go")
    board.figure("fixed", "Fixed", figure(line(np.arange(50.0), np.arange(50.0))))
    board.figure("moving", "Moving", figure(line([0, 1], [0.5, size])))


def notices(board):
    return " ".join(notice["text"] for notice in board.notices)


def test_a_repeated_request_acts_once():
    visit = Visit(toy, {})
    for _ in range(2):
        visit.answer({"id": 1, "events": [{"target": "go"}]})
    assert visit.memory["presses"] == 1


def test_held_blobs_are_not_sent_again():
    visit = Visit(toy, {})
    _, held = unpack(visit.answer()[1])
    _, sent = unpack(visit.answer({"id": 1, "edits": {"size": "2"}, "held": held})[1])
    assert len(sent) == 1


@pytest.mark.parametrize(("mood", "message"), [("refusing", "Calm down."), ("broken", "fault of its own")])
def test_a_failure_keeps_the_last_good_view(mood, message):
    visit = Visit(toy, {})
    visit.answer({"id": 1, "edits": {"size": "3"}})
    board, _ = visit.answer({"id": 2, "edits": {"mood": mood}})
    assert board.link == {"size": "3"}
    assert message in notices(board)
    assert list(board.panels) == ["fixed", "moving"]


@pytest.mark.parametrize(
    ("link", "message", "kept"),
    [
        ({"size": "big"}, "must be a number", {}),
        ({"size": "nan"}, "must be a number", {}),
        ({"size": "99"}, "from 0 to 10", {"size": "10"}),
        ({"size": "2", "mood": "sad"}, "no choice 'sad'", {"size": "2"}),
        ({"size": "2", "colour": "red"}, "no setting 'colour'", {"size": "2"}),
        ({"mood": "refusing"}, "default is shown", {}),
    ],
)
def test_a_broken_link_falls_back_with_a_notice(link, message, kept):
    visit = Visit(toy, {})
    visit.follow(link)
    board, _ = visit.answer()
    assert message in notices(board)
    assert board.link == kept
    assert not visit.answer({"id": 1})[0].notices


def test_frames_come_in_the_order_asked_and_leave_the_slider_alone(monkeypatch):
    monkeypatch.setattr("kernelscope.board.sweep._MOST_SECONDS", -1)
    visit, values = Visit(toy, {}), [7.5, 0, 10, 2.5]
    assert unpack(visit.answer({"sweep": "size", "values": values})[1])[0]["batch"]["tried"] == 1
    frames = all_frames(lambda request: visit.answer(request)[1], "size", values)
    assert [frame["value"] for frame in frames] == values
    assert visit.answer()[0].link == {}
    assert frames[0]["panels"] == unpack(visit.answer({"edits": {"size": "7.5"}})[1])[0]["panels"]


@pytest.mark.parametrize("request_", [{"sweep": "mood"}, {"sweep": "size", "data": "other"}])
def test_there_are_no_frames_of_what_is_not_on_show(request_):
    assert unpack(Visit(toy, {}).answer(request_ | {"values": [1]})[1])[0]["batch"] is None


def explore(kernel, /, **edits):
    return render(view_of("explore"), {"kernel": kernel}, edits=edits)


def test_refused_text_is_kept_beside_the_last_good_kernel():
    board = explore("RBF(2)", kernel="RBF(2) - Linear()")
    box = next(control for control in board.controls if control["key"] == "kernel")
    assert (box["value"], parse(board.link["kernel"])) == ("RBF(2) - Linear()", RBF(2))
    assert "not PSD" in box["error"]


def test_a_typed_value_may_leave_the_slider_but_not_the_valid_range():
    assert parse(explore("RBF(2)", **{"kernel:length_scale": "500,5"}).link["kernel"]) == RBF(500.5)
    assert parse(explore("RBF(2)", **{"kernel:length_scale": "5/2"}).link["kernel"]) == RBF(2.5)
    board = explore("RBF(2)", **{"kernel:length_scale": "-1"})
    assert parse(board.link["kernel"]) == RBF(2)
    assert any("above 0" in control.get("error", "") for control in board.controls)


def test_weights_change_form_and_a_matrix_must_be_psd():
    spelled = explore("TraceKernel(q=1, S=Window(0, 2))", **{"kernel:S:form": "diagonal"}).link["kernel"]
    assert parse(spelled).S == (1, 1, 0)
    assert parse(explore(spelled, **{"kernel:S.2": "0.5"}).link["kernel"]).S == (1, 1, 0.5)
    typed = explore(spelled, **{"kernel:S:form": "matrix"}).link["kernel"]
    board = explore(typed, **{"kernel:S": "1 2 0\n2 1 0\n0 0 1"})
    assert board.link["kernel"] == typed
    assert any("eigenvalue -1" in control.get("error", "") for control in board.controls)


@pytest.mark.parametrize("text", ["1 0.5\n2 3", "1,0.5;2,3", "[[1, 0.5], [2, 3]]", "1\t0,5\r\n2\t3\n"])
def test_matrices_as_people_type_them(text):
    assert read_matrix(text, "S") == [[1, 0.5], [2, 3]]


@pytest.mark.parametrize("form", ["discount", "window", "snapshot", "diagonal", "matrix"])
@pytest.mark.parametrize("weight", "ST")
def test_each_form_of_weight_opens_on_something_to_see(weight, form):
    board = explore("TraceKernel(q=2)", **{f"kernel:{weight}:form": form})
    assert board.panels["gram"]["figure"]["data"][0]["z"].any()


def test_pinning_keeps_a_setting_beside_the_next():
    pinned = render(view_of("explore"), {"kernel": "RBF(2)"}, events=[Event("pin")])
    board = render(view_of("explore"), pinned.settings, edits={"kernel:length_scale": "0.1"})
    assert float(board.facts["effective_rank"]) > 5 * float(board.facts["pinned_effective_rank"])


@pytest.mark.parametrize(("scale", "advice"), [(1000, "Lower ℓ"), (0.001, "Raise ℓ")])
def test_a_useless_gram_matrix_says_what_to_move(scale, advice):
    assert advice in explore(f"RBF({scale})").panels["gram"]["caption"].text


def test_csv_has_every_digit_and_keeps_text_as_text():
    drawn = figure(points([1e9 + 0.25], [1 / 3], plain("=A1<b>")), x="time", y="height")
    rows = list(csv.reader(io.StringIO(figure_csv(drawn).decode("utf-8-sig"))))
    assert rows[0] == ["series", "time", "height"]
    assert rows[1][0].endswith("=A1<b>") and not rows[1][0].startswith("=")
    assert [float(cell) for cell in rows[1][1:]] == [1e9 + 0.25, 1 / 3]


def test_numbers_read_well():
    shown = [number(value) for value in (0, -0.012345, 999.7, 12345.6, 1.2e-9, 3e12, float("inf"))]
    assert shown == ["0", "−0.0123", "1,000", "12,346", "1.2e−9", "3e12", "∞"]
