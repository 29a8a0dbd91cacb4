"""What a student sees of each kind of step."""

import pytest

from kernelscope.board import Event, render
from kernelscope.lessons import read_lessons
from kernelscope.lessons.conditions import holds, in_words
from kernelscope.lessons.schema import read_link
from kernelscope.views import view_of
from kernelscope.views.lessons import view
from tests.support.lessons import GOAL, OPEN, PREDICTION, said, words


def rank(length_scale):
    return render(view_of("explore"), {"kernel": f"RBF({length_scale})"}).facts["effective_rank"]


def test_the_answer_holds_still_while_the_live_value_follows_and_the_link_restores_both(own):
    answered = own.write(PREDICTION, encoding="utf-8-sig", newline="\r\n").show("2")
    moved = render(view, answered.settings, edits={"kernel:length_scale": "0.001"})
    assert words(moved) == words(answered)
    assert all(text in words(moved) for text in ("Not quite", rank(0.3), rank(1.5)))
    assert moved.facts["live.effective_rank"] == "200.0"
    assert moved.panels["lesson.live"].moved and not answered.panels["lesson.live"].moved
    assert render(view, moved.link).panels["lesson.live"] == moved.panels["lesson.live"]
    assert "page.kernel" not in render(view, moved.settings, events=[Event("lesson.back")]).link


def test_the_question_keeps_its_first_values_after_the_reveal(own):
    record = (
        own.write(PREDICTION.replace("Well?", "From {effective_rank}?"))
        .show("2")
        .panels["lesson.text"]
        .record
    )
    assert (record.question, record.chosen, record.right) == (f"From {rank(0.3)}?", "No", False)


def test_only_the_text_depends_on_which_guess_was_made(own):
    right, wrong = own.write(PREDICTION).show("1"), own.show("2")
    assert right.controls == wrong.controls
    assert right.panels["lesson.live"] == wrong.panels["lesson.live"]


def test_a_goal_is_reached_with_the_settings_that_did_it(own):
    start = own.write(GOAL + OPEN).show()
    near, there = (own.show(edits={"kernel:length_scale": value}) for value in ("1", "2"))
    assert not said(start)
    assert words(start) == words(near) == words(there)
    assert not start.panels["lesson.live"].reached and not near.panels["lesson.live"].reached
    reached = there.panels["lesson.live"].reached
    assert reached.values == {"effective_rank": rank(2)}
    assert reached.controls == {"kernel:length_scale": "2"}
    assert reached.said == f"ℓ length scale: 2; effective rank: {rank(2)}"
    assert read_link(reached.link, "")[:2] == ("explore", {"kernel": "RBF(length_scale=2)"})
    assert own.show("1").facts["live.effective_rank"] == rank(1.5)
    assert [card.key for card in start.panels["lesson.choices"].items] == ["next", "1"]


def test_a_goal_may_bound_a_control(own):
    own.write(GOAL.replace('"<4"', '"<4", "kernel:length_scale" = "<=1.5"'))
    for value, reached in [("1", False), ("1.5", True), ("2", False)]:
        assert bool(own.show(edits={"kernel:length_scale": value}).panels["lesson.live"].reached) == reached


def test_a_goal_is_not_reached_by_dragging_the_data(own):
    own.write(GOAL.replace("explore", "tune").replace("effective_rank", "loo_error"))
    assert render(view_of("tune")).panels["posterior"].click
    assert not own.show().panels["posterior"].click and own.show().panels["posterior"].drag is None
    assert "Click" in render(view_of("tune")).panels["posterior"].caption
    assert "Click" not in own.show().panels["posterior"].caption


def test_an_open_question_has_a_box_and_a_model_answer_only_if_one_is_written(own):
    bare = own.write(GOAL + OPEN + OPEN + 'answer = "Because."').show("1", step=2)
    assert bare.panels["lesson.writing"].record.guess == 0
    assert [card.key for card in bare.panels["lesson.choices"].items] == ["next"]
    assert "Because." not in words(own.show(step=3))
    assert "Because." in words(own.show("1", step=3)) and "lesson.writing" in own.show("1", step=3).panels


@pytest.mark.parametrize(
    ("link", "page", "settings"),
    [
        (
            "https://example.org/k/compose?kernel=RBF%28%29+%2B+1&view=a",
            "compose",
            {"kernel": "RBF() + 1", "view": "a"},
        ),
        (" localhost:8501/tune/?data=co2 ", "tune", {"data": "co2"}),
        ("http://localhost:8501/?reach=2", "home", {"reach": "2"}),
        ("compose?kernel=RBF() + 1", "compose", {"kernel": "RBF() + 1"}),
        ("localhost:8501", "home", {}),
        ("strings?texts=a#b%0Ac&ngram=", "strings", {"texts": "a#b\nc", "ngram": ""}),
    ],
)
def test_a_link_is_taken_as_it_stands(link, page, settings):
    assert read_link(link, "")[:2] == (page, settings)


def test_the_link_of_a_slide_names_the_panels_and_controls(own):
    board = own.write(GOAL + OPEN.replace("explore", "explore?panels=samples&controls=kernel:variance")).show(
        step=2
    )
    assert [id for id in board.panels if "lesson" not in id] == ["samples"] and not said(board)
    assert board.controls[-1].key == "kernel:variance"


def test_then_may_be_a_link(own):
    own.write(GOAL.replace('{ "kernel:length_scale" = 1.5 }', '"http://x/explore?kernel=RBF(3)"'))
    assert own.show("1").facts["live.effective_rank"] == rank(3) and not said(own.show("1"))
    assert read_lessons()[0]["mine"].steps[0].settings == {"kernel": "RBF(length_scale=0.3)"}


@pytest.mark.parametrize(
    ("condition", "yes", "no"),
    [
        ("<0.3", "−1.2", "0.3"),
        ("<= 0.3", "0.3", "diverges"),
        (">99%", "99.1%", "99.0%"),
        (">1e3", "1,008", "801"),
        (">1e3", "∞", "no information"),
        ("<1e-9", "9.99e−16", "1e−9"),
        (">-2 <-1", "−1.5", "1.5"),
        ("8", "8.0", "18"),
        ("PSD", "PSD", "not PSD"),
        ("rises", "6", "5"),
        ("falls", "4", "diverges"),
        ("stays", "5", "5.1"),
    ],
)
def test_conditions(condition, yes, no):
    assert holds(condition, yes, before="5") and not holds(condition, no, before="5")


def test_a_condition_in_words():
    assert in_words(">-2 <=99", "5%") == "above −2% and at most 99%"
    assert in_words(">95", "46.2% (38–54%)") == "above 95%"
