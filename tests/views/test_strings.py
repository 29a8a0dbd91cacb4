import pytest

from kernelscope.board import Event, render
from kernelscope.views.strings import view
from tests.support.boards import assert_presentable, control


def marked(board, color="@0"):
    texts = board.panels["pair"]["paragraphs"][1::2]
    return [[span.text for span in text if span.style == "mark" and span.color == color] for text in texts]


def test_shared_runs_are_marked_and_add_up_to_the_kernel():
    board = render(view, {"texts": "Banana split\nbandana"})
    assert marked(board) == [["Banana"], ["ban", "ana"]]
    assert [(row[0].text, *row[1:]) for row in board.panels["shared"]["rows"]] == [
        ("ana", "2", "1", "2"),
        ("ban", "1", "1", "1"),
    ]
    assert board.facts["k"] == "3"


def test_marks_never_cut_a_letter_in_two():
    board = render(view, {"texts": "cafe\u0301 👩🏽‍🚀\ncafé👩🏽‍🍳"}, edits={"kernel:n": "1"})
    assert marked(board) == [["cafe\u0301"], ["café"]]


def test_clicks_choose_the_pair_and_the_run():
    board = render(view, events=[Event("gram", "click", x=8.8, y=7.2)])
    assert (board.link["first"], board.link["second"]) == ("7", "9")
    board = render(view, board.settings, events=[Event("shared", "click", key="биб")])
    assert marked(board, "@1") == [["Биб"], ["Биб"]]


def test_anagrams_are_the_same_until_order_counts():
    settings = {"set": "order", "first": "5", "second": "6"}
    assert [render(view, settings, edits={"kernel:n": n}).facts["cosine"] for n in "13"] == ["1", "0"]


@pytest.mark.parametrize("texts", ["a", "a\nb", "<b>%{x}</b>\n=1+1", "same\nsame", "x " * 9000])
def test_odd_texts_still_give_a_page(texts):
    assert_presentable(render(view, {"texts": texts}))


def test_too_much_text_leaves_the_last_good_one():
    board = render(view, {"texts": "abc\nabc"}, edits={"texts": "a\n" * 10_001})
    assert "Shorten it to 20,000" in control(board, "texts")["error"]
    assert board.facts["k"] == "1"
