"""A step's question and its answer. Their facts come from the step's own stages, so they hold still."""

from dataclasses import replace
from urllib.parse import urlencode

from kernelscope.board import Board, Card, Span, Text
from kernelscope.lessons import Stages, spans
from kernelscope.lessons.markup import BEFORE, paragraphs, unstyled
from kernelscope.lessons.panels import StepPanel, StepRecord, WritingPanel
from kernelscope.views import PAGES
from kernelscope.views.lessons.place import CoursePlace

TEXT_ROWS = 4

_LEADS = {"prediction": "Predict: ", "goal": "Goal: ", "open": "Explain: "}
_ANSWERS = {"goal": "solution", "open": "model answer"}
_LOOKING = "And why it works. The sheet notes a look only if you have not reached the goal."


def ask(board: Board, place: CoursePlace, stages: Stages) -> None:
    """The step before its reveal."""
    step, facts = place.step, _facts(stages, stages.before)
    text, record = paragraphs(step.text, facts), _record(place, facts)
    size = (5 if step.kind == "open" else 7, TEXT_ROWS)
    board.add_panel(StepPanel("lesson.text", "", text, record, size=size, large=True))
    if step.kind == "prediction":
        cards = [Card(spans(text, facts), key=str(number)) for number, text in enumerate(step.choices, 1)]
    else:
        cards = [_onward(place)]
        if step.guesses:
            cards.append(Card(f"Show a {_ANSWERS[step.kind]}", _LOOKING, key="1"))
    if step.kind == "open":
        _writing(board, place, facts, cards)
    else:
        board.cards("lesson.choices", _question(place, facts), cards, columns=1, size=(5, TEXT_ROWS))


def tell(board: Board, place: CoursePlace, stages: Stages) -> None:
    """The step after its reveal."""
    step, first = place.step, _facts(stages, stages.before)
    record = _record(place, first)
    asked = ["You were asked: ", *spans(step.question, first)]
    title: Text
    if step.kind != "prediction":
        title = f"A {_ANSWERS[step.kind]}"
    elif record.right:
        title = [Span("Right: ", color="@good"), *spans(step.choices[step.correct - 1], first)]
    else:
        title = [
            Span("Not quite. The answer: ", color="@warn"),
            *spans(step.choices[step.correct - 1], first),
        ]
        asked += [f" You chose “{record.chosen}”."]
    answer = paragraphs(step.answer or "The controls have been moved for you.", _facts(stages, stages.after))
    caption, size = ("", (5, TEXT_ROWS)) if step.kind == "open" else (asked, (9, TEXT_ROWS))
    board.add_panel(StepPanel("lesson.text", title, answer, record, caption=caption, size=size, large=True))
    board.button("lesson.again", "Ask again", help="Go back to the picture before the answer.")
    href = f"{step.page}?{urlencode(stages.after.link)}"
    cards = [
        _onward(place),
        Card(f"Open in {PAGES[step.page]}", "This view, with all its controls.", href=href),
    ]
    if step.kind == "open":
        _writing(board, place, first, cards)
    else:
        board.cards("lesson.choices", "", cards, columns=1, size=(3, TEXT_ROWS))


def _writing(board: Board, place: CoursePlace, facts: dict[str, str], cards: list[Card]) -> None:
    title = _question(place, facts)
    board.add_panel(WritingPanel("lesson.writing", title, _record(place, facts), size=(5, TEXT_ROWS)))
    titles_only = [replace(card, text="") for card in cards]
    board.cards("lesson.choices", "", titles_only, columns=1, size=(2, TEXT_ROWS))


def _question(place: CoursePlace, facts: dict[str, str]) -> Text:
    return [Span(_LEADS[place.step.kind], color="@0"), *spans(place.step.question, facts)]


def _onward(place: CoursePlace) -> Card:
    if place.last:
        return Card("The end. Now try your own data", href="tune", tone="good")
    ends = "The lesson ends here. On to the next." if place.number == len(place.lesson.steps) else ""
    return Card("Next →", ends, key="next", tone="good" if place.guess else "plain")


def _facts(stages: Stages, stage: Board) -> dict[str, str]:
    return stage.facts | {BEFORE + name: value for name, value in stages.before.facts.items()}


def _record(place: CoursePlace, facts: dict[str, str]) -> StepRecord:
    step = place.step
    chosen = step.choices[place.guess - 1] if place.guess and step.choices else ""
    return StepRecord(
        lesson=place.name,
        title=place.lesson.title,
        kinds=[each.kind for each in place.lesson.steps],
        step=place.number,
        question=unstyled(spans(step.question, facts)),
        guess=place.guess,
        chosen=unstyled(spans(chosen, facts)),
        right=bool(chosen) and place.guess == step.correct,
    )
