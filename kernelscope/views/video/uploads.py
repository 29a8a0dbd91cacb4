"""Which clips the page shows: the demo, or the visitor's uploads, and how those are cut."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kernelscope.board import Board
from kernelscope.board.data import PageData, stored
from kernelscope.board.work import Pending, compute
from kernelscope.errors import InputError
from kernelscope.formatting import counted
from kernelscope.readers.sources import from_stored
from kernelscope.readers.typed import read_number
from kernelscope.results import FEWEST_ITEMS
from kernelscope.video import limits
from kernelscope.video.automatic import decode_automatically
from kernelscope.video.clip import Clip, Skipped
from kernelscope.video.cutting import GUESSES, Cutting
from kernelscope.video.decoded import decode
from kernelscope.video.library import ClipLibrary, empty, first_clip, is_video, returning
from kernelscope.video.saved import SavedModels
from kernelscope.views.shared.embedding.view import arrange
from kernelscope.views.video.few import KEEP_WHOLE
from kernelscope.views.video.settings import adopt
from kernelscope.workspace.data import UserData, id_of, marks_of
from kernelscope.workspace.files import StoredFile
from kernelscope.workspace.jobs import JobFailed

CUTS = {
    "whole": "Each file is one clip",
    "shots": "Cut at shot changes",
    "windows": "Cut into equal windows",
    "random": "Random clips, as in the paper",
}
UPLOAD_MEGABYTES = 4096
_MOST_NAMED = 3
_DATA = PageData("video", ("clips",), lambda settings: settings.get("clips", "demo"))


def own_library(board: Board) -> ClipLibrary | None:
    """Take in what has arrived, and let the visitor choose between their clips and the demo."""
    board.upload("clips", "Add clips", accept="many", megabytes=UPLOAD_MEGABYTES)
    board.upload("folder", "Add a folder", accept="folder", megabytes=UPLOAD_MEGABYTES)
    board.upload("query", "Find similar", megabytes=UPLOAD_MEGABYTES)
    data = _DATA.select(board)
    if files := (*stored(board, "clips"), *stored(board, "folder")):
        data = _receive(board, data, files)
    if data and board.pressed("remove:all"):
        replace_clips(board, data, None, "Removed all clips")
    if query := stored(board, "query"):
        board.memory["video.asked"] = query[0]
        board.unset("view")
    if own := _DATA.titles(board):
        titles = own if len(own) > 1 else dict.fromkeys(own, "Yours")
        board.choice("clips", "Clips", {"demo": "Synthetic demo"} | titles)
    if data is None:
        return None
    library = _library(board, data)
    if choosing := library.cutting_is_due and not board.changed("cut"):  # the controls show the choice
        library = _decoded(board, library)
    if library.videos:
        _cut_controls(board, library)
    if library.unread and not choosing:
        library = _decoded(board, library)
    if library.videos:
        _guess_controls(board, library)
    return library


def replace_clips(board: Board, old: UserData, new: UserData | None, what: str) -> None:
    """Change the visitor's clips, in a step that can be undone, and draw the page again."""
    if new is None:
        board.workspace.remove(old.id)
    else:
        board.workspace.put(new)
    board.undoable(what)
    board.restart()


def asked_clip(board: Board, cutting: Cutting) -> Clip | None:
    """A clip to find the like of, which does not join the collection."""
    asked: StoredFile | Clip | None = board.memory.get("video.asked")
    if not isinstance(asked, StoredFile):
        return asked
    work = partial(first_clip, asked, cutting)
    try:
        clip = compute(board, "video.query", asked, f"Reading {asked.name}", work, heavy=True)
    except (InputError, JobFailed) as problem:
        board.notice(str(problem))
        clip = None
    board.forget("video.query")
    board.memory["video.asked"] = clip  # its file can go
    return clip


def end_query(board: Board) -> None:
    board.forget("video.asked")


def _library(board: Board, data: UserData, again: bool = False) -> ClipLibrary:
    _, earlier = board.memory.get("video.library", (None, None))
    if again:
        board.forget("video.library")
    return board.cached("video.library", data, lambda: ClipLibrary(data, earlier))


def _receive(board: Board, data: UserData | None, files: Sequence[StoredFile]) -> UserData | None:
    """New files join the visitor's clips. Returns the data set that is then on show."""
    target = data or next(reversed(board.workspace.held("video")), None) or _new_data(board, files)
    library = _library(board, target) if data else ClipLibrary(target)
    taken = [file for file in files if is_video(file) and from_stored(file)]
    library.set_apart(taken)
    opened: SavedModels | None = None
    for file in (file for file in files if not is_video(file)):
        try:
            library.check_models(library.models_in(file))
        except InputError as problem:
            board.notice(_skipped([Skipped(file.name, str(problem))]))
        else:
            opened = library.models_in(file)
            if opened.cutting and not library.data.files:
                library = ClipLibrary(
                    replace(target, options={"cutting": opened.cutting.describe()}), library
                )
            library = ClipLibrary(library.with_files([file]), library)
    if not taken and not opened:
        if all(map(is_video, files)):
            board.notice("The upload holds only hidden and system files. Choose some videos.")
        return data
    board.workspace.put(library.with_files(taken))
    board.undoable(f"Added {counted(len(files), 'file')} to your clips", offered=False)
    board.set("clips", target.id)
    data = _DATA.select(board)
    board.memory["video.library"] = (None, library)
    if opened:
        adopt(board, opened.settings)
        arrange(board, opened.arrangement)
        if len(opened.clips) < FEWEST_ITEMS:
            board.set("among", opened.among_demo)
    return data


def _new_data(board: Board, files: Sequence[StoredFile]) -> UserData:
    """Any file of a collection that is gone brings back its identity, and so its settings."""
    marks = set(marks_of(files))
    for gone in reversed(board.workspace.gone.values()):
        if gone.page == "video" and marks.intersection(gone.marks):
            return returning(gone)
    return empty(id_of("video", files))


def _decoded(board: Board, library: ClipLibrary) -> ClipLibrary:
    """If decoding is stopped or fails, the page goes on with the videos that were read."""
    data, before, known = library.data, library.clip_set, library.from_project
    if board.pressed("read:rest"):
        board.forget("video.halted")
    if not board.is_cached("video.halted", data):
        read = decode_automatically if library.cutting_is_due else decode
        work = partial(read, library.videos, library.cutting, library.removed)
        try:
            chosen = compute(board, "video.decoding", data, "Reading your videos", work, heavy=True)
        except Pending:
            if not library.from_project:
                raise
            return library
        except JobFailed as failure:
            board.notice(f"{failure} A button at the top of the controls reads the rest.")
            board.cached("video.halted", data, lambda: None)
        else:
            if chosen:
                board.workspace.put(data := library.cut_automatically(chosen))
                board.unset("cut", "seconds", "count")
        board.forget("video.decoding")
        library = _library(board, data, again=True)
        for file in library.videos:
            file.measure()
        if not known:
            _select_newcomer(board, before.clips, library.clip_set.clips)
        skipped = [each for each in library.clip_set.skipped if each not in before.skipped]
        if library.was_cut_automatically:  # nobody asked for the pieces, so only the Clips tab lists them
            pieces = tuple({f"{clip.source} @ " for clip in library.clip_set.clips})
            skipped = [each for each in skipped if not each.name.startswith(pieces)]
        if skipped and not known:
            added = max(0, len(library.clip_set.clips) - len(before.clips))
            board.notice(f"Added {counted(added, 'clip')}. {_skipped(skipped)}")
    if library.unread:
        board.button("read:rest", f"Read {counted(library.unread, 'more video')}", primary=True)
    return library


def _select_newcomer(board: Board, before: Sequence[Clip], clips: Sequence[Clip]) -> None:
    """Among a few clips, the one that was just added is the one to look at."""
    keys = {clip.key for clip in before}
    if len(clips) < FEWEST_ITEMS and (new := [clip for clip in clips if clip.key not in keys]):
        board.unset("item")
        if new[0] is not clips[0]:
            board.set("item", new[0].name)


def _cut_controls(board: Board, library: ClipLibrary) -> None:
    """A new way of cutting acts at once. Its sliders wait for a button, as each cut decodes the files."""
    cards = board.events("cut")
    if cards:
        board.set("cut", cards[-1].key)
    undone = library.was_cut_automatically and board.button("cut:undo", KEEP_WHOLE)
    if undone:
        board.set("cut", "whole")
    cutting = library.cutting
    with board.group("Cut files into clips", folded=cutting.mode == "whole" or library.was_cut_automatically):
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
    if cutting.describe() != library.cutting.describe():
        if cards or undone or board.changed("cut") or board.pressed("cut:again"):
            replace_clips(board, library.data, library.cut(cutting), "Changed how the files are cut")
        board.button("cut:again", "Cut the files this way", primary=True)


def _guess_controls(board: Board, library: ClipLibrary) -> None:
    """A control for each guess that was made or overruled. A change decodes the files again."""
    cutting = library.cutting
    shown = library.clip_set.guesses | cutting.describe().keys()

    def at_rate(text: str) -> Cutting:
        return replace(library.cutting, frame_rate=read_number(text, "The frame rate"))

    with board.group("How the files were read", folded=True):
        if "frame_rate" in shown:
            tip = "Stacks and numbered images do not say how fast they run."
            rate = f"{cutting.frame_rate:.12g}"
            cutting = board.text("frame_rate", "Frames a second", rate, parse=at_rate, help=tip)
        if "trim_start" in shown:
            trim = board.toggle("trim_start", "Leave out a still start", cutting.trim_start)
            cutting = replace(cutting, trim_start=trim)
        if "skip_photos" in shown:
            tip = "Numbered images that are unlike their neighbours are not taken as frames."
            skip = board.toggle("skip_photos", "Skip photos", cutting.skip_photos, help=tip)
            cutting = replace(cutting, skip_photos=skip)
    if cutting != library.cutting and any(map(board.changed, GUESSES)):
        replace_clips(board, library.data, library.cut(cutting), "Changed how the files are read")


def _skipped(skipped: Sequence[Skipped]) -> str:
    named = " ".join(f"Skipped {name}: {reason}" for name, reason in skipped[:_MOST_NAMED])
    more = len(skipped) - _MOST_NAMED
    return named + (f" {more:,} more are listed under Clips." if more > 0 else "")
