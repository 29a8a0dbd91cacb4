"""What the colour of an item stands for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.figures import color, plain, points
from kernelscope.figures.parts import Trace
from kernelscope.formatting import cut_middle

_MOST_IN_LEGEND = 16


@dataclass(frozen=True)
class Colouring:
    """Categories, whose `values` index their `names`; or numbers on a `scale`."""

    values: Array
    title: str
    names: Sequence[str] = ()
    scale: str = ""
    span: tuple[float, float] = (0, 1)

    @property
    def has_legend(self) -> bool:
        return 0 < len(self.names) <= _MOST_IN_LEGEND

    @property
    def bar(self) -> dict[str, Any]:
        return {"title": {"text": self.title, "side": "right"}}

    def categories(self) -> Iterator[tuple[str, str, Array]]:
        """The name, colour and items of each."""
        for index, name in enumerate(self.names):
            yield name, color(index), np.flatnonzero(self.values == index)

    def dots(self, at: Array, names: Sequence[str], size: float, key: bool = True) -> list[Trace]:
        """A marker for each item, which a click selects. With `key`, a scale shows its colour bar."""

        def trace(members: Array, name: str, paint: Any, **marker: Any) -> Trace:
            # A diverging scale fades into the page at zero, so its dots need a rim.
            marker["line"] = {"color": "@muted", "width": 0.7 if self.scale == "@diverging" else 0}
            x, y = at[members].T
            return points(x, y, name, paint, size=size, marker=marker, **selectable(members, names))

        if not self.scale:
            return [trace(members, name, paint) for name, paint, members in self.categories()]
        scale = {"colorscale": self.scale, "cmin": self.span[0], "cmax": self.span[1], "colorbar": self.bar}
        return [trace(np.arange(len(at)), "", self.values, showscale=key, **scale)]


def selectable(members: Array, names: Sequence[str]) -> dict[str, Any]:
    """What a trace needs for its marks to show their items' names, and to be selected by a click."""
    return {"customdata": members, "hovertext": [plain(names[i]) for i in members], "hoverinfo": "text"}


def by_cluster(clusters: Array, labels: Sequence[str] | None) -> Colouring:
    """A cluster is called by its number, and by the label that most of it has, if any."""
    names = []
    for cluster in range(clusters.max() + 1):
        members = np.flatnonzero(clusters == cluster)
        held = Counter("" if labels is None else labels[i] for i in members.tolist())
        ((label, count),) = held.most_common(1)
        names.append(
            f"{cluster}: {figure_label(label)}"
            if label and 2 * count > len(members)
            else f"cluster {cluster}"
        )
    return Colouring(clusters, "cluster", names)


def by_label(labels: Sequence[str]) -> Colouring:
    classes, values = np.unique(np.asarray(labels, dtype=str), return_inverse=True)
    return Colouring(values, "label", [figure_label(name or "no label") for name in classes])


def figure_label(text: str) -> str:
    """Users' text as a label in a figure."""
    return plain(cut_middle(text, 18))
