"""Strings: the n-gram kernel on the visitor's texts, with what two of them share."""

from collections.abc import Collection
from itertools import groupby

import numpy as np

from kernels import NGramKernel, Spectrum
from kernels.core.arrays import Array
from kernels.core.kernel import normalize
from kernelscope.board import Board, Fact, Span, kernel_sliders, number
from kernelscope.errors import InputError
from kernelscope.formatting import cut_end
from kernelscope.results.gram import SAMPLES
from kernelscope.views.shared.standard import (
    advice_for,
    gram_panel,
    redraw_button,
    samples_panel,
    spectrum_panel,
)
from kernelscope.views.strings.source import choose_texts

_DEFAULT = NGramKernel(n=3, unit="letters", ignore_case=True)
_MOST_ROWS = 100
_PREVIEW = 26  # characters


def view(board: Board) -> None:
    """The Strings page."""
    board.heading("Strings", NGramKernel.summary, NGramKernel.formula)
    texts = choose_texts(board)
    kernel = kernel_sliders(board, "kernel", _DEFAULT, only=["n"])
    if not isinstance(kernel, NGramKernel):
        raise InputError(f"This page takes an NGramKernel, got {type(kernel).__name__}.")
    normalized = board.toggle("normalize", "Normalise, so that k(s, s) = 1", True)
    seed = redraw_button(board)
    with board.group("What counts as a letter", folded=True):
        kernel_sliders(board, "kernel", _DEFAULT, only=["unit", "ignore_case"])
    pair = _pair(board, len(texts))

    gram = kernel(texts)
    _list_panel(board, texts, pair, normalize(gram)[pair[0]])
    _shared_panels(board, kernel, texts, pair, gram)
    shown = normalize(gram) if normalized else gram
    names = [f"text {i + 1}" for i in range(len(texts))]
    caption = "Click a cell to compare those two texts."
    gram_panel(board, shown, axis="text", advice=advice_for(kernel), size=(4, 6), caption=caption, click=True)
    spectrum = Spectrum(shown)
    spectrum_panel(board, spectrum, size=(4, 6))
    samples_panel(board, spectrum.samples(SAMPLES, seed), axis="text", names=names, size=(4, 6))


def _pair(board: Board, count: int) -> tuple[int, int]:
    for event in board.events("gram"):
        for key, at in (("first", event.y), ("second", event.x)):
            board.set(key, min(max(round(at), 1), count))
    for event in board.events("list"):
        board.set("second", event.key)
    with board.group("The two texts shown", folded=True):
        first = board.integer("first", "First text", 1, 1, count)
        second = board.integer("second", "Second text", 2, 1, count)
    return first - 1, second - 1


def _list_panel(board: Board, texts: list[str], pair: tuple[int, int], cosines: Array) -> None:
    keys = [str(i + 1) for i in range(len(texts))]
    starts = [cut_end(text, _PREVIEW) for text in texts]
    rows = [[key, start, f"{cosine:.2f}"] for key, start, cosine in zip(keys, starts, cosines, strict=True)]
    header = ["", "Text", f"Like {keys[pair[0]]}"]
    caption = f"Click one to compare it with text {keys[pair[0]]}."
    board.table(
        "list", "The texts", header, rows, keys=keys, selected=keys[pair[1]], size=(4, 6), caption=caption
    )


def _shared_panels(
    board: Board, kernel: NGramKernel, texts: list[str], pair: tuple[int, int], gram: Array
) -> None:
    left, right = (kernel.counts(texts[i]) for i in pair)
    shared = sorted((g for g in left if g in right), key=lambda g: -left[g] * right[g])
    for event in board.events("shared"):
        board.set("ngram", "" if board.get("ngram") == event.key else event.key)
    picked = board.get("ngram") if board.get("ngram") in shared else ""
    paragraphs = [
        part
        for i in pair
        for part in (Span(f"Text {i + 1}", "muted"), _marked(kernel, texts[i], set(shared), picked))
    ]
    short = [str(i + 1) for i in dict.fromkeys(pair) if not gram[i, i]]
    caption = f"Every run of {kernel.n} that occurs in both is marked."
    if len(texts) == 1:
        caption = "There is one text, so it is compared with itself. Add another line."
    if short:
        caption = f"Text {' and text '.join(short)} {'are' if short[1:] else 'is'} shorter than n. Lower n."
    facts = [
        Fact("k", "k", number(gram[pair]), tip="The sum of the last column of the table."),
        Fact("cosine", "normalised", number(normalize(gram)[pair]), tip="1 for texts with the same n-grams."),
    ]
    board.prose(
        "pair",
        f"Texts {pair[0] + 1} and {pair[1] + 1}",
        paragraphs,
        size=(5, 6),
        caption=caption,
        facts=facts,
    )
    listed = shared[:_MOST_ROWS]
    board.table(
        "shared",
        f"{kernel.n}-grams",
        ["Run", f"In {pair[0] + 1}", f"In {pair[1] + 1}", "Product"],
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
