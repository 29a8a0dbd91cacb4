"""The page: from the chosen clips and settings to one of its tabs."""

from collections.abc import Sequence

from kernels import FeatureSpace, MartinKernel
from kernelscope.board import Board, Fact
from kernelscope.datasets.video.demo import PAIRS, demo_clips
from kernelscope.results import FEWEST_ITEMS, Items, neighbour_accuracy
from kernelscope.video import saved
from kernelscope.video.clip import Clip
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.library import ClipLibrary
from kernelscope.video.settings import Settings
from kernelscope.views.shared import embedding as shared
from kernelscope.views.shared.embedding.view import EmbeddingView, Query
from kernelscope.views.shared.standard import Advice, advice_for
from kernelscope.views.video import clip_list, score_map
from kernelscope.views.video.model import model_panels
from kernelscope.views.video.settings import choose_settings
from kernelscope.views.video.timeline import film_times, timeline_panel
from kernelscope.views.video.uploads import own_library, shows_own, take_query

TABS = {"map": "Embedding", "model": "Model", "kernel": "Kernel", "scores": "Scores", "clips": "Clips"}

_SUMMARY = "A small dynamical system is fitted to each clip, and a kernel compares the systems."
_LABELS = "Put each class of clips in its own folder, and add the folder that holds them."


def view(board: Board) -> None:
    board.heading("Video", _SUMMARY)
    library = own_library(board)
    own = shows_own(board, library)
    take_query(board, library)
    if not own:
        board.heading("Video", f"{len(PAIRS)} synthetic clips: six motions, each in six looks. {_SUMMARY}")
    collection = library.collection if own else demo_clips(board.progress)
    tab = board.tabs("view", TABS)
    if not collection.clips:
        clip_list.skipped_panel(board, collection, (12, 12))
        board.remark(f"No clip could be used. An embedding needs at least {FEWEST_ITEMS}.")
        board.button("remove:all", "Clear the list")
        return

    score_map.follow_click(board)
    settings = choose_settings(board, library.saved_fits if own else (), compact=own or tab != "map")
    study, notes = _study(board, collection, settings, sampled=tab == "kernel")
    asked = study.query = _query(board, library, collection, settings, notes) if tab == "map" else None
    if tab == "clips":
        clip_list.list_panels(study, collection)
        if own:
            clip_list.remove_buttons(study, library)
    elif tab == "model":
        model_panels(study, collection, settings)
    elif len(collection.clips) < FEWEST_ITEMS and not study.query:
        can_cut = bool(library.sources) and library.cutting.mode == "whole"
        shared.too_few_panels(study, rows=9 if can_cut else 12)
        if can_cut:
            clip_list.cut_cards(board, (12, 3))
    elif tab == "map":
        _map(study, settings, () if own else _demo_facts(study.analysis.space))
    elif tab == "kernel":
        shared.kernel_panels(study, _advice(settings))
    else:
        shared.score_panels(study, (6, 12) if study.analysis.scores else (12, 12), _LABELS)
        if study.analysis.scores:
            score_map.score_map_panel(board, collection, settings, (6, 12))
    if asked and not study.query:  # a click has selected a clip in its place
        library.query = None

    with board.group("Export", folded=True):
        cutting = {"cutting": library.cutting.describe()} if own else {"clips": "synthetic demo"}
        shared.export_buttons(study, settings.describe() | cutting, collection.skipped)
        again = "The fitted systems. Add this file later to go on without the videos."
        board.download(
            "export:models", "Models", "models.npz", lambda: saved.dumps(collection, settings), help=again
        )
    shared.note_remarks(study, notes)


def _study(
    board: Board, collection: ClipSet, settings: Settings, sampled: bool
) -> tuple[EmbeddingView, list[str]]:
    clips = collection.clips
    data = (collection, collection.version)

    def compare() -> tuple[FeatureSpace, list[str]]:
        gram, distances, notes = collection.compare(settings, board.progress)
        return FeatureSpace(gram, distances), notes

    space, notes = board.cached("video.space", (data, settings), compare)
    items, times = board.cached("video.items", data, lambda: (_items(clips), film_times(clips)))
    study = shared.open_embedding(board, "video", items, space, times=times, sampled=sampled)
    study.player = lambda item: clips[item].preview
    if settings.mean == 1:
        notes = ["Only the mean counts here, so the kernel and λ change nothing."]
    return study, [*collection.notes, *notes]


def _items(clips: Sequence[Clip]) -> Items:
    names, labels, thumbnails = zip(*((clip.name, clip.label, clip.thumbnail) for clip in clips), strict=True)
    return Items(names, labels, thumbnails, noun="clip")


def _query(
    board: Board, library: ClipLibrary, collection: ClipSet, settings: Settings, notes: list[str]
) -> Query | None:
    if not (clip := library.query):
        return None
    values, distances, _ = collection.query(clip, settings)
    notes.insert(0, f"Showing the clips most like {clip.name}. Click any clip to go back.")
    picture = (clip.preview, "video/mp4") if clip.preview else (clip.thumbnail, "image/jpeg")
    return Query(clip.name, picture, values[0], distances[0])


def _map(study: EmbeddingView, settings: Settings, facts: Sequence[Fact]) -> None:
    study.follow("timeline")
    shared.map_panels(study, _advice(settings), rows=12 if study.times is None else 9, facts=facts)
    if study.times is not None:
        timeline_panel(study, study.times, (8, 3))


def _advice(settings: Settings) -> Advice:
    if settings.mean == 1:
        return Advice("Lower the share of the mean.", "Lower the share of the mean.")
    if isinstance(settings.kernel, MartinKernel):
        return Advice("Raise n.", "Lower n, or go by the neighbours: they use Martin's distance.")
    return advice_for(settings.kernel)


def _demo_facts(space: FeatureSpace) -> list[Fact]:
    """The demo has two sets of labels, which show what a kernel goes by."""
    return [
        Fact(
            f"same_{name}",
            f"same {name}",
            f"{neighbour_accuracy(space, labels):.0%}",
            tip=f"The share of clips whose nearest neighbour has the same {name}.",
        )
        for name, labels in zip(("motion", "look"), zip(*PAIRS, strict=True), strict=True)
    ]
