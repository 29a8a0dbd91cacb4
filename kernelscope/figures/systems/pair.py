"""Two oscillators: their poles, their outputs, and the trajectory kernel between them."""

import numpy as np

from kernels.core.arrays import Array
from kernels.systems.discount import DECAY
from kernelscope.exhibits.systems.oscillators import HORIZON, NAMES, Pole, Simulation
from kernelscope.figures import Figure, axis, band, bars, color, figure, line, points, steady_range
from kernelscope.figures.parts import value_labels
from kernelscope.figures.values import Values, guide, standing_for

LEAST_DRAWN_DECAY = 0.9 * DECAY.span[0]

_TERMS = ["start x₀", "process noise", "sensor noise"]
_TIME_AXIS = axis("time t", (0, HORIZON), zeroline=False)


def poles_figure(poles: list[Pole], decay: float, continuous: bool) -> Figure:
    """The upper half plane. Each pole's mirror image below the axis is a pole too."""
    at = np.array([pole.point(continuous) for pole in poles])
    marker = {"line": {"color": "@paper", "width": 1.5}, "opacity": 1}
    hover = {"hovertext": NAMES, "hovertemplate": "%{hovertext}: %{x:.2f} ± %{y:.2f}i<extra></extra>"}
    angles, traces = np.linspace(0, np.pi, 61), []
    edges = (("steady", 0, "@muted", "solid"), ("limit at this λ", decay / 2, "@bad", "dot"))
    for name, rate, shade, dash in edges:
        edge = rate + 1.1j * angles if continuous else np.exp(rate + 1j * angles)
        traces.append(guide(line(edge.real, edge.imag, name, shade, width=1.2, dash=dash, hoverinfo="skip")))
    traces.append(points(at.real, at.imag, "", ["@0", "@1"], size=15, marker=marker, **hover))
    across, up = ((-0.95, 0.25), (-0.2, 3.35)) if continuous else ((-1.22, 1.22), (-0.15, 1.35))
    x, y = axis("real part", across), axis("± imaginary part", up)
    return figure(*traces, x=x, y=y, equal=not continuous, legend=True, uirevision=continuous)


def outputs_figure(simulation: Simulation) -> Figure:
    """Each system without noise, over one faint noisy run."""
    traces = [
        standing_for(
            line(simulation.times, simulation.noisy[i, 0], color=color(i, 0.35), width=1, hoverinfo="skip"),
            Values(f"{name}, one noisy run"),
        )
        for i, name in enumerate(NAMES)
    ]
    traces += [
        line(simulation.times, simulation.clean[i], name, color(i), width=2.5) for i, name in enumerate(NAMES)
    ]
    y = axis("output y", steady_range(simulation.clean, simulation.noisy[:, 0], symmetric=True))
    return figure(*traces, x=_TIME_AXIS, y=y, legend=True)


def running_sum_figure(
    simulation: Simulation, decay: float, expected: tuple[Array, Array], limit: float | None
) -> Figure:
    """The simulated sum up to each time, the `expected` one at its own times, and the limit if any."""
    end = float(expected[0][-1])
    times, (mean, error) = simulation.times, simulation.simulated_sum(decay)
    traces = [
        band(times, mean - 2 * error, mean + 2 * error, color="@3/0.2"),
        line(times, mean, "simulated", "@3", width=1.5),
        line(*expected, "expected", "@ink", width=2.5),
    ]
    if limit is not None:
        traces.append(line([0, end], [limit] * 2, "k", "@2", dash="dash"))
    y = axis("discounted sum up to t", steady_range(*(trace["y"] for trace in traces)))
    return figure(*traces, x=axis("time t", (0, end), zeroline=False), y=y, legend=True)


def terms_figure(terms: list[float]) -> Figure:
    """One bar a term of the kernel."""
    trace = bars(_TERMS, terms, color="@2") | value_labels(terms)
    return figure(trace, y=axis("contribution to k", steady_range(1.2 * np.array(terms))))


def decay_figure(
    curve: tuple[list[float], list[float]], limit: float, decay: float, terms: list[float] | None
) -> Figure:
    """The kernel against λ, red below the `limit` where it diverges."""
    now = [] if terms is None else [sum(terms)]
    low, high = steady_range(curve[1], [0, *now])
    left = LEAST_DRAWN_DECAY
    traces = [
        guide(band([left, max(limit, left)], low, high, "diverges" if limit > left else "", "@bad/0.18")),
        line(*curve, line={"color": "@2", "width": 2.5, "shape": "spline"}),
        standing_for(
            points([decay], now or [0], color="@ink" if now else "@bad", size=11), Values("now", y=now)
        ),
    ]
    x = axis("decay λ", (left, 1.1 * DECAY.span[1]), log=True, tickvals=[0.01, 0.03, 0.1, 0.3, 1])
    return figure(*traces, x=x, y=axis("k", (low, high)))
