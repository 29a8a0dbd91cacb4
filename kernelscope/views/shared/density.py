"""The spectral density of a stationary kernel, on request."""

from collections.abc import Mapping

from kernels import Kernel, KernelError, SpectralMixture
from kernels.analysis.density import has_density
from kernels.core.arrays import Array
from kernelscope.board import Board, Fact, Size, number
from kernelscope.exhibits.density import SHARE, Densities
from kernelscope.figures.density import density_figure

_TITLE = "Spectral density"


def wants_density(board: Board, kernel: Kernel, dimensions: int) -> bool:
    """A toggle, for a kernel that has a density. It starts on for the family that is designed by it."""
    if not has_density(kernel, dimensions):
        return False
    return board.toggle("density", "Show its spectral density", isinstance(kernel, SpectralMixture))


def density_panel(
    board: Board, kernels: Mapping[str, Kernel], inputs: Array, size: Size, drawn: Array | None = None
) -> None:
    """The panel "density", with the first kernel's fact `bandwidth`. `drawn` are frequencies to mark."""
    try:
        densities = board.cached("density", (kernels, inputs.shape), lambda: Densities.of(kernels, inputs))
    except KernelError as problem:
        return board.prose("density", _TITLE, [str(problem)], size=size)
    first = next(iter(densities.curves.values()))
    tip = f"Waves up to this frequency carry {SHARE:.0%} of the variance, white noise aside."
    facts = [Fact("bandwidth", f"{SHARE:.0%} below", number(first.bandwidth), tip=tip)]
    if drawn is not None:
        caption = "Each tick is the frequency of one wave."
    elif first.line_variances.size:
        caption = "Each line is a wave that never fades."
    else:
        caption = "How much of each wave is in its functions."
    shown = None if drawn is None else drawn[drawn <= densities.top]
    board.figure("density", _TITLE, density_figure(densities, shown), size=size, caption=caption, facts=facts)
