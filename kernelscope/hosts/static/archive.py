"""Replies, stored once each and compressed. `assets/board/hosts/static/archive.js` reads them."""

import json
import math
import struct
import zlib
from base64 import b64encode
from typing import Any

import numpy as np

_MANTISSA_BITS = 13  # about four decimal digits
_MATRIX_BITS = 11  # of a matrix's range


class Archive:
    """JSON records, which refer to each other by number, and the blobs that they name."""

    def __init__(self) -> None:
        self.blobs: dict[str, tuple[int, int]] = {}  # by name: the length, and the bytes of one number
        self._numbers: dict[str, int] = {}
        self._records, self._contents = _Stream(), _Stream()

    def add(self, record: Any) -> int:
        """The record's number."""
        line = json.dumps(record, separators=(",", ":"))
        if line not in self._numbers:
            self._numbers[line] = len(self._numbers)
            self._records.write(f"{line}\n".encode())
        return self._numbers[line]

    def take(self, packed: bytes) -> dict[str, Any]:
        """Keep the blobs of a reply from `wire.pack`, and return its body."""
        forms: dict[str, str] = {}

        def note_form(value: dict[str, Any]) -> dict[str, Any]:
            if "$blob" in value:
                forms[value["$blob"]] = value["form"]
            return value

        at = 4 + struct.unpack_from("<I", packed)[0]
        head = json.loads(packed[4:at], object_hook=note_form)
        for name, length in head["blobs"]:
            content, at = packed[at : at + length], at + length
            if name in self.blobs:
                continue
            width = 1
            if forms[name].startswith("float"):
                numbers = rounded(np.frombuffer(content, forms[name]))
                # The first bytes of all the numbers, then the second: these runs compress far better.
                width, content = numbers.itemsize, numbers.view("u1").reshape(len(numbers), -1).T.tobytes()
            self.blobs[name] = (length, width)
            self._contents.write(content)
        body: dict[str, Any] = head["body"]
        return body

    @property
    def size(self) -> int:
        """About how many bytes its script has."""
        return (self._records.size + self._contents.size + 16 * len(self.blobs)) * 4 // 3

    def script(self, name: str, index: Any) -> str:
        """JavaScript that hands the archive to the page, as a page on disk may not fetch a file.

        It ends the archive, with `index` as its last record.
        """
        self.add({"index": index, "blobs": [[name, *shape] for name, shape in self.blobs.items()]})
        parts = [b64encode(stream.compressed()).decode() for stream in (self._records, self._contents)]
        return f"(window.kernelscopeArchives ??= {{}})[{json.dumps(name)}] = {json.dumps(parts)};\n"


def rounded(numbers: np.ndarray) -> np.ndarray:
    """To four digits of each number and of their range, which for dates is the finer. A matrix keeps less."""
    finite = numbers[np.isfinite(numbers)].astype(float)
    if not finite.size or np.abs(finite).max() > np.finfo(numbers.dtype).max / 2:
        return numbers
    spread = np.ptp(finite)
    if not spread or np.array_equal(finite, np.round(finite)):  # counts and indices must stay exact
        return numbers
    if numbers.dtype == np.float32:  # a matrix, in whose picture nothing smaller shows
        grain = 2.0 ** (math.floor(math.log2(spread)) - _MATRIX_BITS)
        return (np.round(numbers.astype(float) / grain) * grain + 0.0).astype(numbers.dtype)
    bits = _MANTISSA_BITS + max(0, math.ceil(math.log2(np.abs(finite).max() / spread)))
    fraction, exponent = np.frexp(numbers.astype(float))
    result: np.ndarray = np.ldexp(np.round(np.ldexp(fraction, bits)), exponent - bits).astype(numbers.dtype)
    return result


class _Stream:
    """Compresses as it goes, so that its size is known at any time."""

    def __init__(self) -> None:
        self._compressor = zlib.compressobj()
        self._done = bytearray()

    def write(self, content: bytes) -> None:
        self._done += self._compressor.compress(content)

    @property
    def size(self) -> int:
        return len(self._done) + len(self._compressor.copy().flush())

    def compressed(self) -> bytes:
        return bytes(self._done) + self._compressor.copy().flush()
