"""What the page does for a visitor with too few videos to embed, and how it tells them."""

from kernelscope.board import Board, Fact
from kernelscope.datasets.video.demo import PAIRS, among_demo
from kernelscope.formatting import counted
from kernelscope.results import FEWEST_ITEMS
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.library import ClipLibrary

AMONG = "Among the demo clips"
KEEP_WHOLE = "Undo the cut"


def clips_on_show(board: Board, library: ClipLibrary) -> ClipSet:
    """The visitor's clips. If they are too few, the demo's follow them."""
    own = library.clip_set
    if not 0 < len(own.clips) < FEWEST_ITEMS or not board.toggle("among", AMONG, True):
        return own
    return board.cached("video.among", own, lambda: among_demo(own.clips, board.progress))


def account(library: ClipLibrary, among: bool) -> str:
    """One line on what was done unasked, and how to take it back. It is empty if nothing was."""
    clips = library.clip_set.clips
    if among:
        yours = "Your clip is" if len(clips) == 1 else f"Your {len(clips)} clips are"
        return f"{yours} placed among {len(PAIRS)} demo clips. To undo, turn off “{AMONG}” in the controls."
    if not (clips and library.was_cut_automatically):
        return ""
    yours = "Your video was" if len({clip.source for clip in clips}) == 1 else "Your videos were"
    return f"{yours} cut into {_pieces(library)}. To go back, press “{KEEP_WHOLE}” in the controls."


def cut_facts(library: ClipLibrary) -> list[Fact]:
    """An unasked cut is named on the picture too, as a phone shows the account last."""
    if not library.was_cut_automatically:
        return []
    return [Fact("cut", "cut into", _pieces(library), tip=f"To go back, press “{KEEP_WHOLE}”.")]


def _pieces(library: ClipLibrary) -> str:
    count, cutting = len(library.clip_set.clips), library.cutting
    if cutting.mode == "shots":
        return counted(count, "shot")
    return f"{counted(count, 'random clip' if cutting.mode == 'random' else 'clip')} of {cutting.seconds:g} s"
