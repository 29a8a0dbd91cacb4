"""The visitor's own Gram or distance matrix: its spectrum, its verdict and its embedding."""

from collections.abc import Mapping
from functools import cache, partial

from kernelscope.board import Board, Fact, Size, Span
from kernelscope.board.data import PageData
from kernelscope.board.work import compute
from kernelscope.datasets.matrices import cities_csv
from kernelscope.figures.standard import spectrum_figure
from kernelscope.models.matrices import Examined, examine
from kernelscope.readers.matrices import MATRIX, Pairwise
from kernelscope.readers.reading import Reading
from kernelscope.readers.sources import from_uploads
from kernelscope.results import FEWEST_ITEMS
from kernelscope.views.shared.embedding import open_embedding, panels
from kernelscope.views.shared.importer import Importer, Unreadable
from kernelscope.views.shared.standard import Advice

_EXAMPLE = "cities"
_PARTS = {"verdict": "Verdict", "map": "Neighbours", "scores": "Scores"}
_ADVICE = Advice("Compute it with a shorter length scale.", "Compute it with a longer length scale.")
_MOST_IN_PAGE = 500  # a larger matrix is examined by a job


def _identify(settings: Mapping[str, str]) -> str:
    return settings.get("data", _EXAMPLE) if settings.get("view") == "own" else _EXAMPLE


_DATA = PageData("mercer", ("data",), _identify, shared=("view", "show"))
_IMPORTER = Importer(_DATA, "matrix", "Your matrix: CSV or npy", MATRIX)


def receive_matrix(board: Board) -> None:
    """Take in files, whichever tab is open by the time that they arrive."""
    _IMPORTER.receive_for_tab(board, "own")


def own(board: Board) -> None:
    board.heading(
        "Mercer's theorem", "Add your own similarities or distances, and see if a kernel gives them."
    )
    try:
        matrix, reading = _choose_matrix(board)
    except Unreadable:
        return
    work, heavy = partial(examine, matrix), len(matrix) > _MOST_IN_PAGE
    found = compute(board, "mercer.examined", matrix, "Finding the eigenvalues", work, heavy=heavy)
    items, space, settings, notes, _ = found.compared
    board.name_kernel(f"A given matrix of {len(items):,} items")
    part = board.choice("show", "Show", _PARTS, style="buttons") if len(items) >= FEWEST_ITEMS else ""
    embedding = open_embedding(board, "mercer", items, space, method="pca")
    if not part:
        _verdict_panel(board, found, (5, 6))
        _spectrum_panel(board, found, (7, 6))
        panels.too_few_panels(embedding, 6)
    elif part == "verdict":
        _verdict_panel(board, found, (5, 4))
        panels.embedding_panel(embedding, (7, 12))
        _spectrum_panel(board, found, (5, 8))
    elif part == "map":
        panels.map_panels(embedding, _ADVICE)
    else:
        panels.score_panels(embedding, (6, 12), "Add them as a column, or as a second file with the matrix.")
        panels.embedding_panel(embedding, (6, 12))
    with board.group("Export", folded=True):
        panels.export_buttons(embedding, settings, reading.skipped, [*reading.notes, *notes])
    panels.note_remarks(embedding)


def _choose_matrix(board: Board) -> tuple[Pairwise, Reading]:
    _IMPORTER.offer(board)
    held = _DATA.titles(board)
    name = board.choice("data", "Matrix", {_EXAMPLE: "Cities"} | held) if held else _EXAMPLE
    if name != _EXAMPLE:
        matrix, imported = _IMPORTER.open(board, board.workspace.data[name])
        return matrix, imported.reading
    board.remark("An example: kilometres between 16 cities, over the curved Earth.")
    board.download("template", "These as CSV", "cities.csv", cities_csv, help="One of the layouts to upload.")
    return _example(), Reading()


@cache
def _example() -> Pairwise:
    return MATRIX(from_uploads([("cities.csv", cities_csv())]), Reading())


def _verdict_panel(board: Board, found: Examined, size: Size) -> None:
    reason, *consequences = found.compared.notes
    facts = [Fact("psd", "", found.verdict, "bad" if found.verdict == "not PSD" else "good")]
    paragraphs = [Span(reason), *(Span(note, "muted") for note in consequences)]
    board.prose("verdict", "Verdict", paragraphs, size=size, facts=facts)


def _spectrum_panel(board: Board, found: Examined, size: Size) -> None:
    tip = "About how many features carry the matrix."
    facts = [Fact("effective_rank", "effective rank", f"{found.spectrum.effective_rank:.1f}", tip=tip)]
    caption = "A kernel has no negative eigenvalue."
    board.figure(
        "spectrum", "Spectrum", spectrum_figure(found.spectrum), size=size, caption=caption, facts=facts
    )
