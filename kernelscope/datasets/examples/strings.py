"""One sentence turning into another, a word at a time."""

from functools import cache

import numpy as np

from kernels import Kernel
from kernelscope.datasets.examples import Example

BEFORE = "the old grey cat sleeps all day on a warm mat by our door"
AFTER = "two big red ships sailed far north in the cold wind from that port"
AXIS = "words replaced"
_CODE = f"""\
old = {BEFORE!r}.split()
new = {AFTER!r}.split()
X = [" ".join(new[:count] + old[count:]) for count in range(len(old) + 1)]"""


def example(kernel: Kernel) -> Example:
    """The same texts for every kernel on strings."""
    return _changing_sentence()


@cache
def _changing_sentence() -> Example:
    old, new = BEFORE.split(), AFTER.split()
    counts = np.arange(len(old) + 1)
    texts = [" ".join(new[:count] + old[count:]) for count in counts]
    return Example(texts, counts.astype(float), AXIS, "Inputs: one sentence turning into another", code=_CODE)
