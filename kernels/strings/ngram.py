"""The n-gram kernel."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy import sparse

from kernels.core.arrays import Array
from kernels.core.blocks import blocks
from kernels.core.errors import KernelError, brief
from kernels.core.kernel import Kernel
from kernels.core.params import Choice, Flag, Integer
from kernels.core.progress import each
from kernels.core.value import declare
from kernels.strings.units import ASCII_WORD, TextRange, has_simple_letters, spans

# Characters held in n-grams at once.
MAX_CHARACTERS = 200_000_000
# An n-gram in more than this share of the texts is multiplied faster as a dense column.
_COMMON, _DENSE_COLUMNS = 0.05, 2048


class NGramKernel(Kernel[Sequence[str] | Array, list[Counter[str]]]):
    """k(s, s′) = Σ_g count_g(s) count_g(s′), over all runs g of n units in two strings, overlaps included.

    Parameters
    ----------
    n : int, default 3
        The length of a run, at least 1.
    unit : {"characters", "letters", "words"}, default "characters"
        Unicode code points, whole letters with their accents, or words.
    ignore_case : bool, default False
        Whether capital and small letters count as the same.

    Examples
    --------
    >>> from kernels import NGramKernel
    >>> NGramKernel(n=3)(["banana", "bandana"])
    array([[6., 3.],
           [3., 5.]])
    """

    kind = "strings"
    title = "n-gram"
    formula = r"k(s,s') = \sum_{g\,:\,|g| = n} \mathrm{count}_g(s)\ \mathrm{count}_g(s')"
    summary = "Two texts are alike if the same short runs of letters turn up in both."

    n: int = declare(
        Integer(
            "n", "How long a run must be to count.", least=1, span=(1, 10), sharpens=1, label="run length"
        ),
        default=3,
    )
    unit: str = declare(
        Choice(
            "unit",
            "Runs of Unicode characters, of whole letters with their accents, or of words.",
            options=("characters", "letters", "words"),
            quiet=True,
        ),
        default="characters",
    )
    ignore_case: bool = declare(
        Flag("ignore case", "Whether capital and small letters count as the same.", quiet=True), default=False
    )

    def occurrences(self, text: str) -> list[tuple[str, TextRange]]:
        """Each n-gram of a text, in order, with where it stands."""
        ranges = spans(text, self.unit)
        units = [text[start:end] for start, end in ranges]
        if self.ignore_case:
            units = [unit.casefold() for unit in units]
        if self.unit != "characters":
            units = [unicodedata.normalize("NFC", unit) for unit in units]
        join = (" " if self.unit == "words" else "").join
        return [
            (join(units[i : i + self.n]), (ranges[i][0], ranges[i + self.n - 1][1]))
            for i in range(len(units) - self.n + 1)
        ]

    def counts(self, text: str) -> Counter[str]:
        """How often each n-gram occurs in a text: its feature vector."""
        if self.unit == "words" and text.isascii():
            words = ASCII_WORD.findall(text.lower() if self.ignore_case else text)
            return Counter([" ".join(words[i : i + self.n]) for i in range(len(words) - self.n + 1)])
        if self.unit == "characters" or (self.unit == "letters" and has_simple_letters(text)):
            folded = text.casefold() if self.ignore_case else text
            if len(folded) == len(text):
                return Counter([folded[i : i + self.n] for i in range(len(text) - self.n + 1)])
        return Counter(gram for gram, _ in self.occurrences(text))

    def prepare(self, X: Sequence[str] | Array, name: str) -> list[Counter[str]]:
        texts = X.tolist() if isinstance(X, np.ndarray) else X
        if isinstance(texts, str) or not isinstance(texts, Sequence) or not texts:
            raise KernelError(f"{name} must be a list of one or more strings, got {brief(X)}.")
        for i, text in enumerate(texts):
            if not isinstance(text, str):
                raise KernelError(f"{name}[{i}] must be a string, got {brief(text)}.")
        if sum(max(len(text) - self.n + 1, 0) for text in texts) * self.n > MAX_CHARACTERS:
            raise KernelError(
                f"The {self.n}-grams of {name} would hold more than {MAX_CHARACTERS:,} characters. "
                "Lower n, or use fewer or shorter texts."
            )
        return [self.counts(text) for text in each(texts, map(len, texts))]

    def _break_even(self) -> float:
        return 2000

    def evaluate(self, A: list[Counter[str]], B: list[Counter[str]]) -> Array:
        columns: dict[str, int] = {}
        both = A if B is A else A + B
        indices = [columns.setdefault(gram, len(columns)) for counts in both for gram in counts]
        values = [count for counts in both for count in counts.values()]
        ends = np.cumsum([0, *map(len, both)])
        table = sparse.csr_array((values, indices, ends), shape=(len(both), len(columns)), dtype=float)
        is_common = np.bincount(table.indices, minlength=len(columns)) > max(_COMMON * len(both), 20)
        rare, common = table[:, np.flatnonzero(~is_common)], table[:, np.flatnonzero(is_common)].tocsc()
        gram = (rare[: len(A)] @ rare[-len(B) :].T).toarray()
        for some in each(blocks(common.shape[1], _DENSE_COLUMNS)):
            dense = common[:, some].toarray()
            gram += dense[: len(A)] @ dense[-len(B) :].T
        return gram

    def evaluate_diagonal(self, A: list[Counter[str]]) -> Array:
        return np.array([sum(count**2 for count in counts.values()) for counts in A], dtype=float)

    @classmethod
    def example(cls) -> Self:
        return cls(n=3)
