"""The subspace kernel's score at every λ and q. A click moves the controls there."""

from functools import partial

import numpy as np

from kernels import FeatureSpace, SubspaceKernel
from kernelscope.board import Board, Card, Fact, Size
from kernelscope.board.work import compute, find_job
from kernelscope.figures.video import score_map_figure
from kernelscope.progress import report
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.score_map import DECAYS, MEASURES, score_grids
from kernelscope.video.settings import Settings

_UNASKED_UP_TO = 200  # clips
_TITLE = "λ × q score map"
_WHY = (
    "A large λ looks too few frames ahead to tell slow from fast. "
    "A large q needs every angle to be small, even those of states that hold only noise."
)


def follow_click(board: Board) -> None:
    """Call it before the kernel's controls."""
    for event in board.events("score_map"):
        decay = DECAYS[int(np.clip(round(event.x), 0, len(DECAYS) - 1))]
        board.set("kernel", repr(SubspaceKernel(q=max(1, round(event.y)), decay=decay)))


def score_map_panel(
    board: Board, clip_set: ClipSet, settings: Settings, space: FeatureSpace, size: Size, own: bool
) -> None:
    measure = board.choice(
        "measure",
        "Score the map by",
        {name: title for name, (title, _) in MEASURES.items()},
        help="Must all classmates come first, or one?",
    )
    key = (clip_set, settings.fits, settings.mean)
    job = find_job(board, "video.score_map")
    ready = board.is_cached("video.score_map", key) or (job and job.key == key)
    if not (ready or len(clip_set.clips) <= _UNASKED_UP_TO or board.events("score_map_start")):
        start = Card("Compute the map", f"It compares all clips at {len(DECAYS)} values of λ.", key="start")
        board.cards("score_map_start", _TITLE, [start], columns=1, size=size)
        return
    work = partial(score_grids, clip_set, settings, report)
    grids = compute(
        board, "video.score_map", key, "Scoring every λ and q", work, heavy=None if own else False
    )
    scores = grids[measure]

    drawing = score_map_figure(scores, settings)
    tip = "Picked with the labels, so expect a little less on new clips."
    value = MEASURES[measure][1](space, [clip.label for clip in clip_set.clips])
    present = Fact("score", "this kernel", f"{value:.0%}", tip="The same score, for the kernel in use.")
    best = Fact("best_score", "best", f"{scores.max():.0%}", tip=tip)
    caption = "The subspace kernel at each setting. Click a cell to use it." + ("" if own else f" {_WHY}")
    board.figure("score_map", _TITLE, drawing, click=True, size=size, caption=caption, facts=[present, best])
