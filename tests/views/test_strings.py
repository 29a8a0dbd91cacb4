import numpy as np
import pytest

from kernelscope.board import Event, render
from kernelscope.views.strings import view
from tests.support.boards import assert_presentable, control
from tests.support.tabs import FakeTab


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


def reviews(count):
    rng = np.random.default_rng(0)
    words = {"food": "soup bread salt warm taste", "trains": "rail ticket late platform coach"}
    rows = [f"{topic},{' '.join(rng.choice(words[topic].split(), 8))}" for topic in [*words] * (count // 2)]
    return {"reviews.csv": "\n".join(["topic,text", *rows])}


def test_pasted_fasta_is_its_sequences_unless_the_control_says_otherwise():
    tab = FakeTab("strings").edit("texts", ">a\nACG\nTAC\n>b\nACGT")
    assert tab.facts["k"] == "2"
    assert len(tab.edit("layout", "lines").reply["panels"][0]["rows"]) == 5


def test_many_texts_open_as_a_collection_that_is_scored_and_exported():
    tab = FakeTab("strings", embedding="pca").upload("texts_file", reviews(120)).wait()
    assert tab.link["view"] == "collection" and tab.panels == ["embedding", "neighbours", "gram"]
    assert tab.edit("show", "scores").wait().facts["nearest_neighbour"] == "100%"
    assert b"labels from 'topic'" in tab.download("export:report.json")
    assert b"words" in tab.edit("kernel:unit", "words").wait().download("export:report.json")
    tab.edit("view", "pair").edit("second", 120).wait()
    assert tab.reply["panels"][1]["title"] == "Texts 1 and 120"


def test_a_few_texts_open_as_a_pair_and_a_bad_file_loses_nothing():
    tab = FakeTab("strings").edit("texts", "mine\nmind").upload("texts_file", reviews(6))
    assert "pair" in tab.panels and tab.held == ["Your texts", "reviews.csv"]
    before = tab.facts
    assert "Save it as .txt" in tab.upload("texts_file", {"essay.pdf": "%PDF"}).said
    assert tab.facts == before
    assert tab.edit("set", next(iter(tab.workspace.data))).value("texts") == "mine\nmind"


def test_a_choice_that_leaves_no_texts_can_be_taken_back():
    tab = FakeTab("strings").upload("texts_file", reviews(6))
    assert tab.edit("layout", "fasta").panels == ["import"]
    assert "pair" in tab.edit("layout", "auto").panels


@pytest.mark.parametrize("texts", ["abc\nabd", "same\n" * 6, "\n".join(f"<b>{i}</b>" for i in range(6))])
def test_odd_collections_give_a_page(texts):
    assert_presentable(render(view, {"texts": texts, "view": "collection"}))


def test_texts_that_are_all_too_short_are_kept_until_n_is_lowered():
    words = "\n".join(a + b for a in "abcdefghijk" for b in "abcdefghijk")
    tab = FakeTab("strings").upload("texts_file", {"codes.txt": words})
    assert "Lower n" in str(tab.reply) and tab.held == ["codes.txt"]
    assert "embedding" in tab.edit("kernel:n", 1).panels
