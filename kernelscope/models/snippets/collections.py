"""Snippets for series, graphs and texts. Each takes `items`, the expression that gives all of them."""

from collections.abc import Sequence

from kernels import FittedSystems, Kernel, Normalized, Rescaled
from kernelscope.models.series import Fitted
from kernelscope.models.snippets import assigned, random_rows, snippet
from kernelscope.models.texts import sample
from kernelscope.readers.texts import Texts


def series_kernel(kernel: Kernel, fitted: Fitted) -> Kernel:
    """A kernel on systems, with the rescaling and the fit that make it one on recordings."""
    whole: Kernel = FittedSystems(Normalized(kernel), fitted.order, fitted.lags)
    if (fitted.units != 1).any():
        whole = Rescaled(whole, spread=fitted.units.tolist())
    return whole


def series_snippet(kernel: Kernel, fitted: Fitted, items: str) -> str:
    lines = [assigned("X", items)]
    if fitted.left_out:
        lines += [
            "# No system can be fitted to these.",
            assigned("skipped", repr(fitted.left_out)),
            "X = [series for i, series in enumerate(X) if i not in skipped]",
        ]
    return snippet(series_kernel(kernel, fitted), *lines)


def graphs_snippet(kernel: Kernel, items: str, compared: int, count: int) -> str:
    """Of `count` graphs, so many are `compared`."""
    some = f"X = [X[i] for i in sorted({random_rows(compared)})]" if compared < count else ""
    return snippet(kernel, assigned("X", items), some)


def vertices_snippet(kernel: Kernel, graph: str, rows: Sequence[int], is_large: bool) -> str:
    """`rows` are the vertices on show. The whole matrix of a large graph is never formed."""
    lines = [assigned("graph", graph)]
    if is_large:
        lines.append(assigned("near", repr(list(rows))))
        lines.append("starts = np.equal.outer(range(len(graph)), near).astype(float)")
        return snippet(kernel, *lines, gram="kernel.apply(graph, starts)[near]")
    if list(rows) == sorted(rows):
        return snippet(kernel, *lines, "X = graph.vertices")
    return snippet(
        kernel, *lines, assigned("order", repr(list(rows))), "X = [graph.vertices[i] for i in order]"
    )


def some_texts_snippet(kernel: Kernel, items: str, shown: Sequence[int], count: int) -> str:
    """Of `count` texts, those that are `shown`."""
    some = [assigned("shown", repr(list(shown))), "X = [X[i] for i in shown]"] if len(shown) < count else []
    return snippet(kernel, assigned("X", items), *some)


def texts_snippet(kernel: Kernel, items: str, texts: Texts, any_too_short: bool) -> str:
    """As `text_space` compares them."""
    lines = [assigned("X", items)]
    if (compared := len(sample(texts))) < len(texts):
        lines.append(f"X = [X[i] for i in sorted({random_rows(compared)})]")
    if any_too_short:
        lines.append(
            "X = [text for text, own in zip(X, kernel.diag(X)) if own > 0]  # the rest are shorter than n"
        )
    return snippet(kernel, *lines)
