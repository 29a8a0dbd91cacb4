"""The conditions of `goal` and `expect`. They judge a value as the student reads it."""

import operator
import re
from collections.abc import Mapping

from kernelscope.board import Board, Fact, number
from kernelscope.board.controls import Control, Selector, Slider, TextBox, Toggle
from kernelscope.lessons.markup import unstyled

FORMS = "Write <2, <=2, >2, >=2, a range such as “>1 <2”, rises, falls or stays."

_NUMBER = r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\binf\b)"
_BOUND = rf"\s*([<>]=?)\s*({_NUMBER})(%?)"
_COMPARISONS = {
    "<": (operator.lt, "below"),
    "<=": (operator.le, "at most"),
    ">": (operator.gt, "above"),
    ">=": (operator.ge, "at least"),
}
_CHANGES = {"rises": "above", "falls": "below", "stays": "still"}


def readings(page: Board) -> dict[str, Fact]:
    """All that a condition can name: the page's facts, and what its controls hold."""
    facts = {fact.name: fact for panel in page.panels.values() for fact in panel.facts}
    held = {control.key: fact for control in page.controls if (fact := control_reading(control))}
    return facts | {key: fact for key, fact in held.items() if key not in facts}


def control_reading(control: Control) -> Fact | None:
    """What a control holds, unless it is a button or a remark."""
    label = unstyled(control.label)
    match control:
        case Slider():
            return Fact(control.key, f"{control.symbol} {label}".strip(), number(control.value, 6))
        case Toggle():
            return Fact(control.key, label, str(int(control.value)))
        case Selector() | TextBox():
            return Fact(control.key, label, control.value)
    return None


def number_in(text: str) -> float | None:
    """The first number in a fact such as "−1,200" or "99.1%"."""
    match = re.search(_NUMBER, _in_ascii(text))
    return float(match[0]) if match else None


def holds(condition: str, value: str, before: str = "") -> bool:
    """Whether a value meets a condition. One with no number, such as "diverges", meets no bound."""
    now, then = number_in(value), number_in(before)
    if bounds := _bounds(condition):
        return now is not None and all(_COMPARISONS[sign][0](now, float(bound)) for sign, bound, _ in bounds)
    if condition in ("rises", "falls"):
        return now is not None and then is not None and (now > then if condition == "rises" else now < then)
    if re.fullmatch(_NUMBER, _in_ascii(condition)):
        return now == number_in(condition)
    return value == (before if condition == "stays" else condition)


def unmet(conditions: Mapping[str, str], page: Board, before: Board) -> list[str]:
    """The names whose conditions do not hold on `page`."""
    now, then = readings(page), readings(before)
    return [
        name
        for name, condition in conditions.items()
        if name not in now or not holds(condition, now[name].value, then[name].value if name in then else "")
    ]


def in_words(condition: str, before: str) -> str:
    """Such as "below 0.3"."""
    if condition in _CHANGES:
        return f"{_CHANGES[condition]} {before}"
    unit = "%" if re.match(f"[^0-9]*{_NUMBER}%", before) else ""
    bounds = [f"{_COMPARISONS[sign][1]} {bound}{own or unit}" for sign, bound, own in _bounds(condition)]
    return " and ".join(bounds).replace("-", "−") or condition


def is_garbled(condition: str, value: str) -> bool:
    """Whether a condition on a number is words, such as "below 0.3" or "fall", and so can never hold."""
    if _bounds(condition) or condition in _CHANGES or re.fullmatch(f"{_NUMBER}%?", _in_ascii(condition)):
        return False
    if condition.startswith(("<", ">", "=", "≤", "≥")):
        return True
    is_number = re.fullmatch(f"{_NUMBER}%?", _in_ascii(value))
    return bool(is_number and (re.search(r"\d", condition) or condition[:4] in ("rise", "fall", "stay")))


def _bounds(condition: str) -> list[tuple[str, str, str]]:
    text = _in_ascii(condition)
    return re.findall(_BOUND, text) if re.fullmatch(f"(?:{_BOUND})+", text) else []


def _in_ascii(text: str) -> str:
    return text.strip().replace("−", "-").replace(",", "").replace("∞", "inf")
