"""A scene: one view at many settings of its controls, and the ways from one such frame to another."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from kernelscope.board.board import Board, View
from kernelscope.board.controls import Button, Control, Selector, Slider, TextBox, Toggle
from kernelscope.board.panels import without_gestures
from kernelscope.board.precision import COARSE
from kernelscope.board.visit import Visit
from kernelscope.hosts.static.archive import Archive
from kernelscope.hosts.static.formula import math_tree
from kernelscope.hosts.static.stops import place, slider_stops
from kernelscope.progress import Progress, quietly

Value: TypeAlias = float | str
Track: TypeAlias = dict[Value, int]  # the number of the frame that each value of a control leads to

PRESS = ""  # the one value of a button
# How far apart two frames are for each difference. From end to end, a slider is 1.
_PRESS_DISTANCE, _CHOICE_DISTANCE = 0.1, 100.0


@dataclass(frozen=True)
class Studio:
    """A view, and the memory that its frames share."""

    view: View
    page: str
    memory: dict[str, Any] = field(default_factory=dict)

    def answer(
        self,
        settings: Mapping[str, str],
        request: Mapping[str, Any] | None = None,
        progress: Progress = quietly,
    ) -> tuple[Board, bytes]:
        """Each frame has a visit of its own, so that it owes nothing to the one computed before it."""
        visit = Visit(self.view, self.memory, self.page, precision=COARSE)
        visit.settings = settings
        return visit.answer(request, progress=progress)


@dataclass(frozen=True)
class SceneFrame:
    """One reply, as numbers in the archive. `controls` are those that are recorded.

    `acts` has the choices that led to it, and how often each button was pressed on the way.
    """

    settings: Mapping[str, str]
    controls: Mapping[str, Control]
    acts: Mapping[str, Value]
    reply: dict[str, Any]
    heading: int

    @property
    def values(self) -> dict[str, Value]:
        return {key: value_of(control) for key, control in self.controls.items()}


class Scene:
    """Frame 0 is the view at `settings`, and `board` is its board.

    `offers` says which controls to record. `landmarks` are values that a control must have among its
    own: for a text box, the only ones.
    """

    def __init__(
        self, archive: Archive, studio: Studio, settings: Mapping[str, str], offers: Callable[[Control], bool]
    ) -> None:
        self.archive, self._studio, self._offers = archive, studio, offers
        self.frames: list[SceneFrame] = []
        self.tracks: dict[str, dict[int, Track]] = {}  # by control, and by the frame that it is moved in
        self._by_settings: dict[Any, int] = {}
        self._by_values: dict[Any, int] = {}
        self.board, packed = studio.answer(settings)
        self._keep(self.board, packed, {})
        self.landmarks = {key: [value] for key, value in self.frames[0].values.items()}

    def moves(self, origin: int, key: str, count: int) -> list[Value]:
        """The values that a control has yet to be moved to in a frame, for a track of `count` stops."""
        control, done = self.frames[origin].controls.get(key), self.tracks.get(key, {}).get(origin, {})
        values: Sequence[Value] = ()
        if isinstance(control, Slider):
            values = self._stops(control, count)
        elif isinstance(control, Selector):
            values = [option.value for option in control.options]
        elif isinstance(control, Toggle):
            values = ["0", "1"]
        elif isinstance(control, TextBox):
            values = list(dict.fromkeys(self.landmarks.get(key, [])))
        elif isinstance(control, Button) and not control.disabled:
            values = [PRESS]
        return [value for value in values if value not in done]

    def known(self, origin: int, key: str, value: Value) -> int | None:
        """The frame that a move leads to, if another order of moves has reached it."""
        frame = self.frames[origin]
        if isinstance(frame.controls[key], Button):
            return None
        return self._by_values.get(_identity(frame.values | {key: value}, self._acts(frame, key, value)))

    def move(self, origin: int, key: str, value: Value, progress: Progress = quietly) -> int:
        """Record what a move shows, and return that frame's number."""
        frame, target = self.frames[origin], self.known(origin, key, value)
        control = frame.controls[key]
        if target is None:
            request: dict[str, Any] = {"edits": {key: value if isinstance(value, str) else f"{value:.15g}"}}
            if isinstance(control, Button):
                request = {"events": [{"target": key}]}
            board, packed = self._studio.answer(frame.settings, request, progress)
            target = self._keep(board, packed, self._acts(frame, key, value))
        start = {} if isinstance(control, Button) else {value_of(control): origin}
        self.tracks.setdefault(key, {}).setdefault(origin, start)[value] = target
        return target

    def reached(self, key: str, count: int, origin: int = 0) -> list[int]:
        """The frames that one control leads to, at `count` stops. A button is pressed again and again."""
        control, tracks = self.frames[origin].controls.get(key), self.tracks.get(key, {})
        if isinstance(control, Button):
            chain = [origin]
            while chain[-1] in tracks and (following := tracks[chain[-1]][PRESS]) not in chain:
                chain.append(following)
            return chain
        track = tracks.get(origin, {})
        values = self._stops(control, count) if isinstance(control, Slider) else list(track)
        return [track[value] for value in values if value in track]

    def index(self) -> list[dict[str, Any]]:
        """The frames for the browser, each with the track that every control follows from there."""
        tracks = {key: self._nearest_tracks(key) for key in self.tracks}
        return [
            {
                "reply": frame.reply,
                "heading": frame.heading,
                "tracks": {key: each[number] for key, each in tracks.items() if number in each},
            }
            for number, frame in enumerate(self.frames)
        ]

    def _acts(self, frame: SceneFrame, key: str, value: Value) -> Mapping[str, Value]:
        """A frame's acts after a move. To choose what the scene opened with is no act."""
        if isinstance(frame.controls[key], Button):
            return {**frame.acts, key: float(frame.acts.get(key, 0)) + 1}
        if isinstance(frame.controls[key], Slider) or value == self.frames[0].values.get(key):
            return {each: act for each, act in frame.acts.items() if each != key}
        return {**frame.acts, key: value}

    def _stops(self, slider: Slider, count: int) -> Sequence[Value]:
        marks = [mark for mark in self.landmarks.get(slider.key, []) if not isinstance(mark, str)]
        return slider_stops(slider, count, marks)

    def _keep(self, board: Board, packed: bytes, acts: Mapping[str, Value]) -> int:
        controls = {control.key: control for control in board.controls if self._offers(control)}
        values = {key: value_of(control) for key, control in controls.items()}
        number = self._by_settings.setdefault(_identity(values, board.link), len(self.frames))
        if number == len(self.frames):
            reply, heading = store(self.archive, board, packed)
            self.frames.append(SceneFrame(board.settings, controls, acts, reply, heading))
            self._by_values.setdefault(_identity(values, acts), number)
        return number

    def _nearest_tracks(self, key: str) -> dict[int, int]:
        """For each frame, the track that disturbs the other controls least. None may change a choice."""
        origins = [origin for origin, track in self.tracks[key].items() if len(track) > 1 or PRESS in track]
        if not origins:
            return {}
        origins.sort(key=lambda origin: -len(self.tracks[key][origin]))  # of equals, the finest
        distances = self._distances(origins, key)
        for column, origin in enumerate(origins):
            track = self.tracks[key][origin]
            # A frame on a track stays on it, but a press must not lead to the frame that is on show.
            is_button = isinstance(self.frames[origin].controls[key], Button)
            distances[list(track.values()), column] = np.inf if is_button else 0
            distances[origin, column] = 0
        records = [self.archive.add(self._listed(origin, key)) for origin in origins]
        return {
            number: records[row.argmin()]
            for number, row in enumerate(distances)
            if key in self.frames[number].controls and row.min() < _CHOICE_DISTANCE
        }

    def _listed(self, origin: int, key: str) -> list[tuple[str, int]]:
        """A track as texts and frames. A slider's has the values that it came to rest at, in order."""
        track = self.tracks[key][origin]
        if not isinstance(self.frames[origin].controls[key], Slider):
            return [(str(value), number) for value, number in track.items()]
        shown: Track = {}
        for value, number in track.items():
            shown.setdefault(self.frames[number].values.get(key, value), number)
        return [(str(value).replace("inf", "Infinity"), shown[value]) for value in sorted(shown)]

    def _distances(self, origins: list[int], moved: str) -> np.ndarray:
        """From every frame to each origin, in all but the control that is `moved`."""
        distances = np.zeros((len(self.frames), len(origins)))
        examples = {key: control for frame in self.frames for key, control in frame.controls.items()}
        for key, example in examples.items():
            if key == moved and not isinstance(example, Button):
                continue
            if isinstance(example, Slider):
                sliders = [frame.controls.get(key) for frame in self.frames]
                places = np.array([place(s, s.value) if isinstance(s, Slider) else np.nan for s in sliders])
                distances += np.nan_to_num(np.abs(places[:, None] - places[origins]))
            else:
                acts = np.array([repr(frame.acts.get(key)) for frame in self.frames])
                weight = _PRESS_DISTANCE if isinstance(example, Button) else _CHOICE_DISTANCE
                distances += weight * (acts[:, None] != acts[origins])
        return distances


def store(archive: Archive, board: Board, packed: bytes) -> tuple[dict[str, Any], int]:
    """A reply with numbers for its controls and panels, and the number of its heading."""
    body = archive.take(packed)
    for panel in body["panels"]:
        panel["caption"] = without_gestures(panel["caption"])
    parts = {part: [archive.add(each) for each in body[part]] for part in ("controls", "panels")}
    heading = {"title": board.title, "summary": board.summary, "formula": math_tree(board.formula)}
    return body | parts | {"python": None, "files": [], "data": "", "revision": 0}, archive.add(heading)


def value_of(control: Control) -> Value:
    if isinstance(control, Slider):
        return float(control.value)
    if isinstance(control, Toggle):
        return str(int(control.value))
    return str(control.get("value", PRESS))


def _identity(values: Mapping[str, Value], rest: Mapping[str, Any]) -> Any:
    return frozenset(values.items()), frozenset(rest.items())
