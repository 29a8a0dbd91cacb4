"""The subspace kernel's score at every λ and q. A click moves the controls there."""

from dataclasses import replace

import numpy as np

from kernels import FeatureSpace, SubspaceKernel
from kernels.core.arrays import Array
from kernelscope.board import Board, Card, Fact, Size
from kernelscope.figures import axis, figure, heatmap, line
from kernelscope.results import neighbour_accuracy
from kernelscope.results.scores import precision
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.settings import Settings

DECAYS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0)
_MEASURES = {"ranking": ("Whole class", precision), "nearest": ("Nearest only", neighbour_accuracy)}
_UNASKED_UP_TO = 200  # clips
_TITLE = "λ × q score map"


def follow_click(board: Board) -> None:
    """Call it before the kernel's controls."""
    for event in board.events("score_map"):
        decay = DECAYS[int(np.clip(round(event.x), 0, len(DECAYS) - 1))]
        board.set("kernel", repr(SubspaceKernel(q=max(1, round(event.y)), decay=decay)))


def score_map_panel(board: Board, collection: ClipSet, settings: Settings, size: Size) -> None:
    measure = board.choice(
        "measure",
        "Score the map by",
        {name: title for name, (title, _) in _MEASURES.items()},
        help="Must all classmates come first, or one?",
    )
    key = (collection, collection.version, settings.fits, settings.mean)
    ready = board.is_cached("video.score_map", key)
    if not (ready or len(collection.clips) <= _UNASKED_UP_TO or board.events("score_map_start")):
        start = Card("Compute the map", f"It compares all clips at {len(DECAYS)} values of λ.", key="start")
        board.cards("score_map_start", _TITLE, [start], columns=1, size=size)
        return
    scores = board.cached("video.score_map", key, lambda: _scores(board, collection, settings))[measure]

    columns, orders = np.arange(len(DECAYS)), np.arange(1, settings.order + 1)
    cells = heatmap(scores, columns, orders, showscale=False, xgap=1, ygap=1, texttemplate="%{z:.0%}")
    cells |= {"zmin": min(scores.min(), scores.max() - 0.1), "zmax": scores.max()}
    cells["hovertemplate"] = "λ = %{x}, q = %{y}: %{z:.1%}<extra></extra>"
    traces = [cells]
    if isinstance(kernel := settings.kernel, SubspaceKernel):
        column = np.abs(np.log(DECAYS) - np.log(max(kernel.decay, DECAYS[0]))).argmin()
        x, y = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]]) * 0.48 + [[column], [kernel.q]]
        traces.append(line(x, y, color="@1", width=4, hoverinfo="skip"))
    plain = {"showgrid": False, "zeroline": False, "fixedrange": True}
    drawing = figure(
        *traces,
        x=axis(
            "decay λ",
            (-0.5, len(DECAYS) - 0.5),
            tickvals=columns,
            ticktext=[f"{d:g}" for d in DECAYS],
            **plain,
        ),
        y=axis("order q", (0.5, settings.order + 0.5), dtick=1, **plain),
    )
    tip = "Picked with the labels, so expect a little less on new clips."
    best = Fact("best_score", "best", f"{scores.max():.0%}", tip=tip)
    caption = "The subspace kernel at each setting. Click a cell to use it."
    board.figure("score_map", _TITLE, drawing, click=True, size=size, caption=caption, facts=[best])


def _scores(board: Board, collection: ClipSet, settings: Settings) -> dict[str, Array]:
    labels = [clip.label for clip in collection.clips]
    scores = {name: np.empty((settings.order, len(DECAYS))) for name in _MEASURES}
    for column, decay in enumerate(DECAYS):
        for row in range(settings.order):
            board.progress((column + row / settings.order) / len(DECAYS), f"Scoring λ = {decay:g}")
            result = collection.compare(replace(settings, kernel=SubspaceKernel(q=row + 1, decay=decay)))
            space = FeatureSpace(result.gram, result.distances)
            for name, (_, measure) in _MEASURES.items():
                scores[name][row, column] = measure(space, labels)
    return scores
