"""How much graph data is taken in."""

from dataclasses import dataclass

from kernelscope.errors import InputError

MEGABYTES = 30  # of all the files together, unpacked
GRAPHS = 5000
VERTICES = 1000  # in one graph
PAIRS = 10_000_000  # the squares of the graphs' sizes, added up: each is held as a full matrix

SUMMARY = f"Up to {GRAPHS:,} graphs of up to {VERTICES:,} vertices each, in {MEGABYTES} MB unpacked."


@dataclass
class Budget:
    """Counts the graphs of one upload before any is built."""

    graphs: int = 0
    pairs: int = 0

    def admit(self, name: str, vertices: int) -> None:
        if vertices > VERTICES:
            raise InputError(
                f"{name} has {vertices:,} vertices; the limit is {VERTICES:,}. Upload a part of it."
            )
        self.graphs += 1
        self.pairs += vertices**2
        if self.graphs > GRAPHS or self.pairs > PAIRS:
            raise InputError(
                f"The limit is {GRAPHS:,} graphs whose vertex counts, squared, add up to {PAIRS:,}. "
                "Upload fewer or smaller graphs."
            )
