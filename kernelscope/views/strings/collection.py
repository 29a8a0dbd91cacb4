"""A collection: its texts embedded and clustered by the n-gram kernel."""

from functools import partial

from kernels import Normalized
from kernelscope.board import Board
from kernelscope.board.work import compute
from kernelscope.errors import InputError
from kernelscope.models.snippets.collections import texts_snippet
from kernelscope.models.texts import text_space
from kernelscope.readers.reading import Reading
from kernelscope.readers.texts import Texts
from kernelscope.views.shared.embedding import embedding_page
from kernelscope.views.shared.standard import advice_for
from kernelscope.views.strings.kernel import choose_kernel, choose_unit
from kernelscope.views.strings.source import texts_code


def show_collection(board: Board, texts: Texts, reading: Reading | None) -> None:
    kernel, normalized = choose_kernel(board)
    used = Normalized(kernel) if normalized else kernel
    work = partial(text_space, texts, used)
    try:
        compared = compute(board, "strings.space", (texts, used), "Comparing texts", work)
    except InputError as problem:  # the texts stay on show, beside the slider that mends it
        board.prose("nothing", "Nothing to embed", [str(problem)], size=(12, 4))
    else:
        code = texts_code(board, texts)
        board.offer_python(lambda: texts_snippet(used, code(), texts, bool(compared.skipped)))
        board.name_kernel(used)
        embedding_page(
            board,
            "strings",
            compared.items,
            compared.space,
            compared.settings,
            advice=advice_for(kernel),
            notes=compared.notes,
            skipped=compared.skipped,
            reading=reading,
            method="tsne",
        )
    choose_unit(board)
