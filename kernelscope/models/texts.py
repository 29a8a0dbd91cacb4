"""The kernel space of a collection of texts."""

import numpy as np

from kernels import FeatureSpace, Kernel, NGramKernel, Normalized
from kernelscope.errors import InputError
from kernelscope.formatting import counted, cut_end
from kernelscope.readers.texts import Texts
from kernelscope.results.compared import Compared
from kernelscope.results.items import Items

DEFAULT_KERNEL = NGramKernel(n=3, unit="letters", ignore_case=True)
MOST_COMPARED = 2_000
MOST_CHARACTERS = 10_000_000  # of all that are compared
_EXCERPT = 90  # characters


def sample(texts: Texts, count: int = MOST_COMPARED, characters: int = MOST_CHARACTERS) -> list[int]:
    """The indices of all the texts, or of as many as fit, drawn at random but always the same."""
    order = np.random.default_rng(0).permutation(len(texts))[:count]
    fits = np.cumsum([len(texts.texts[i]) for i in order]) <= characters
    return sorted(order[fits].tolist())


def text_space(texts: Texts, kernel: Kernel | None = None) -> Compared:
    """By default, under the normalised `DEFAULT_KERNEL`.

    A text with no n-gram is left out: it lies at the origin, where it would be everyone's nearest neighbour.
    """
    kernel = Normalized(DEFAULT_KERNEL) if kernel is None else kernel
    chosen, notes = np.array(sample(texts)), []
    if len(chosen) < len(texts):
        limit = f"{MOST_COMPARED:,} texts and {MOST_CHARACTERS:,} characters"
        notes.append(
            f"A random {len(chosen):,} of the {len(texts):,} texts are compared, as the limit is {limit}."
        )
    gram = kernel([texts.texts[i] for i in chosen])
    counts = gram.diagonal() > 0
    if not counts.any():
        raise InputError("Every text is shorter than n, so there is nothing to compare. Lower n.")
    if skipped := [(texts.names[i], "It is shorter than n.") for i in chosen[~counts]]:
        notes.append(f"Left out {counted(len(skipped), 'text')} shorter than n.")
    names, labels, words = (
        [part[i] for i in chosen[counts]] for part in (texts.names, texts.labels, texts.texts)
    )
    excerpts = [
        cut_end(f"[{cut_end(label, 20)}] {text}" if label else text, _EXCERPT)
        for label, text in zip(labels, words, strict=True)
    ]
    items = Items(names, labels if any(labels) else None, noun="text", excerpts=excerpts)
    return Compared(
        items, FeatureSpace(gram[np.ix_(counts, counts)]), {"kernel": repr(kernel)}, notes, skipped
    )
