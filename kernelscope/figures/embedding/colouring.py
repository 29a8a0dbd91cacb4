"""What the colour of an item stands for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.figures import color, plain, points
from kernelscope.figures.parts import CATEGORIES, Trace
from kernelscope.formatting import counted, cut_middle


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
        return bool(self.names)

    @property
    def bar(self) -> dict[str, Any]:
        return {"title": {"text": self.title, "side": "right"}}

    def categories(self) -> Iterator[tuple[str, str, Array]]:
        """The name, colour and items of each."""
        for index, name in enumerate(self.names):
            yield name, category_color(index), np.flatnonzero(self.values == index)

    def dots(self, at: Array, names: Sequence[str], size: float, key: bool = True) -> list[Trace]:
        """A marker for each item, which a click selects. With `key`, a scale shows its colour bar."""

        def trace(members: Array, name: str, shade: Any, **marker: Any) -> Trace:
            # A diverging scale fades into the page at zero, so its dots need a rim.
            marker["line"] = {"color": "@muted", "width": 0.7 if self.scale == "@diverging" else 0}
            x, y = at[members].T
            return points(x, y, name, shade, size=size, marker=marker, **selectable(members, names))

        if not self.scale:
            return [trace(members, name, shade) for name, shade, members in self.categories()]
        scale = {"colorscale": self.scale, "cmin": self.span[0], "cmax": self.span[1], "colorbar": self.bar}
        return [trace(np.arange(len(at)), "", self.values, showscale=key, **scale)]


def category_color(index: int) -> str:
    """No colour stands for two categories: those that the palette has none for share a pale grey."""
    return color(index) if index < CATEGORIES else "@muted/0.4"


def selectable(members: Array, names: Sequence[str]) -> dict[str, Any]:
    """What a trace needs for its marks to show their items' names, and to be selected by a click."""
    return {"customdata": members, "hovertext": [plain(names[i]) for i in members], "hoverinfo": "text"}


def by_cluster(clusters: Array, labels: Sequence[str] | None) -> Colouring:
    """A cluster is called by its number, and by the label that most of it has, if any."""
    names = []
    for cluster in range(min(clusters.max() + 1, CATEGORIES)):
        members = np.flatnonzero(clusters == cluster)
        counts = Counter("" if labels is None else labels[i] for i in members.tolist())
        ((label, count),) = counts.most_common(1)
        majority = figure_label(label) if 2 * count > len(members) else ""
        if majority.lstrip("+-").isdigit():  # "2: 1" would read as a ratio
            majority = f"label {majority}"
        name = f"{cluster}: {majority}" if majority else f"cluster {cluster}"
        names.append(name)
    rest = _rest(clusters.max() + 1, "cluster")
    return Colouring(clusters.clip(max=CATEGORIES), "cluster", names + rest)


def by_label(labels: Sequence[str]) -> Colouring:
    """If there are more labels than colours, the commonest get those."""
    counts = Counter(labels)
    classes = sorted(name for name, _ in counts.most_common(CATEGORIES))
    places = {name: place for place, name in enumerate(classes)}
    values = np.array([places.get(name, CATEGORIES) for name in labels])
    names = [figure_label(name or "no label") for name in classes]
    return Colouring(values, "label", names + _rest(len(counts), "label"))


def _rest(count: int, noun: str) -> list[str]:
    """The name of the categories that have no colour, if there are any."""
    return [counted(count - CATEGORIES, f"other {noun}")] if count > CATEGORIES else []


def figure_label(text: str) -> str:
    """Users' text as a label in a figure."""
    return plain(cut_middle(text, 18))
