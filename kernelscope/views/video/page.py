"""The page: from the chosen clips and settings to one of its tabs."""

from collections.abc import Sequence
from functools import partial

from kernels import FeatureSpace, MartinKernel
from kernelscope.board import Board, Fact
from kernelscope.board.work import compute
from kernelscope.datasets.video.demo import PAIRS, demo_clips, demo_for
from kernelscope.figures.video import timeline_figure
from kernelscope.formatting import counted
from kernelscope.models.snippets.clips import clips_snippet
from kernelscope.results import FEWEST_ITEMS, Items, neighbour_accuracy
from kernelscope.video import saved
from kernelscope.video.clip import Clip, film_times
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.cutting import Cutting
from kernelscope.video.library import ClipLibrary, as_bytes, compare_clips, write_fitted
from kernelscope.video.settings import Settings
from kernelscope.views.shared import embedding as shared
from kernelscope.views.shared.embedding.view import EmbeddingView, Query
from kernelscope.views.shared.standard import Advice, advice_for
from kernelscope.views.video import clip_list, few, score_map
from kernelscope.views.video.model import model_panels
from kernelscope.views.video.settings import choose_settings
from kernelscope.views.video.uploads import asked_clip, end_query, own_library

TABS = {"map": "Embedding", "model": "Model", "kernel": "Kernel", "scores": "Scores", "clips": "Clips"}

_FITTED_IN_PAGE = 60  # more clips are fitted by a job
_SUMMARY = "A small dynamical system is fitted to each clip, and a kernel compares the systems."
_DEMO = "synthetic demo"
_LABELS = "Put each class of clips in its own folder, and add the folder that holds them."


def view(board: Board) -> None:
    board.heading("Video", _SUMMARY)
    library = own_library(board)
    if library is None:
        board.heading("Video", f"{len(PAIRS)} synthetic clips: six motions, each in six looks. {_SUMMARY}")
    own = library.clip_set if library else demo_clips(board.progress)
    clip_set = few.clips_on_show(board, library) if library else own
    among = clip_set is not own
    if library:
        board.heading("Video", few.account(library, among) or _SUMMARY)
    tab = board.tabs("view", TABS)
    if not clip_set.clips:
        clip_list.skipped_panel(board, clip_set, (12, 12))
        board.remark(f"There is no clip to show. An embedding needs at least {FEWEST_ITEMS}.")
        board.button("remove:all", "Clear the list")
        return

    score_map.follow_click(board)
    settings = choose_settings(board, library.saved_fits if library else (), bool(library) or tab != "map")
    if library:
        _offer_models(board, library, settings)
    else:
        own = clip_set = board.cached("video.demo", settings.fits, lambda: demo_for(settings, board.progress))
    if among and tab == "clips" and board.get("item") not in {clip.name for clip in own.clips}:
        board.unset("item")  # the list has only the visitor's own
    in_page, yours = among or not library, len(own.clips) if among else 0
    embedding, fit_notes = _embed(board, clip_set, settings, in_page, yours, sampled=tab == "kernel")
    board.offer_python(lambda: clips_snippet(settings, clip_set, library))
    board.name_kernel(settings.summary)
    notes = library.notes if library else []
    cutting = library.cutting if library else Cutting()
    asked = embedding.query = _query(board, clip_set, settings, cutting) if tab == "map" else None
    if tab == "clips":
        clip_list.list_panels(embedding, own)
        if library and not library.from_project:
            clip_list.remove_buttons(embedding, library)
    elif tab == "model":
        model_panels(embedding, clip_set, settings)
    elif len(clip_set.clips) < FEWEST_ITEMS and not embedding.query:
        can_cut = bool(library and library.videos and library.cutting.mode == "whole")
        shared.too_few_panels(embedding, rows=9 if can_cut else 12)
        if can_cut:
            clip_list.cut_cards(board, (12, 3))
    elif tab == "map":
        _map(
            embedding, settings, few.cut_facts(library) if library else _demo_facts(embedding.analysis.space)
        )
    elif tab == "kernel":
        shared.kernel_panels(embedding, _advice(settings))
    else:
        shared.score_panels(embedding, (6, 12) if embedding.analysis.scores else (12, 12), _LABELS)
        if embedding.analysis.scores:
            space = embedding.analysis.space
            score_map.score_map_panel(board, clip_set, settings, space, (6, 12), own=not in_page)
    if asked and embedding.query:
        board.remark(f"Showing the clips most like {asked.name}. Click any clip to go back.")
    elif asked:  # a click has selected a clip in its place
        end_query(board)
    _exports(embedding, library, own, settings, [*notes, *fit_notes])
    if settings.mean == 1:  # then the note is no diagnostic: it says why the sliders do nothing
        notes, fit_notes = [*notes, *fit_notes], []
    shared.note_remarks(embedding, notes, fit_notes)


def _embed(
    board: Board, clip_set: ClipSet, settings: Settings, in_page: bool, yours: int, sampled: bool
) -> tuple[EmbeddingView, list[str]]:
    clips = clip_set.clips
    many_to_fit = len(clips) > _FITTED_IN_PAGE and not clip_set.is_fitted(settings)
    space, notes, systems = compute(
        board,
        "video.space",
        (clip_set, settings),
        f"Comparing {counted(len(clips), 'clip')}",
        partial(compare_clips, clip_set, settings),
        heavy=False if in_page else many_to_fit or None,  # the demo's clips are here, and quick to fit
    )
    clip_set.adopt(settings, systems)
    items, times = board.cached(
        "video.items", clip_set, lambda: (_items(clips, yours), None if yours else film_times(clips))
    )
    style = (board.settings.get("preset"), settings.observations, type(settings.kernel))
    embedding = shared.open_embedding(board, "video", items, space, times=times, sampled=sampled, style=style)
    embedding.player = lambda item: clips[item].preview
    return embedding, notes


def _offer_models(board: Board, library: ClipLibrary, settings: Settings) -> None:
    """A saved project holds the systems that were last on show."""
    if board.run.rehearsal:
        return
    board.workspace.models.pop(library.data.id, None)
    if any(clip.has_video for clip in library.clip_set.clips):
        board.workspace.models[library.data.id] = partial(write_fitted, settings=settings)


def _exports(
    embedding: EmbeddingView,
    library: ClipLibrary | None,
    clip_set: ClipSet,
    settings: Settings,
    notes: list[str],
) -> None:
    """The models are those of `clip_set` alone, without any demo clips that it stands among."""
    models = saved.SavedModels(clip_set.clips, settings, embedding.arrangement, skipped=clip_set.skipped)
    origin: dict[str, object] = {"clips": _DEMO}
    if library:
        among = bool(embedding.items.yours)
        models = models._replace(cutting=library.cutting, notes=library.notes, among_demo=among)
        origin = {"cutting": library.cutting.describe()} | ({"among": _DEMO} if among else {})
    with embedding.board.group("Export", folded=True):
        shared.export_buttons(embedding, settings.describe() | origin, clip_set.skipped, notes)
        again = "The fitted systems. Add this file later to go on without the videos."
        embedding.board.download(
            "export:models", "Models", "models.npz", partial(as_bytes, models), help=again
        )


def _items(clips: Sequence[Clip], yours: int) -> Items:
    names, labels, thumbnails = zip(*((clip.name, clip.label, clip.thumbnail) for clip in clips), strict=True)
    return Items(names, labels, thumbnails, noun="clip", yours=yours)


def _query(board: Board, clip_set: ClipSet, settings: Settings, cutting: Cutting) -> Query | None:
    if not (clip := asked_clip(board, cutting)):
        return None
    values, distances, _ = clip_set.query(clip, settings)
    picture = (clip.preview, "video/mp4") if clip.preview else (clip.thumbnail, "image/jpeg")
    return Query(clip.name, picture, values[0], distances[0])


def _map(embedding: EmbeddingView, settings: Settings, facts: Sequence[Fact]) -> None:
    embedding.follow("timeline")
    shared.map_panels(embedding, _advice(settings), rows=12 if embedding.times is None else 9, facts=facts)
    if embedding.times is not None:
        drawing = timeline_figure(
            embedding.times,
            embedding.analysis,
            embedding.items.names,
            embedding.colouring,
            embedding.chosen,
            embedding.neighbours,
        )
        embedding.board.figure("timeline", "Timeline", drawing, click=True, size=(8, 3))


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
