"""A file with its content, for a worker that may not see this machine's disk."""

import io
from dataclasses import replace
from functools import partial
from itertools import accumulate

import numpy as np

from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.readers.sources import Source

MOST_BYTES = 256 * 2**20  # each worker has two files waiting in memory


def packed(source: Source) -> tuple[Source, Array] | None:
    """The source with nothing to open, and its bytes; None if it is too large or cannot be opened."""
    if source.size > MOST_BYTES:
        return None
    contents = []
    try:
        source.open().close()  # numbered images may be refused as a whole
        for part in source.parts or [source]:
            with part.open() as file:
                contents.append(file.read())
    except (InputError, OSError):
        return None
    pairs = zip(source.parts, contents, strict=False)
    parts = tuple(replace(part, size=len(content), open=io.BytesIO) for part, content in pairs)
    return replace(source, open=io.BytesIO, parts=parts), np.frombuffer(b"".join(contents), np.uint8)


def unpacked(source: Source, content: Array) -> Source:
    pieces = np.split(content, list(accumulate(part.size for part in source.parts[:-1])))
    openers = [partial(io.BytesIO, piece.tobytes()) for piece in pieces]
    parts = tuple(replace(part, open=opener) for part, opener in zip(source.parts, openers, strict=False))
    return replace(source, open=openers[0], parts=parts)
