"""Which clips the page shows: uploads, how they are cut, and the demo."""

from collections.abc import Sequence
from dataclasses import replace

from kernelscope.board import Board, Upload
from kernelscope.errors import InputError
from kernelscope.formatting import counted
from kernelscope.readers.sources import from_uploads
from kernelscope.video import limits
from kernelscope.video.clip import Skipped
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.library import ClipLibrary
from kernelscope.views.video.settings import adopt

CUTS = {
    "whole": "Each file is one clip",
    "shots": "Cut at shot changes",
    "windows": "Cut into equal windows",
    "random": "Random clips, as in the paper",
}
UPLOAD_MEGABYTES = 4096
_MOST_NAMED = 3


def own_library(board: Board) -> ClipLibrary:
    if board.pressed("remove:all"):
        board.forget("video.")
        board.unset("clips", "item", "cut")
    library: ClipLibrary = board.memory.setdefault("video.library", ClipLibrary())
    return library


def shows_own(board: Board, library: ClipLibrary) -> bool:
    """Take in what has arrived, and let the visitor choose between their clips and the demo."""
    files = [
        *board.upload("clips", "Add clips", accept="many", megabytes=UPLOAD_MEGABYTES),
        *board.upload("folder", "Add a folder", accept="folder", megabytes=UPLOAD_MEGABYTES),
    ]
    if files:
        _receive(board, library, files)
    if library and (files or "clips" not in board.settings):
        board.set("clips", "yours")
    if not library:
        if board.get("clips", "demo") != "demo" and board.from_link:
            board.notice(
                "This link was made with uploaded clips, which a link cannot hold. Here is the demo."
            )
        board.unset("clips")
        return False
    count = f" ({len(library.collection.clips):,})" if not library.pending else ""
    options = {"demo": "Synthetic demo", "yours": f"Yours{count}"}
    if board.choice("clips", "Clips", options, style="buttons") == "demo":
        return False
    if library.sources:
        _cut_controls(board, library)
    if library.pending:
        clips, skipped = library.read(board.progress)
        if skipped:
            board.notice(f"Added {counted(len(clips), 'clip')}. {_skipped(skipped)}")
        board.restart()  # the controls above count the clips
    return True


def take_query(board: Board, library: ClipLibrary) -> None:
    """A clip to find the like of, which does not join the collection."""
    if files := board.upload("query", "Find similar", megabytes=UPLOAD_MEGABYTES):
        apart = ClipSet()
        apart.add(from_uploads((file.name, file.content) for file in files)[:1], progress=board.progress)
        if apart.clips:
            library.query = apart.clips[0]
            board.unset("view")
        else:
            board.notice(_skipped(apart.skipped) if apart.skipped else "That file holds no video.")


def _receive(board: Board, library: ClipLibrary, files: Sequence[Upload]) -> None:
    videos = []
    for file in files:
        if not file.name.lower().endswith(".npz"):
            videos.append((file.name, file.content))
            continue
        try:
            adopt(board, library.open_models(file.content))
        except InputError as problem:
            board.notice(_skipped([Skipped(file.name, str(problem))]))
    if sources := from_uploads(videos):
        library.receive(sources)
    elif videos:
        board.notice("The upload holds only hidden and system files. Choose some videos.")


def _cut_controls(board: Board, library: ClipLibrary) -> None:
    """A new way of cutting acts at once. Its sliders wait for a button, as each cut decodes the files."""
    cards = board.events("cut")
    if cards:
        board.set("cut", cards[-1].key)
    cutting = library.cutting
    with board.group("Cut files into clips", folded=cutting.mode == "whole"):
        cutting = replace(cutting, mode=board.choice("cut", "Cut", CUTS, cutting.mode, style="menu"))
        if cutting.mode in ("windows", "random"):
            span = (limits.SHORTEST_CLIP, limits.LONGEST_CLIP)
            cutting = replace(
                cutting, seconds=board.slider("seconds", "Seconds a clip", cutting.seconds, *span)
            )
        if cutting.mode == "random":
            cutting = replace(
                cutting, count=board.integer("count", "Clips a file", cutting.count, 1, limits.CLIPS)
            )
    if cards or board.changed("cut") or board.pressed("cut:again"):
        library.cut(cutting)
    if cutting.describe() != library.cutting.describe():
        board.button("cut:again", "Cut the files this way", primary=True)


def _skipped(skipped: Sequence[Skipped]) -> str:
    named = " ".join(f"Skipped {name}: {reason}" for name, reason in skipped[:_MOST_NAMED])
    more = len(skipped) - _MOST_NAMED
    return named + (f" {more:,} more are listed under Clips." if more > 0 else "")
