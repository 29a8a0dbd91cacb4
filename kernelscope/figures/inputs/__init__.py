"""A drawing of the example inputs of each kind, other than points."""

from collections.abc import Callable
from functools import cache

from kernelscope.figures import Figure
from kernelscope.figures.inputs import graphs, shapes, signals, strings

_DRAWINGS: dict[str, Callable[[], Figure]] = {
    "matrices": shapes.dials,
    "sets": shapes.strokes,
    "systems": signals.oscillator_outputs,
    "trajectories": signals.logistic_orbits,
    "graphs": graphs.rings_with_chords,
    "vertices": graphs.chain_of_groups,
    "strings": strings.sentences,
}


@cache
def inputs_figure(kind: str) -> Figure | None:
    """A few of the inputs that `example_for` gives a kernel of this kind."""
    return _DRAWINGS[kind]() if kind in _DRAWINGS else None
