"""The n-gram kernel, as a trace kernel."""

from collections import Counter

import numpy as np

from kernels import NGramKernel, Snapshot, TraceKernel
from kernelscope.exhibits.theorem.known_kernels.case import Case, CaseParameter, Known, Recipe

_LONGEST = 4
_TEXT = "aaaaaaaaababababaabbaabbabbbabbbbbbbbb"
_TEXTS = [_TEXT[start : start + 12] for start in range(len(_TEXT) - 11)]


def _ngram(n: int) -> Recipe:
    lengths = range(_LONGEST + 1)
    counts = [
        Counter(text[i : i + size] for size in lengths[1:] for i in range(len(text) - size + 1))
        for text in _TEXTS
    ]
    runs = sorted(set().union(*counts), key=lambda run: (len(run), run))
    matrices = np.array(
        [[[each[run] * (len(run) == size) for size in lengths] for run in runs] for each in counts]
    )
    places = np.arange(len(_TEXTS))
    code = f"text = {_TEXT!r}\nX = [text[start : start + 12] for start in range(len(text) - 11)]"
    known = Known.of(NGramKernel(n), _TEXTS, code)
    return Recipe(known, TraceKernel(S=Snapshot(n)), matrices, places, "piece of a text")


CASES = {
    "ngram": Case(
        "n-gram",
        r"\sum_{|g| = n} \mathrm{count}_g(s)\ \mathrm{count}_g(s')",
        _ngram,
        "a text's count of each run of letters",
        "run of letters",
        "length of the run",
        S="a snapshot at length n",
        parameter=CaseParameter("n", "length", 2, 1, _LONGEST),
    ),
}
