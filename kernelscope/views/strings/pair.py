"""Two texts with what they share, among the Gram matrix of a few."""

from collections import Counter
from collections.abc import Collection
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from kernels import NGramKernel, Normalized, Spectrum
from kernels.core.arrays import Array
from kernels.core.kernel import normalize
from kernelscope.board import Board, Fact, Span, number
from kernelscope.board.work import compute
from kernelscope.formatting import cut_end
from kernelscope.models.snippets.collections import some_texts_snippet
from kernelscope.models.texts import sample
from kernelscope.readers.texts import Texts
from kernelscope.results.gram import SAMPLES
from kernelscope.views.shared.standard import (
    advice_for,
    gram_panel,
    redraw_button,
    samples_panel,
    spectrum_panel,
)
from kernelscope.views.strings.kernel import choose_kernel, choose_unit
from kernelscope.views.strings.source import texts_code

MOST_SHOWN = 100
_MOST_ROWS = 100
_CHARACTERS_SHOWN = 500_000  # of all the texts in the Gram matrix, beside the pair
_PREVIEW, _MOST_MARKED = 26, 20_000  # characters


class _Pair(NamedTuple):
    """Two texts: their indices among all, and their own Gram matrix."""

    indices: tuple[int, int]
    gram: Array


def show_pair(board: Board, texts: Texts) -> None:
    kernel, normalized = choose_kernel(board)
    seed = redraw_button(board)
    choose_unit(board)
    some = board.cached("strings.some", texts, lambda: sample(texts, MOST_SHOWN, _CHARACTERS_SHOWN))
    pair = _choose_pair(board, len(texts), some)
    shown = sorted({*some, *pair})
    if len(shown) < len(texts):
        board.remark(f"This tab shows the pair and a random {len(some)} of the {len(texts):,} texts.")

    work = partial(kernel, [texts.texts[i] for i in shown])
    gram = compute(board, "strings.gram", (texts, kernel, shown), "Counting n-grams", work)
    used = Normalized(kernel) if normalized else kernel
    code = texts_code(board, texts)
    board.offer_python(lambda: some_texts_snippet(used, code(), shown, len(texts)))
    board.name_kernel(used)
    rows = [shown.index(i) for i in pair]
    _list_panel(board, texts, shown, pair, normalize(gram)[rows[0]])
    _shared_panels(board, kernel, texts, _Pair(pair, gram[np.ix_(rows, rows)]))
    gram = normalize(gram) if normalized else gram
    names = [texts.names[i] for i in shown]
    numbered = names == [f"text {i + 1}" for i in range(len(names))]
    gram_panel(
        board,
        gram,
        axis="text" if len(shown) == len(texts) else "place in the list",
        names=None if numbered else names,
        advice=advice_for(kernel),
        size=(4, 6),
        caption="Click a cell to compare those two texts.",
        click=True,
    )
    spectrum = Spectrum(gram)
    spectrum_panel(board, spectrum, tail=False, proven=True, size=(4, 6))
    samples_panel(board, spectrum.samples(SAMPLES, seed), axis="text", names=names, size=(4, 6))


def _choose_pair(board: Board, count: int, some: list[int]) -> tuple[int, int]:
    for event in board.events("list"):
        board.set("second", event.key)
    with board.group("The two texts shown", folded=True):
        first = board.integer("first", "First text", 1, 1, count) - 1
        second = board.integer("second", "Second text", 2, 1, count) - 1
    for event in board.events("gram")[-1:]:
        shown = sorted({*some, first, second})
        for key, at in (("first", event.y), ("second", event.x)):
            board.set(key, shown[min(max(round(at), 1), len(shown)) - 1] + 1)
        board.restart()
    return first, second


def _list_panel(board: Board, texts: Texts, shown: list[int], pair: tuple[int, int], cosines: Array) -> None:
    keys = [str(i + 1) for i in shown]
    starts = [texts.texts[i] if texts.names[i] == f"text {i + 1}" else texts.names[i] for i in shown]
    rows = [
        [key, cut_end(start, _PREVIEW), f"{cosine:.2f}"]
        for key, start, cosine in zip(keys, starts, cosines, strict=True)
    ]
    first, second = (str(i + 1) for i in pair)
    header, caption = ["", "Text", f"Like {first}"], f"Click one to compare it with text {first}."
    board.table("list", "The texts", header, rows, keys=keys, selected=second, size=(4, 6), caption=caption)


def _shared_panels(board: Board, kernel: NGramKernel, texts: Texts, pair: _Pair) -> None:
    def count() -> list[Counter[str]]:
        return [kernel.counts(texts.texts[i]) for i in pair.indices]

    left, right = board.cached("strings.counts", (texts, kernel, pair.indices), count)
    shared = sorted((g for g in left if g in right), key=lambda g: -left[g] * right[g])
    for event in board.events("shared"):
        board.set("ngram", "" if board.get("ngram") == event.key else event.key)
    picked = board.get("ngram") if board.get("ngram") in shared else ""
    paragraphs = [
        part
        for i in pair.indices
        for part in (
            Span(_title(texts, i), "muted"),
            _marked(kernel, cut_end(texts.texts[i], _MOST_MARKED), set(shared), picked),
        )
    ]
    first, second = (str(i + 1) for i in pair.indices)
    short = [key for key, counts in {first: left, second: right}.items() if not counts]
    caption = f"Every run of {kernel.n} that occurs in both is marked."
    if any(len(texts.texts[i]) > _MOST_MARKED for i in pair.indices):
        caption = f"The first {_MOST_MARKED:,} characters are shown; all are counted."
    if len(texts) == 1:
        caption = "There is one text, so it is compared with itself. Add another line."
    if short:
        caption = f"Text {' and text '.join(short)} {'are' if short[1:] else 'is'} shorter than n. Lower n."
    facts = [
        Fact("k", "k", number(pair.gram[0, 1]), tip="The sum of the last column of the table."),
        Fact(
            "cosine",
            "normalised",
            number(normalize(pair.gram)[0, 1]),
            tip="1 for texts with the same n-grams.",
        ),
    ]
    board.prose("pair", f"Texts {first} and {second}", paragraphs, size=(5, 6), caption=caption, facts=facts)
    listed = shared[:_MOST_ROWS]
    board.table(
        "shared",
        f"{kernel.n}-grams",
        ["Run", f"In {first}", f"In {second}", "Product"],
        [
            [Span(g.replace(" ", "␣"), "strong"), *map(number, (left[g], right[g], left[g] * right[g]))]
            for g in listed
        ],
        keys=listed,
        selected=picked,
        size=(3, 6),
        caption=_table_caption(len(shared)),
        facts=[Fact("shared", "shared", number(len(shared)))],
    )


def _title(texts: Texts, index: int) -> str:
    """Such as "Text 3 · sonnet.txt · Shakespeare"."""
    name = texts.names[index].removeprefix(f"text {index + 1}")
    return " · ".join(cut_end(part, 60) for part in (f"Text {index + 1}", name, texts.labels[index]) if part)


def _table_caption(count: int) -> str:
    if count > _MOST_ROWS:
        return f"The {_MOST_ROWS} that add most."
    return "Click one to find it in the texts." if count else "There is none. Lower n."


def _marked(kernel: NGramKernel, text: str, shared: Collection[str], picked: str) -> list[Span]:
    """The text in runs: plain, inside a shared n-gram, or inside the picked one."""
    levels = np.zeros(len(text), dtype=int)
    for gram, (start, end) in kernel.occurrences(text):
        if gram in shared:
            levels[start:end] = levels[start:end].clip(min=1 + (gram == picked))
    runs = groupby(zip(text, levels.tolist(), strict=True), key=lambda entry: entry[1])
    pieces = [("".join(letter for letter, _ in run), level) for level, run in runs]
    return [Span(piece, "mark", f"@{level - 1}") if level else Span(piece) for piece, level in pieces]
