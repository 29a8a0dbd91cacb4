"""Which frames are worth their bytes and their time: each control alone, then pairs, then finer stops."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

from kernelscope.board.controls import Button, Control, Slider
from kernelscope.hosts.static.scene import Scene, Value
from kernelscope.progress import Progress, quietly

Move: TypeAlias = tuple[int, str, Value]  # a frame, a control and its new value

_PRESSES = 2  # of one button in a row


class Round(NamedTuple):
    """What is moved, and at how many stops. "pairs" are of two sliders, and "mixed" the other pairs."""

    what: Literal["sliders", "others", "mixed", "pairs"]
    stops: int = 4
    needed: bool = False  # whether it is made however long it takes
    first: int | None = None  # how many of the controls take part, if not all


@dataclass(frozen=True)
class Allowance:
    """The bytes and processor seconds of all the scenes in an archive."""

    size: int
    seconds: float


def record(
    plans: Sequence[tuple[Scene, Sequence[Round]]], budget: Allowance, progress: Progress = quietly
) -> None:
    """Give each scene its rounds, in turn. A control or a pair that would pass the budget is left out."""
    recorder, most = _Recorder(plans[0][0], budget), max(len(rounds) for _, rounds in plans)
    for number in range(most):
        for scene, rounds in plans:
            for each in rounds[number : number + 1]:
                for moves in _batches(scene, each):
                    if each.needed or recorder.affords(scene, moves):
                        for move in moves:
                            progress(max(number / most, recorder.spent), "Computing frames")
                            recorder.make(scene, move, each.needed)


def _batches(scene: Scene, each: Round) -> Iterator[list[Move]]:
    """The moves of one control at a time. Each batch builds on those that were made before it."""
    controls = scene.frames[0].controls
    keys = sorted(controls, key=lambda key: _rank(controls[key]))[: each.first]
    sliders = [key for key in keys if isinstance(controls[key], Slider)]

    def along(key: str, origins: Sequence[int]) -> Iterator[list[Move]]:
        for _ in range(_PRESSES if isinstance(controls.get(key), Button) else 1):
            yield [
                (origin, key, value) for origin in origins for value in scene.moves(origin, key, each.stops)
            ]
            origins = [number for origin in origins for number in scene.reached(key, each.stops, origin)[1:2]]

    if each.what in ("sliders", "others"):
        for key in keys:
            if (key in sliders) == (each.what == "sliders"):
                yield from along(key, [0])
        return
    for first, second in combinations(keys, 2):
        if (first in sliders and second in sliders) == (each.what == "pairs"):
            yield from along(second, scene.reached(first, each.stops))
            yield from along(first, scene.reached(second, each.stops))  # mostly the same frames, at no cost
    for key in keys if each.what == "mixed" else ():  # the controls that appear only once another has moved
        there = scene.reached(key, each.stops)
        for other in dict.fromkeys(other for number in there for other in scene.frames[number].controls):
            if other not in controls:
                yield from along(other, there)


def _rank(control: Control) -> tuple[bool, bool, int]:
    """Controls in view come before folded ones, sliders before the rest, and short menus before long ones."""
    folded = bool(control.group and control.group.folded)
    return folded, not isinstance(control, Slider), len(control.get("options", ()))


class _Overrun(BaseException):  # not to be caught by the view that it interrupts
    pass


class _Recorder:
    """Makes moves, and learns what those of each control cost."""

    def __init__(self, scene: Scene, budget: Allowance) -> None:
        self._archive, self._budget, self._began = scene.archive, budget, time.process_time()
        self._size = self._archive.size
        self._costs: dict[str, list[tuple[int, float]]] = defaultdict(list)

    @property
    def spent(self) -> float:
        """The share of the budget that is gone."""
        return min(1.0, max(self._size / self._budget.size, self._seconds / self._budget.seconds))

    @property
    def _seconds(self) -> float:
        return time.process_time() - self._began

    def affords(self, scene: Scene, moves: Sequence[Move]) -> bool:
        new = [move for move in moves if scene.known(*move) is None]
        if not new:
            return True
        costs = self._costs[new[0][1]] or [cost for each in self._costs.values() for cost in each] or [(0, 0)]
        size, seconds = (sum(column) / len(costs) * len(new) for column in zip(*costs, strict=True))
        return self._size + size < self._budget.size and self._seconds + seconds < self._budget.seconds

    def make(self, scene: Scene, move: Move, needed: bool) -> None:
        if scene.known(*move) is not None:
            scene.move(*move)
        elif self._size < self._budget.size and (needed or self._seconds < self._budget.seconds):
            size, seconds = self._size, self._seconds
            with suppress(_Overrun):
                scene.move(*move, quietly if needed else self._break_off)
            self._size = self._archive.size
            self._costs[move[1]].append((self._size - size, self._seconds - seconds))

    def _break_off(self, done: float, text: str) -> None:
        if self._seconds > self._budget.seconds:
            raise _Overrun
