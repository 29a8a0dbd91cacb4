"""RBF derived from the linear kernel, one closure rule at a time."""

import numpy as np

from kernels import RBF, Spectrum
from kernelscope.board import Board, Fact, Span
from kernelscope.datasets.examples import example_for
from kernelscope.exhibits.compose.presets import derivation
from kernelscope.figures.compose import ANCHOR, step_figure
from kernelscope.models.snippets import snippet
from kernelscope.views.compose.builder import change
from kernelscope.views.shared.standard import (
    Advice,
    gap_fact,
    redraw_button,
    standard_panels,
    wants_round_off,
)

# Name, formula, and why the step is still a kernel.
_STEPS = [
    (
        "Start with the dot product",
        "x x′",
        "Its one feature is x itself, so it is a kernel. Every function is a line through the origin.",
    ),
    (
        "Scale it",
        "x x′ / ℓ²",
        "A positive factor multiplies every eigenvalue and turns none negative. The lines only change slope.",
    ),
    (
        "Add up its powers",
        "1 + k + k²/2 + … + kᴹ/M!",
        "Products and sums of kernels are kernels. "
        "Each power brings one new feature: raise M and count them.",
    ),
    (
        "Let the powers run for ever",
        "exp(x x′ / ℓ²)",
        "A limit of kernels is a kernel, now with infinitely many features. "
        "But its variance explodes away from the origin.",
    ),
    (
        "Multiply by a bump on both sides",
        "f(x) exp(x x′ / ℓ²) f(x′)",
        "With f(x) = exp(−x²/2ℓ²) the exponents add up to −(x − x′)²/2ℓ². "
        "That is RBF, and every step kept it a kernel.",
    ),
]


def derive(board: Board) -> None:
    step = int(board.choice("step", "Step", [str(n + 1) for n in range(len(_STEPS))], style="buttons"))
    scale = board.slider(
        "scale", "length scale", 1.5, 0.7, 4, log=True, symbol="ℓ", help="Of the RBF kernel that we aim for."
    )
    degree = board.integer("degree", "highest power", 3, 1, 12, symbol="M") if step == 3 else 1
    kernel = derivation(scale, degree)[step - 1]
    if board.button("next", "Next step", primary=True, disabled=step == len(_STEPS)) and step < len(_STEPS):
        board.set("step", step + 1)
        board.restart()
    if board.button("open", "Open in Build"):
        board.set("view", "build")
        change(board, kernel)
    seed = redraw_button(board)

    reason = _STEPS[step - 1][2]
    ladder = [
        [
            Span(f"{n}. {title}  ", "strong" if n == step else "muted"),
            Span(f"→  {formula}" if n <= step else "", "plain" if n == step else "muted"),
        ]
        for n, (title, formula, _) in enumerate(_STEPS, 1)
    ]

    example, target = example_for(kernel), RBF(scale)
    at, gram = example.positions, kernel(example.inputs)
    board.offer_python(lambda: snippet(kernel, example.code))
    board.name_kernel(kernel)
    gap = float(np.abs(gram - target(at)).max())
    tip = "Eigenvalues above round-off. From step 4 there are infinitely many, but most are tiny."
    counted = Fact("features", "features seen", str(Spectrum(gram).rank), tip=tip)
    board.prose("step", f"Step {step} of {len(_STEPS)}", [*ladder, reason], size=(6, 6), facts=[counted])
    fact = gap_fact("gap", "largest gap to RBF", gap, 1, "Over the whole Gram matrix.")
    board.figure(
        "profile",
        "Profile",
        step_figure(kernel, target, at),
        size=(6, 6),
        facts=[fact],
        caption=f"How alike each input is to x = {ANCHOR:g}.",
    )
    advice = Advice("Shorten ℓ.", "Lengthen ℓ.")
    standard_panels(board, gram, at, example.axis, seed=seed, advice=advice, tail=wants_round_off(board))
