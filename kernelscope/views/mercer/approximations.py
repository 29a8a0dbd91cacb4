"""Random Fourier and Nyström features, beside Mercer's best of the same number."""

from kernelscope.board import Board, Fact, number
from kernelscope.exhibits.mercer.approximations import (
    LEAST_ERROR,
    METHODS,
    MOST_APPROXIMATING,
    Approximations,
)
from kernelscope.exhibits.mercer.features import GRID
from kernelscope.figures.mercer.approximations import errors_figure, row_figure
from kernelscope.figures.mercer.features import part_of_gram_figure
from kernelscope.views.mercer.kernel import choose_kernel
from kernelscope.views.shared.density import density_panel
from kernelscope.views.shared.standard import redraw_button

_SIZE = (4, 6)
_CAPTIONS = {
    "fourier": "Waves drawn from the spectral density.",
    "nystrom": "Likeness to randomly chosen landmarks.",
    "mercer": "The leading eigenfunctions.",
}
_NO_WAVES = "Only a stationary kernel, which depends on x − x′ alone, is a mix of waves. Try RBF or Matérn."


def approximations(board: Board) -> None:
    board.heading(
        "Mercer's theorem",
        "Mercer's features need the whole Gram matrix. Random waves or a few landmarks do without it.",
        r"k(x,x') \approx \sum_{i=1}^{D} \varphi_i(x)\, \varphi_i(x')",
    )
    why = "Each method gets this many."
    count = board.integer("features", "features", 8, 1, MOST_APPROXIMATING, log=True, symbol="D", help=why)
    kernel = choose_kernel(board)
    seed = redraw_button(board, label="Draw again", help="Choose other waves and landmarks.")
    found = board.cached("mercer.approximations", (kernel, seed), lambda: Approximations(kernel, seed))
    rebuilt = {name: found.rebuilt(name, count) for name in found.methods}
    errors = {name: found.error(matrix) for name, matrix in rebuilt.items()}

    board.figure(
        "errors",
        "Error",
        errors_figure(found, count, errors),
        size=_SIZE,
        caption="How far the Gram matrix is from the true one.",
    )
    board.figure(
        "profile",
        "Profile",
        row_figure(found.gram, rebuilt, found.landmarks(count)),
        size=_SIZE,
        caption="The middle row of each matrix.",
    )
    if "fourier" in rebuilt:
        density_panel(board, {"": kernel}, GRID[:, None], _SIZE, found.frequencies(count))
    else:
        board.prose("density", "Spectral density", ["This kernel has none."], size=_SIZE)
    for name, title in METHODS.items():
        if name not in rebuilt:
            board.prose(name, title, [_NO_WAVES], size=_SIZE)
            continue
        all_used = name != "fourier" and count > len(GRID)
        board.figure(
            name,
            title,
            part_of_gram_figure(rebuilt[name], found.gram),
            size=_SIZE,
            caption=f"{len(GRID)} inputs allow no more than {len(GRID)}." if all_used else _CAPTIONS[name],
            facts=[_error_fact(name, errors[name])],
        )


def _error_fact(method: str, error: float) -> Fact:
    value = f"under {LEAST_ERROR:.2%}" if error < LEAST_ERROR else f"{number(100 * error)}%"
    tip = "The root mean square of the entries' errors, over that of the true entries."
    return Fact(f"{method}_error", "error", value, tip=tip)
