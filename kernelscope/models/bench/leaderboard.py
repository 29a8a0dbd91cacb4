"""The settings that were tried, as a text that can be kept among a page's settings."""

import json
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

_MOST_ROWS, _MOST_IN_ALL = 16, 40


class Attempt(NamedTuple):
    study: str  # stands for the data, the target and the split, within which scores can be compared
    settings: dict[str, str]  # that restore it
    by: str  # such as "Find best"; or the key of the control that was moved, and a colon
    kernel: str  # in a few words
    learner: str
    score: float  # cross-validated
    rank: float  # lower is better
    test: float | None = None  # once it has been tested
    seen: bool = False  # whether it was tuned on items that are now in the test

    @property
    def key(self) -> str:
        return str(crc32(json.dumps(self.settings, sort_keys=True).encode()))


def read_attempts(text: str) -> list[Attempt]:
    """A damaged list is dropped, as it may come from a file."""
    try:
        attempts = [Attempt(*row) for row in json.loads(text)]
        for each in attempts:
            "".join([each.study, each.by, each.kernel, each.learner, *each.settings, *each.settings.values()])
            sum([each.score, each.rank, each.test or 0])
    except (ValueError, TypeError, AttributeError):
        return []
    return attempts


def write_attempts(attempts: Sequence[Attempt]) -> str:
    return json.dumps(attempts, ensure_ascii=False, separators=(",", ":"))


def added(attempts: Sequence[Attempt], new: Attempt) -> list[Attempt]:
    """Of the positions that one slider has passed through, the best and the last stay.

    Past the limit the worst go, but never one that was tested, as those are counted.
    """
    attempts = list(attempts)
    for i, old in enumerate(attempts):
        if (old.study, old.settings) == (new.study, new.settings):
            attempts[i] = old if new.test is None else old._replace(test=new.test)
            return attempts
    passed = []
    for old in reversed(attempts):
        if (old.study, old.by, old.test) != (new.study, new.by, None) or not new.by.endswith(":"):
            break
        passed.append(old)
    spare = sorted((old for old in attempts if old.study == new.study and old.test is None), key=_rank)
    dropped = [*sorted(passed, key=_rank)[1:], *spare[_MOST_ROWS:]]
    attempts = [old for old in attempts if old not in dropped]
    others = [old for old in attempts if old.study != new.study and old.test is None]
    surplus = others[: max(len(attempts) - _MOST_IN_ALL, 0)]
    return [*(old for old in attempts if old not in surplus), new]


def _rank(attempt: Attempt) -> float:
    return attempt.rank
