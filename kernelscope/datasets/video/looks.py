"""How a demo clip looks: a still backdrop, and the colours of whatever moves in front of it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from kernels.core.arrays import Array
from kernelscope.datasets.video.canvas import X, Y, inside, radius, ramp


@dataclass(frozen=True)
class Look:
    sky: str  # hex colours from the top down
    sun: tuple[float, float, float, str]  # x, y, radius, colour
    skyline: Literal["hills", "peaks", "towers"]
    land: str  # from far to near
    ink: str  # of the moving thing, from shade to highlight

    def backdrop(self, rng: np.random.Generator) -> Array:
        picture = ramp(self.sky, Y + 0.5).repeat(X.size, axis=1)
        x, y, size, colour = self.sun
        away = radius(X - x - rng.uniform(-0.03, 0.03), Y - y)
        glow = np.maximum(inside(size - away), 0.45 * np.exp(-(((away - size) / 0.13) ** 2)))
        picture += glow[..., None] * (ramp(colour, np.zeros(1)) - picture)
        for depth in (0.0, 0.5, 1.0):
            ground = inside(Y - 0.14 - 0.2 * depth + self._heights(rng))
            picture += ground[..., None] * (ramp(self.land, np.array([depth])) - picture)
        picture *= 1.04 - 0.4 * np.abs(X - x)[..., None] ** 1.5  # darker away from the sun
        return (picture + rng.normal(0, 2.5, (*picture.shape[:2], 1))).clip(0, 255)  # grain

    def _heights(self, rng: np.random.Generator) -> Array:
        if self.skyline == "towers":
            return rng.uniform(-0.08, 0.16, 16)[((X + 0.7) * rng.uniform(8, 11)).astype(int)]
        slow, fast = (np.sin(rate * X + rng.uniform(0, 7)) for rate in (4.5, 11))
        if self.skyline == "peaks":
            return 0.06 * np.arcsin(slow) + 0.03 * np.arcsin(fast)
        return 0.045 * slow + 0.012 * fast


LOOKS = {
    "sunset": Look(
        "3b1f6b b8407a f58a52 ffc46b",
        (0.36, 0.03, 0.12, "ffe9b0"),
        "hills",
        "7a2f5e 2a1238",
        "e8553c ffb347 fff6d5",
    ),
    "night": Look(
        "0e1a4d 24408c 3f68b8",
        (-0.42, -0.28, 0.08, "e8efff"),
        "peaks",
        "24397a 101b45",
        "2f6fe0 5fd0ff eafcff",
    ),
    "meadow": Look(
        "4aa8ee 9bd8f8 e6f7ff", (0.45, -0.3, 0.09, "fffbd0"), "hills", "c4ea98 8fd470", "07332e 0d5c52 1f9483"
    ),
    "snow": Look(
        "51648c 8fa3c4 d3deee", (-0.3, 0.0, 0.07, "ffffff"), "peaks", "dde7f5 ffffff", "4a0d24 a01a3c e8485c"
    ),
    "desert": Look(
        "fff3d1 ffd894 f7a95e", (-0.4, -0.2, 0.13, "ffffff"), "hills", "d9803f 8a3f22", "1c1240 3a2a86 6a58c9"
    ),
    "city": Look(
        "36bfb0 17707f 0f2c4a",
        (0.15, -0.42, 0.14, "a8ffe6"),
        "towers",
        "1d5468 060d1a",
        "d6288f ff7ac0 ffe8f6",
    ),
}
