"""A slide: a link's choice of a view's panels and controls, alone and filling the frame."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Self

from kernels.core.errors import brief
from kernelscope.board.controls import Control, Remark
from kernelscope.board.panels import Panel, Size

SLIDE_KEYS = ("panels", "controls")

_GRID = 12


@dataclass(frozen=True)
class Slide:
    """The ids of the panels and the keys of the controls to show. With no panel named, all are shown."""

    panels: tuple[str, ...] = ()
    controls: tuple[str, ...] = ()

    @classmethod
    def read(cls, settings: Mapping[str, str]) -> Self | None:
        """The slide that these settings ask for, if they name anything."""
        panels, controls = (_names(settings.get(key, "")) for key in SLIDE_KEYS)
        return cls(panels, controls) if panels or controls else None

    @property
    def settings(self) -> dict[str, str]:
        chosen = zip(SLIDE_KEYS, (self.panels, self.controls), strict=True)
        return {key: ",".join(names) for key, names in chosen if names}

    def pick_panels(self, panels: Mapping[str, Panel]) -> dict[str, Panel]:
        """Those named, in that order and sharing the grid; failing any, all as the view laid them out."""
        ids = [id for id in self.panels if id in panels]
        sized = zip(ids, _sizes(len(ids)), strict=True)
        return {id: replace(panels[id], size=size) for id, size in sized} or dict(panels)

    def pick_controls(self, controls: Mapping[str, Control]) -> dict[str, Control]:
        """Those named, in the view's order, unfolded and without their sentences of help."""
        return {
            key: replace(control, help="", group=control.group and replace(control.group, folded=False))
            for key, control in controls.items()
            if key in self.controls
        }

    def mistakes(self, panels: Collection[str], controls: Mapping[str, Control]) -> list[str]:
        """For each kind of name that the view lacks, a sentence with the names that it has."""
        keys = [key for key, control in controls.items() if not isinstance(control, Remark)]
        return [
            f"This view has no {kind} {', '.join(map(brief, wrong))}. It has: {', '.join(known) or 'none'}."
            for kind, named, known in (("panel", self.panels, panels), ("control", self.controls, keys))
            if (wrong := [name for name in named if name not in known])
        ]


def _names(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name.strip() for name in text.split(",") if name.strip()))


def _sizes(count: int) -> list[Size]:
    """Up to three panels stand in a row, and more in full rows of up to four."""
    rows = 1 if count <= 3 else max(2, math.ceil(count / 4))
    across = [count // rows + (row < count % rows) for row in range(rows)]
    return [(_GRID // each, max(_GRID // rows, 4)) for each in across for _ in range(each)]
