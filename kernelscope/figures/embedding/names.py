"""Words among thumbnails. Type does not shrink with the picture, so it gets the room that a phone needs."""

from html import unescape
from typing import Any
from unicodedata import east_asian_width

import numpy as np

from kernels.core.arrays import Array


def smallest_cell(size: tuple[int, int], grid: tuple[int, int]) -> float:
    """The width in pixels of a cell of the grid, on a phone or in a small window."""
    width, height = min(270, 62 * size[0] - 60), min(352, 41 * size[1]) - 30
    return min(width / grid[0], height / grid[1] * 4 / 3)


def text_width(label: str) -> float:
    """About how many pixels a figure's label takes in bold type of 12, with a little to spare."""

    def width(letter: str) -> float:
        if east_asian_width(letter) in "WF" or letter in "…MW@%":
            return 12
        return 9.5 if letter.isupper() or letter in "mw" else 3.5 if letter in " .,:ijl" else 6.5

    return 4 + sum(map(width, unescape(label)))


def badges(places: Array, targets: Array, text: str) -> list[dict[str, Any]]:
    """Annotations at these places, each with an arrow to its target."""
    style = {"text": text, "bgcolor": "@ink", "font": {"color": "@paper", "weight": 600}, "borderpad": 1}
    arrow = {"axref": "x", "ayref": "y", "arrowcolor": "@ink", "arrowwidth": 2, "arrowhead": 2}
    return [
        {"ax": ax, "ay": ay, "x": x, "y": y, **style, **arrow}
        for ax, ay, x, y in np.hstack([places, targets]).tolist()
    ]
