"""Two systems whose poles can be dragged, with the trajectory kernel's sum and the principal angles."""

import numpy as np

from kernels import KernelError, Systems, TrajectoryKernel
from kernels.systems.angles import principal_angles
from kernels.systems.discount import DECAY, growth
from kernelscope.board import Board, Fact, Span, number
from kernelscope.exhibits.systems.oscillators import (
    HORIZON,
    NAMES,
    Pole,
    Simulation,
    expected_sum,
    kernel_against_decay,
    kernel_terms,
    least_decay,
    oscillators_snippet,
)
from kernelscope.figures import color
from kernelscope.figures.systems.angles import angles_figure
from kernelscope.figures.systems.pair import (
    LEAST_DRAWN_DECAY,
    decay_figure,
    outputs_figure,
    poles_figure,
    running_sum_figure,
    terms_figure,
)

_SIZE = (4, 6)
_START = (Pole(0.95, 0.5), Pole(0.9, 0.7))
_RADII, _FREQUENCIES = (0.4, 1.15), (0.0, 3.14)


def view(board: Board) -> None:
    times = {"discrete": "Discrete", "continuous": "Continuous"}
    continuous = board.choice("time", "Time", times) == "continuous"
    board.heading(
        "Two systems, side by side",
        "Run both, multiply their outputs and add up the products, counting later moments less.",
        r"k = \mathbb{E}\int_0^\infty e^{-\lambda t}\, y_t\, y'_t\, dt"
        if continuous
        else TrajectoryKernel.formula,
    )
    decay = board.slider("decay", "decay", 0.1, *DECAY.span, log=True, symbol="λ", help=DECAY.help)
    poles = _pole_controls(board, continuous)
    with board.group("Noise", folded=True):
        hint = "The variance S of kicks to the state; not the weight S of the matrix kernels."
        process = board.slider("process", "process noise", 0.02, 0, 0.2, symbol="S", help=hint)
        sensor = board.slider(
            "sensor", "sensor noise", 0.02, 0, 0.2, symbol="R", help="The variance R of errors."
        )
        runs = board.integer("runs", "Noisy runs", 100, 2, 400, help="Both systems get the same noise.")
        seed = board.integer("noise", "Draw of the noise", 1, 1, 20)
    key = (poles, process, sensor, continuous)
    systems = board.cached("systems.pair", key, lambda: [Systems([p.system(*key[1:])]) for p in poles])
    simulation = board.cached(
        "systems.simulation",
        (key, runs, seed),
        lambda: Simulation.of(systems[0][0], systems[1][0], runs, seed),
    )
    terms = kernel_terms(systems, decay)
    board.offer_python(lambda: oscillators_snippet(systems, decay))
    board.name_kernel(TrajectoryKernel(decay))
    _poles_panel(board, poles, decay, continuous)
    _outputs_panel(board, simulation)
    _sum_panel(board, systems, simulation, decay, terms)
    _terms_panel(board, terms)
    margin = decay - least_decay(systems)
    nearest = margin if terms and 0 < margin < DECAY.span[0] else DECAY.span[0]  # so that it reaches the dot
    curve = board.cached("systems.curve", (key, nearest), lambda: kernel_against_decay(systems, nearest))
    _decay_panel(board, curve, least_decay(systems), decay, terms)
    _angles_panel(board, systems, decay)


def _pole_controls(board: Board, continuous: bool) -> list[Pole]:
    for event in board.events("poles"):
        if event.type == "move" and event.index in (0, 1):
            name = NAMES[event.index or 0].lower()
            moved = Pole.at(complex(event.x, event.y), continuous)
            board.set(f"radius_{name}", round(float(np.clip(moved.radius, *_RADII)), 3))
            board.set(f"frequency_{name}", round(float(np.clip(moved.frequency, *_FREQUENCIES)), 3))
    poles = []
    for i, (name, start) in enumerate(zip(NAMES, _START, strict=True)):
        with board.group(f"System {name}", color=color(i)):
            radius = board.slider(
                f"radius_{name.lower()}", "growth a step", start.radius, *_RADII, symbol="ρ"
            )
            frequency = board.slider(
                f"frequency_{name.lower()}", "turn a step", start.frequency, *_FREQUENCIES, symbol="ω"
            )
        poles.append(Pole(radius, frequency))
    return poles


def _poles_panel(board: Board, poles: list[Pole], decay: float, continuous: bool) -> None:
    drawing = poles_figure(poles, decay, continuous)
    caption = f"Drag one. {'Left of' if continuous else 'Inside'} the grey line, motion fades."
    board.figure("poles", "Poles of Q", drawing, drag=2, caption=caption, size=_SIZE)


def _outputs_panel(board: Board, simulation: Simulation) -> None:
    caption = "Bold: without noise. Faint: one noisy run."
    board.figure("outputs", "Trajectories", outputs_figure(simulation), caption=caption, size=_SIZE)


def _sum_panel(
    board: Board, systems: list[Systems], simulation: Simulation, decay: float, terms: list[float] | None
) -> None:
    limit = None if terms is None else sum(terms)
    times, sums = expected_sum(systems[0][0], systems[1][0], decay, limit)
    caption: str | Span
    if limit is None:
        caption = Span("The products grow faster than λ discounts them.", color="@warn")
        value = Fact("kernel", "k", "diverges", "bad")
    else:
        caption = "It settles at k. The band is ±2 standard errors."
        if times[-1] > HORIZON:
            caption = f"It settles at k, slowly. The noisy runs end at t = {HORIZON}."
        value = Fact("kernel", "k", number(limit))
    drawing = running_sum_figure(simulation, decay, (times, sums), limit)
    board.figure("sum", "The running sum", drawing, caption=caption, facts=[value], size=_SIZE)


def _terms_panel(board: Board, terms: list[float] | None) -> None:
    if terms is None:
        advice = "The sum has no limit. Raise λ, or drag a pole back until the outputs fade."
        board.prose("terms", "The three terms", [advice], size=_SIZE)
        return
    caption = "Each is a kernel by itself; k is their sum."
    board.figure("terms", "The three terms", terms_figure(terms), caption=caption, size=_SIZE)


def _decay_panel(
    board: Board,
    curve: tuple[list[float], list[float]],
    limit: float,
    decay: float,
    terms: list[float] | None,
) -> None:
    tip = "The sum is finite only if λ is above log ρ + log ρ′, and with noise, above 0."
    fact = Fact("least_decay", "needs λ >", number(round(limit, 6)), "bad" if terms is None else "plain", tip)
    drawing = decay_figure(curve, limit, decay, terms)
    caption = (
        "Red: too small a λ to hold the growth."
        if limit > LEAST_DRAWN_DECAY
        else "A small λ looks far into the future."
    )
    board.figure("decay", "k against λ", drawing, caption=caption, facts=[fact], size=_SIZE)


def _angles_panel(board: Board, systems: list[Systems], decay: float) -> None:
    try:
        angles = principal_angles(systems[0][0], systems[1][0], decay)
    except KernelError:
        needed = number(2 * max(map(growth, systems)))
        advice = f"Angles need each system's sum with itself to be finite too. Raise λ above {needed}."
        board.prose("angles", "Angles", [advice], size=_SIZE)
        return
    squares = np.cos(angles) ** 2
    facts = [
        Fact("subspace", "Σ cos²", f"{squares.sum():.2f}", tip="The subspace kernel with q = 1."),
        Fact("martin", "Π cos²", number(squares.prod(), 2), tip="Martin's kernel, at this λ."),
    ]
    caption = "Between all the motions that each can make."
    board.figure("angles", "Angles", angles_figure(angles), caption=caption, facts=facts, size=_SIZE)
