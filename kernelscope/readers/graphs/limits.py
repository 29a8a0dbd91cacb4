"""How much graph data is taken in."""

from dataclasses import dataclass

from kernels.graphs.graph import MAX_VERTICES, MOST_DENSE
from kernelscope.readers.reading import WrongKind

MEGABYTES = 30  # of all the files together, unpacked
GRAPHS = 5000
PAIRS = 10_000_000  # the entries of the graphs that are worked on as full matrices, added up

SUMMARY = f"Up to {GRAPHS:,} graphs, of up to {MAX_VERTICES:,} vertices, in {MEGABYTES} MB unpacked."


def check_vertices(name: str, count: int) -> None:
    if count > MAX_VERTICES:
        raise WrongKind(f"{name} has {count:,} vertices; the limit is {MAX_VERTICES:,}. Use a part of it.")


@dataclass
class Budget:
    """Counts the graphs of one upload before any is built."""

    graphs: int = 0
    pairs: int = 0

    def admit(self, name: str, vertices: int) -> None:
        check_vertices(name, vertices)
        self.graphs += 1
        self.pairs += min(vertices, MOST_DENSE) ** 2
        if self.graphs > GRAPHS or self.pairs > PAIRS:
            raise WrongKind(
                f"The limit is {GRAPHS:,} graphs whose vertex counts, squared, add up to {PAIRS:,} "
                f"(none counts as more than {MOST_DENSE:,} vertices). Use fewer or smaller graphs."
            )
