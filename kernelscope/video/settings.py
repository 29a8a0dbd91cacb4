"""How clips are compared."""

from dataclasses import dataclass
from typing import Any

from kernels import Kernel, TrajectoryKernel
from kernelscope.errors import InputError
from kernelscope.video.observations import OBSERVATIONS

MOST_STATES = 20
_PROCESS_TERM = TrajectoryKernel(decay=0.2, start=0, sensor=0)


@dataclass(frozen=True)
class Settings:
    """A system of `order` states is fitted to each observation, and `kernel` compares those systems.

    `mean` is the share of the similarity that comes from the mean observation instead: 1 leaves the
    dynamics out.
    """

    observations: tuple[str, ...] = ("spectrum", "flow", "layout")
    order: int = 5
    kernel: Kernel = _PROCESS_TERM
    mean: float = 0.5

    def __post_init__(self) -> None:
        if not self.observations or not set(self.observations) <= set(OBSERVATIONS):
            given = ", ".join(map(repr, self.observations)) or "none"
            raise InputError(f"Choose one or more observations of {', '.join(OBSERVATIONS)}; got {given}.")
        chosen = tuple(name for name in OBSERVATIONS if name in self.observations)
        object.__setattr__(self, "observations", chosen)
        if self.order not in range(1, MOST_STATES + 1):
            raise InputError(f"The order must be a whole number from 1 to {MOST_STATES}, got {self.order}.")
        object.__setattr__(self, "order", int(self.order))
        if not 0 <= self.mean <= 1:
            raise InputError(f"The share of the mean must be from 0 to 1, got {self.mean}.")
        if self.kernel.kind not in ("systems", "any"):
            raise InputError(
                f"Clips are compared as systems, but {self.kernel!r} takes {self.kernel.kind}. "
                "Use a kernel such as TrajectoryKernel(decay=0.3) or SubspaceKernel(q=1)."
            )

    @property
    def fits(self) -> list[tuple[str, int]]:
        """The observation and order of each system that a clip needs."""
        return [(observation, self.order) for observation in self.observations]

    @property
    def summary(self) -> str:
        """The comparison, in one line."""
        fitted = f"systems of order {self.order} fitted to {', '.join(self.observations)}"
        return f"{self.kernel!r}, normalised, on {fitted}; share of the mean {self.mean:g}"

    def describe(self) -> dict[str, Any]:
        """The settings as JSON values."""
        return {
            "observations": list(self.observations),
            "order": self.order,
            "kernel": repr(self.kernel),
            "mean": float(self.mean),
        }


PRESETS = {
    "default": Settings(),
    "paper": Settings(("pixels",), 10, TrajectoryKernel(decay=0.1, sensor=0), mean=0),
}
