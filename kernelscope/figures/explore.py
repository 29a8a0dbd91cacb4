"""One row of a Gram matrix as a profile, and functions of two inputs as surfaces."""

from kernels import Kernel
from kernels.core.arrays import Array
from kernelscope.datasets.examples.vectors import LINE, PLANE, SIDE
from kernelscope.exhibits.explore import Evaluation
from kernelscope.figures import Figure, axis, diverging, figure, heatmap, line, points, round_up, steady_range
from kernelscope.figures.values import guide


def surface_figure(values: Array, spread: float = 0) -> Figure:
    """Values over the plane of inputs. With a `spread`, the colours reach three times that."""
    trace = heatmap(values.reshape(len(SIDE), -1), SIDE, SIDE, zsmooth="fast")
    if spread:
        top = round_up(3 * spread)
        trace |= diverging(top)
    x, y = (
        axis(title, (SIDE[0], SIDE[-1]), showgrid=False, zeroline=False) for title in ("input x₁", "input x₂")
    )
    return figure(trace, x=x, y=y, equal=True, uirevision="plane")


def profile_figure(shown: Evaluation, at: int, pinned: Evaluation | None = None) -> Figure:
    """How alike every input is to input number `at`."""
    example, row, x = shown.example, shown.gram[at], shown.example.positions
    if example is PLANE:
        surface = surface_figure(row)
        first, second = example.inputs[at]
        surface["data"].append(points([first], [second], color="@1", size=9, hoverinfo="skip"))
        return surface
    curves = [line(x, row, "now" if pinned else "", width=2.5)]
    if pinned:
        curves.append(line(x, pinned.gram[at], "pinned", "@1"))
    else:
        for (name, limit), dash in zip(shown.limit_profiles(at).items(), ("dot", "dash"), strict=False):
            curves.append(line(x, limit, name, "@muted", width=1.2, dash=dash))
    return figure(
        *curves,
        guide(
            points(x[at : at + 1], row[at : at + 1], color="@ink", size=9, hovertemplate="x₀<extra></extra>")
        ),
        x=axis(example.axis, (x[0], x[-1]), zeroline=False),
        y=axis("k(x₀, x)", steady_range(*(curve["y"] for curve in curves))),
        legend=len(curves) > 1,
        uirevision=example.axis,
    )


def likeness_figure(kernel: Kernel) -> Figure:
    """A stationary kernel of unit variance, against the difference between two numbers."""
    x = LINE.positions
    return figure(
        line(x, kernel([0.0], x)[0], width=3),
        x=axis("difference between two inputs", (-3, 3), zeroline=False),
        y=axis("likeness", (-0.05, 1.05)),
    )
