"""Two systems whose poles can be dragged, with the trajectory kernel's sum and the principal angles."""

from contextlib import suppress
from typing import Any

import numpy as np

from kernels import KernelError, Systems, TrajectoryKernel
from kernels.systems.angles import principal_angles
from kernels.systems.discount import DECAY, growth
from kernelscope.board import Board, Fact, Span, number
from kernelscope.exhibits.oscillators import HORIZON, Pole, Simulation
from kernelscope.figures import axis, band, bars, color, figure, line, points, steady_range
from kernelscope.figures.angles import fan

_SIZE = (4, 6)
_NAMES = ("A", "B")
_START = (Pole(0.95, 0.5), Pole(0.9, 0.7))
_RADII, _FREQUENCIES = (0.4, 1.15), (0.0, 3.14)
_TERMS = {"start": "start x₀", "process": "process noise", "sensor": "sensor noise"}
_TIME_AXIS = axis("time t", (0, HORIZON), zeroline=False)
_DECAYS = np.geomspace(*DECAY.span, 14)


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
    terms = _terms(systems, decay)
    _poles_panel(board, poles, decay, continuous)
    _outputs_panel(board, simulation)
    _sum_panel(board, simulation, decay, terms)
    _terms_panel(board, terms)
    curve = board.cached("systems.curve", key, lambda: _curve(systems))
    _decay_panel(board, curve, sum(map(growth, systems)), decay, terms)
    _angles_panel(board, systems, decay)


def _pole_controls(board: Board, continuous: bool) -> list[Pole]:
    for event in board.events("poles"):
        if event.type == "move" and event.index in (0, 1):
            name = _NAMES[event.index or 0].lower()
            moved = Pole.at(complex(event.x, event.y), continuous)
            board.set(f"radius_{name}", round(float(np.clip(moved.radius, *_RADII)), 3))
            board.set(f"frequency_{name}", round(float(np.clip(moved.frequency, *_FREQUENCIES)), 3))
    poles = []
    for i, (name, start) in enumerate(zip(_NAMES, _START, strict=True)):
        with board.group(f"System {name}", color=color(i)):
            radius = board.slider(
                f"radius_{name.lower()}", "growth a step", start.radius, *_RADII, symbol="ρ"
            )
            turn = board.slider(
                f"frequency_{name.lower()}", "turn a step", start.frequency, *_FREQUENCIES, symbol="ω"
            )
        poles.append(Pole(radius, turn))
    return poles


def _terms(systems: list[Systems], decay: float) -> list[float] | None:
    """The closed form of each term; None if the sum diverges."""
    with suppress(KernelError):
        return [float(TrajectoryKernel(decay, *one)(*systems)[0, 0]) for one in np.eye(4)[:3]]
    return None


def _curve(systems: list[Systems]) -> tuple[list[float], list[float]]:
    """The kernel against λ, sampled most closely where it is about to diverge."""
    limit = max(sum(map(growth, systems)), 0)
    decays = [float(limit + decay) for decay in _DECAYS]
    return decays, [float(TrajectoryKernel(decay)(*systems)[0, 0]) for decay in decays]


def _poles_panel(board: Board, poles: list[Pole], decay: float, continuous: bool) -> None:
    """The upper half plane. Each pole's mirror image below the axis is a pole too."""
    at = np.array([pole.point(continuous) for pole in poles])
    marker = {"line": {"color": "@paper", "width": 1.5}, "opacity": 1}
    hover = {"hovertext": _NAMES, "hovertemplate": "%{hovertext}: %{x:.2f} ± %{y:.2f}i<extra></extra>"}
    turn, traces = np.linspace(0, np.pi, 61), []
    edges = (("steady", 0, "@muted", "solid"), ("limit at this λ", decay / 2, "@bad", "dot"))
    for name, rate, paint, dash in edges:
        edge = rate + 1.1j * turn if continuous else np.exp(rate + 1j * turn)
        traces.append(line(edge.real, edge.imag, name, paint, width=1.2, dash=dash, hoverinfo="skip"))
    traces.append(points(at.real, at.imag, "", ["@0", "@1"], size=15, marker=marker, **hover))
    across, up = ((-0.95, 0.25), (-0.2, 3.35)) if continuous else ((-1.22, 1.22), (-0.15, 1.35))
    x, y = axis("real part", across), axis("± imaginary part", up)
    drawing = figure(*traces, x=x, y=y, equal=not continuous, legend=True, uirevision=continuous)
    caption = f"Drag one. {'Left of' if continuous else 'Inside'} the grey line, motion fades."
    board.figure("poles", "Poles of Q", drawing, drag=2, caption=caption, size=_SIZE)


def _outputs_panel(board: Board, simulation: Simulation) -> None:
    traces = [
        line(simulation.times, simulation.noisy[i, 0], color=color(i, 0.35), width=1, hoverinfo="skip")
        for i in (0, 1)
    ]
    traces += [
        line(simulation.times, simulation.clean[i], name, color(i), width=2.5)
        for i, name in enumerate(_NAMES)
    ]
    y = axis("output y", steady_range(simulation.clean, simulation.noisy[:, 0], symmetric=True))
    caption = "Bold: without noise. Faint: one noisy run."
    board.figure(
        "outputs",
        "Trajectories",
        figure(*traces, x=_TIME_AXIS, y=y, legend=True),
        caption=caption,
        size=_SIZE,
    )


def _sum_panel(board: Board, simulation: Simulation, decay: float, terms: list[float] | None) -> None:
    exact, sums = (
        simulation.running_sum(each, decay) for each in (simulation.expected, simulation.noisy.prod(axis=0))
    )
    mean, error = sums.mean(axis=0), 2 * sums.std(axis=0, ddof=1) / np.sqrt(len(sums))
    traces = [
        band(simulation.times, mean - error, mean + error, color="@3/0.2"),
        line(simulation.times, mean, "simulated", "@3", width=1.5),
        line(simulation.times, exact, "expected", "@ink", width=2.5),
    ]
    caption: str | Span = "It settles at k. The band is ±2 standard errors."
    if terms is None:
        caption = Span("The products grow faster than λ discounts them.", color="@warn")
    else:
        traces.append(line([0, HORIZON], [sum(terms)] * 2, "k", "@2", dash="dash"))
    value = (
        Fact("kernel", "k", "diverges", "bad") if terms is None else Fact("kernel", "k", number(sum(terms)))
    )
    y = axis("discounted sum up to t", steady_range(*(trace["y"] for trace in traces)))
    drawing = figure(*traces, x=_TIME_AXIS, y=y, legend=True)
    board.figure("sum", "The running sum", drawing, caption=caption, facts=[value], size=_SIZE)


def _terms_panel(board: Board, terms: list[float] | None) -> None:
    if terms is None:
        cure = "The sum has no limit. Raise λ, or drag a pole back until the outputs fade."
        board.prose("terms", "The three terms", [cure], size=_SIZE)
        return
    labelled: dict[str, Any] = {
        "text": [number(term) for term in terms],
        "textposition": "outside",
        "cliponaxis": False,
    }
    trace = bars(list(_TERMS.values()), terms, color="@2", hoverinfo="skip", **labelled)
    y = axis("contribution to k", steady_range(1.2 * np.array(terms)))
    caption = "Each is a kernel by itself; k is their sum."
    board.figure("terms", "The three terms", figure(trace, y=y), caption=caption, size=_SIZE)


def _decay_panel(
    board: Board,
    curve: tuple[list[float], list[float]],
    limit: float,
    decay: float,
    terms: list[float] | None,
) -> None:
    now = [] if terms is None else [sum(terms)]
    low, high = steady_range(curve[1], [0, *now])
    left = 0.9 * DECAY.span[0]
    traces = [
        band([left, max(limit, left)], low, high, "diverges" if limit > left else "", "@bad/0.18"),
        line(*curve, line={"color": "@2", "width": 2.5, "shape": "spline"}),
        points([decay], now or [0], color="@ink" if now else "@bad", size=11),
    ]
    x = axis("decay λ", (left, 1.1 * DECAY.span[1]), log=True, tickvals=[0.01, 0.03, 0.1, 0.3, 1])
    tip = "The sum is finite only if λ is above log ρ + log ρ′, and with noise, above 0."
    fact = Fact("least_decay", "needs λ >", number(round(max(limit, 0), 6)), "plain" if now else "bad", tip)
    drawing = figure(*traces, x=x, y=axis("k", (low, high)))
    caption = (
        "Red: too small a λ to hold the growth." if limit > left else "A small λ looks far into the future."
    )
    board.figure("decay", "k against λ", drawing, caption=caption, facts=[fact], size=_SIZE)


def _angles_panel(board: Board, systems: list[Systems], decay: float) -> None:
    try:
        angles = principal_angles(systems[0][0], systems[1][0], decay)
    except KernelError:
        needed = number(2 * max(map(growth, systems)))
        cure = f"Angles need each system's sum with itself to be finite too. Raise λ above {needed}."
        board.prose("angles", "Angles", [cure], size=_SIZE)
        return
    squares = np.cos(angles) ** 2
    facts = [
        Fact("subspace", "Σ cos²", f"{squares.sum():.2f}", tip="The subspace kernel with q = 1."),
        Fact("martin", "Π cos²", number(squares.prod(), 2), tip="Martin's kernel, at this λ."),
    ]
    caption = "Between all the motions that each can make."
    board.figure("angles", "Angles", fan(angles), caption=caption, facts=facts, size=_SIZE)
