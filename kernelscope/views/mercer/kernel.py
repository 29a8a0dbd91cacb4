"""The kernel on a line that the tabs about features share."""

from kernels import RBF, Cosine, Kernel, Matern, Periodic, Polynomial, RationalQuadratic, SpectralMixture
from kernels.vectors.points import dimension
from kernelscope.board import Board, kernel_family, kernel_sliders, kernel_text
from kernelscope.errors import InputError
from kernelscope.exhibits.mercer.features import GRID_CODE
from kernelscope.models.snippets import snippet

MORE = "More"

_KEY = "kernel"
_STARTS = (
    RBF(0.7),
    Matern(0.5),
    RationalQuadratic(0.4, 0.3),
    Periodic(2),
    Cosine(2),
    SpectralMixture(),
    Polynomial(3, 3),
)
_FAMILIES = {type(kernel).__name__: kernel for kernel in _STARTS}
_DEFAULT = _FAMILIES["RBF"]


def choose_kernel(board: Board) -> Kernel:
    """A menu, its sliders, and under "More" any expression."""
    kernel_family(board, _KEY, _DEFAULT, _FAMILIES)
    kernel = kernel_sliders(board, _KEY, _DEFAULT)
    with board.group(MORE, folded=True, order=1):
        kernel_text(board, _KEY, _DEFAULT, "Any kernel on a line")
    if kernel.kind not in ("vectors", "any") or dimension(kernel) not in (None, 1):
        raise InputError("This page draws kernels on a line. Use a kernel on vectors with one length scale.")
    board.offer_python(lambda: snippet(kernel, GRID_CODE))
    board.name_kernel(kernel)
    return kernel
