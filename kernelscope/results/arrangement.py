"""The choices that lead from a Gram matrix to one picture, in a form that can be saved."""

from typing import Any, NamedTuple, Self

from kernelscope.errors import InputError
from kernelscope.results.alignment import Alignment
from kernelscope.results.analysis import check_choices

_MOST_DEGREES = 1000  # as in a link


class Arrangement(NamedTuple):
    """`neighbours` and `clusters` are None where they are chosen from the data."""

    method: str = "lle"
    neighbours: int | None = None
    clusters: int | None = None
    alignment: Alignment = Alignment()

    def describe(self) -> dict[str, Any]:
        """The arrangement as JSON values."""
        degrees, mirrored, numbers = self.alignment
        return {
            "method": self.method,
            "neighbours": None if self.neighbours is None else int(self.neighbours),
            "clusters": None if self.clusters is None else int(self.clusters),
            "alignment": {
                "degrees": float(degrees),
                "mirrored": bool(mirrored),
                "numbers": [int(number) for number in numbers],
            },
        }

    @classmethod
    def read(cls, described: object) -> Self:
        """The arrangement that `describe` gave. Anything else raises an `InputError`."""
        match described:
            case {
                "method": str(method),
                "neighbours": neighbours,
                "clusters": clusters,
                "alignment": {"degrees": degrees, "mirrored": bool(mirrored), "numbers": list(numbers)},
            } if (
                all(each is None or type(each) is int for each in (neighbours, clusters))
                and type(degrees) in (int, float)
                and abs(degrees) <= _MOST_DEGREES
                and all(type(number) is int and number >= 0 for number in numbers)
            ):
                check_choices(method, neighbours, clusters)
                return cls(method, neighbours, clusters, Alignment(float(degrees), mirrored, tuple(numbers)))
        raise InputError("The saved choices for the embedding are damaged. Save them again.")
