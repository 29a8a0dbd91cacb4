"""What the colour tokens stand for, from the file that the browser reads too."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias

from kernelscope.paths import ASSETS

ThemeName: TypeAlias = Literal["light", "dark"]


@dataclass(frozen=True)
class Palette:
    """One theme's colours, each as #rrggbb."""

    named: dict[str, str]
    categories: list[str]
    scales: dict[str, list[str]]

    def resolve(self, token: str) -> str | list[tuple[float, str]]:
        """The colour or colour scale of a token such as "@0/0.2" or "@diverging". Other text is left."""
        if not token.startswith("@"):
            return token
        name, _, opacity = token[1:].partition("/")
        if scale := self.scales.get(name):
            return [(i / (len(scale) - 1), colour) for i, colour in enumerate(scale)]
        colour = self.categories[int(name)] if name.isdigit() else self.named[name]
        if not opacity:
            return colour
        red, green, blue = bytes.fromhex(colour[1:])
        return f"rgba({red},{green},{blue},{opacity})"


@cache
def palette(theme: ThemeName) -> Palette:
    """The light or the dark palette."""
    return Palette(**json.loads((ASSETS / "board" / "palettes.json").read_text("utf-8"))[theme])
