"""The families that the search tries on each kind of item, with the settings worth trying."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import kernels as k
from kernels import Kernel
from kernels.core.arrays import Array
from kernels.core.gaussian import median_square
from kernels.graphs.walks import weight_limit
from kernelscope.errors import InputError
from kernelscope.formatting import rounded
from kernelscope.models.bench.task import Task
from kernelscope.models.graphs import walks_are_dear

_GAMMAS = (1, 0.25, 4)  # over the median squared distance
_DECAYS = (0.3, 0.1, 1, 0.03, 3)
_REACHES = (1, 0.5, 2, 0.25, 4, 0.125, 0.06)  # times the median distance
_PROBED = 60  # items that a typical size is taken from
_MOST_LAGGED = 100  # numbers in one observation of a fitted system


class SearchFamily(NamedTuple):
    """`build` takes one value of each axis. The search starts from the first of each."""

    title: str
    build: Callable[..., Kernel]
    axes: Mapping[str, Sequence[Any]]
    searched: bool = True  # if not, it is only offered

    def start(self, **changes: Any) -> Kernel:
        return self.build(**{name: values[0] for name, values in self.axes.items()} | changes)

    def outline(self) -> Kernel:
        """A kernel of its shape, for which no Gram matrix is needed."""
        return self.start(gamma=0) if "gamma" in self.axes else self.start()


def families_of(task: Task, standardize: bool) -> list[SearchFamily]:
    """The first is the one to open with. Their sizes come from the task's own items."""
    makers = {"table": _tables, "series": _series, "graphs": _graphs, "texts": _texts, "clips": _clips}
    if task.kind not in makers:
        raise InputError(
            "The search knows tables, series, graphs, texts and clips. For these items, give a kernel."
        )
    return makers[task.kind](task, standardize)


def _median_square(gram: Array) -> float:
    """The median squared distance between items that differ."""
    return median_square(gram, 1e-10 * gram.diagonal().mean())


def _gaussian(
    task: Task, standardize: bool, title: str, inner: Callable[..., Kernel], /, **axes: Any
) -> SearchFamily:
    """The Gaussian of the inner kernel's distance. An axis `cosine` says whether that is normalised first."""

    def build(gamma: float, **settings: Any) -> Kernel:
        kernel = inner(**settings)
        if not gamma:
            return kernel
        return k.GaussianOf(kernel, rounded(gamma / _median_square(task.gram(kernel, standardize))))

    return SearchFamily(title, build, axes | {"gamma": _GAMMAS})


def _normalized(kernel: Kernel, cosine: bool) -> Kernel:
    return k.Normalized(kernel) if cosine else kernel


def _tables(task: Task, standardize: bool) -> list[SearchFamily]:
    coded = [j for j, column in enumerate(task.inputs) if column.levels]
    numeric = [j for j in range(task.items.shape[1]) if j not in coded]
    values = (task.items - task.scaling[0]) / task.scaling[1] if standardize and task.scaling else task.items
    apart = {"apart": (0.5, 0.15, 1.5, 0.05, 5)} if coded else {}

    def joined(kernel: Kernel, columns: Sequence[int], apart: float = 0, add: bool = False) -> Kernel:
        kernel = kernel if len(columns) == values.shape[1] else k.OnColumns(kernel, tuple(columns))
        if not coded:
            return kernel
        categories = k.OnColumns(k.CategoryKernel(apart), tuple(coded))
        return kernel + categories if add else kernel * categories

    def length(columns: Sequence[int], reach: float) -> float:
        centred = values[:, columns] - values[:, columns].mean(axis=0)
        return rounded(reach * np.sqrt(_median_square(centred @ centred.T) / 2))

    def radial(reach: float, nu: float = np.inf, count: int = 0, **more: Any) -> Kernel:
        columns = sorted(ranked()[:count]) if count else numeric
        scale = length(columns, reach)
        return joined(k.RBF(scale) if nu == np.inf else k.Matern(nu, scale), columns, **more)

    def dot(degree: int = 1, **more: Any) -> Kernel:
        square = rounded(float(np.square(values[:, numeric]).sum(axis=1).mean()) or 1.0)
        kernel: Kernel = k.Linear(variance=rounded(1 / square))
        if degree > 1:
            kernel = k.Polynomial(degree=degree, offset=square, variance=rounded((2 * square) ** -degree))
        return joined(kernel, numeric, add=degree == 1, **more)

    @cache
    def ranked() -> list[int]:
        from sklearn.ensemble import ExtraTreesClassifier, ExtraTreesRegressor

        forest = (ExtraTreesRegressor if task.classes is None else ExtraTreesClassifier)(50, random_state=0)
        worth = forest.fit(values / np.abs(values).max(axis=0).clip(min=1e-300), task.y).feature_importances_
        return sorted(numeric, key=lambda j: -worth[j])

    if not numeric:
        return [SearchFamily("Categories", lambda apart: k.CategoryKernel(apart), apart)]
    counts = [count for count in (5, 2, 10, 1, 3, 20, 40, 80) if 1.5 * count <= len(numeric) > 2]
    families = [
        SearchFamily("RBF", radial, {"reach": _REACHES} | apart),
        SearchFamily("Matérn", radial, {"reach": _REACHES, "nu": (1.5, 0.5)} | apart),
        SearchFamily("Linear", dot, apart),
        SearchFamily("Polynomial", dot, {"degree": (2, 3)} | apart),
    ]
    chosen = SearchFamily(
        "RBF on the most telling columns", radial, {"count": counts, "reach": _REACHES} | apart
    )
    return families + [chosen] * bool(counts)


def _series(task: Task, standardize: bool) -> list[SearchFamily]:
    steps = int(np.median([len(rows) for rows in task.items]))
    units = np.array(task.scaling[1] if standardize and task.scaling else 1.0)
    probes = [task.items[i] / units for i in task.rows(_PROBED)]
    level = np.median(np.vstack(probes), axis=0)
    spacings = sorted(
        2 ** np.arange(max(steps // 4, 1).bit_length()), key=lambda gap: abs(np.log(60 * gap / steps))
    )

    def window(windows: str, taps: int, spacing: int, reach: float) -> Kernel:
        taps = min(taps, max(2, steps // 2))
        spacing = max(1, min(spacing, int(0.8 * steps) // max(taps - 1, 1))) if taps > 1 else 1
        span, size = (taps - 1) * spacing + 1, 1.0
        if windows == "raw":
            size = float(np.median([np.square(rows - level).mean() for rows in probes]))
        elif windows == "centred" and (long := [rows for rows in probes if len(rows) >= span]):
            views = (
                sliding_window_view(rows, span, axis=0)[:: 1 + len(rows) // 200, :, ::spacing]
                for rows in long
            )
            size = float(np.median([view.var(axis=2).mean() for view in views]))
        return k.DelayWindowKernel(taps, spacing, rounded(reach * np.sqrt(size or 1)), windows)

    def windowed(title: str, windows: str, *taps: int) -> SearchFamily:
        axes = {"spacing": spacings, "taps": (6, 3, 12, *taps), "reach": (0.5, 0.25, 1, 0.1)}
        return _gaussian(task, standardize, title, window, windows=[windows], **axes)

    def traced(title: str, of: str, *sizes: int) -> SearchFamily:
        axes = {
            "steps": list(dict.fromkeys(min(size, steps) for size in sizes)),
            "standardize": (False, True),
        }
        return _gaussian(task, standardize, title, k.RawTraceKernel, of=[of], **axes)

    channels = task.items[0].shape[1]
    lags = [n for n in (8, 4, 16, 2, 1) if n == 1 or (2 * n <= steps and n * channels <= _MOST_LAGGED)]
    return [
        windowed("Delay windows", "raw", 1),
        windowed("Delay windows, centred", "centred"),
        windowed("Delay windows, standardised", "standardised"),
        traced("Trace of the values", "values", 32, 1, 4, 12, 128),
        traced("Trace of the differences", "differences", 32, 4, 12, 128),
        traced("Trace of the spectrum", "spectrum", 32, 4, 12, 128),
        *_systems(task, standardize, lambda kernel: kernel, lags=lags),
    ]


def _systems(
    task: Task, standardize: bool, around: Callable[..., Kernel], **preparing: Any
) -> list[SearchFamily]:
    def family(title: str, inner: Callable[..., Kernel], **axes: Any) -> SearchFamily:
        def build(order: int, lags: int, cosine: bool, **settings: Any) -> Kernel:
            own = {name: settings.pop(name) for name in (*axes, "decay")}
            own |= {"q": min(own["q"], order)} if "q" in own else {}
            return around(k.FittedSystems(_normalized(inner(**own), cosine), order, lags), **settings)

        shared = {"order": (4, 2, 8), "decay": _DECAYS, "cosine": (True, False)}
        return _gaussian(task, standardize, f"Systems: {title}", build, **preparing, **shared, **axes)

    return [
        family("subspace", k.SubspaceKernel, q=(1, 2, 3)),
        family("trajectory", k.TrajectoryKernel, start=(0, 1), sensor=(0, 1)),
        family("Fredholm", k.SubspaceFredholmKernel, mu=(1,))._replace(searched=False),
    ]


def _clips(task: Task, standardize: bool) -> list[SearchFamily]:
    from kernelscope.video.observations import OBSERVATIONS
    from kernelscope.video.observed import MOTION, Observed

    def mean(observation: str) -> Kernel:
        return Observed(k.RawTraceKernel(1), observation)

    means = [
        _gaussian(task, False, f"Mean {OBSERVATIONS[name].title.lower()}", mean, observation=[name])
        for name in MOTION
    ]
    return _systems(task, False, Observed, observation=("motion", *MOTION), lags=(1,)) + means


def _graphs(task: Task, standardize: bool) -> list[SearchFamily]:
    def family(title: str, inner: Callable[..., Kernel], **axes: Any) -> SearchFamily:
        def build(cosine: bool, **settings: Any) -> Kernel:
            return _normalized(inner(**settings), cosine)

        return _gaussian(task, False, title, build, **axes, cosine=(True, False))

    def walk(share: float, labels: str) -> Kernel:
        return k.RandomWalkKernel(weight=rounded(share * min(weight_limit(task.items), 1)), labels=labels)

    bonds = (False, True) if any(graph.edge_labels for graph in task.items) else (False,)
    labels = len({label for graph in task.items for label in graph.labels})
    quick = not walks_are_dear(task.items)
    starts = ("same label", "all") if labels <= 50 else ("all",)
    observed = [
        family("Label emission", k.LabelEmissionKernel, steps=(3, 1, 6), starts=starts),
        family("Graph diffusion", k.GraphDiffusionKernel, time=(1, 0.3, 3, 10), starts=starts),
    ]
    offered = [
        family("Trace of walks", k.WalkTraceKernel),
        family("Determinant of walks", k.WalkDeterminantKernel),
        family("Fredholm of walks", k.WalkFredholmKernel),
        family("Random walk, labelled", walk, share=(0.5,), labels=("vertices",)),
    ]
    return [
        family(
            "Weisfeiler-Lehman",
            k.WeisfeilerLehmanKernel,
            rounds=(3, 2, 5, 7),
            power=(0.5, 1),
            edge_labels=bonds,
        ),
        *(each._replace(searched=quick and labels <= 1000) for each in observed),
        family("Random walk", walk, share=(0.5, 0.1, 0.8), labels=("none",)),
        *(each._replace(searched=False) for each in offered),
    ]


def _texts(task: Task, standardize: bool) -> list[SearchFamily]:
    def runs(cosine: bool, **settings: Any) -> Kernel:
        return _normalized(k.NGramKernel(**settings), cosine)

    shared: dict[str, Any] = {"ignore_case": (True, False), "cosine": (True, False)}
    spaced = any(" " in text for text in task.items)
    return [
        _gaussian(task, False, "Runs of letters", runs, unit=["letters"], n=(3, 2, 1), **shared),
        _gaussian(task, False, "Long runs of letters", runs, unit=["letters"], n=(5, 4, 7), **shared),
        *([_gaussian(task, False, "Runs of words", runs, unit=["words"], n=(1, 2), **shared)] * spaced),
    ]
