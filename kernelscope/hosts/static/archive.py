"""Replies, stored once each and compressed. `assets/board/hosts/static/archive.js` reads them."""

import json
import struct
import zlib
from base64 import b64encode
from typing import Any


class Archive:
    """JSON records, which refer to each other by number, and the blobs that they name."""

    def __init__(self) -> None:
        self.blobs: dict[str, int] = {}  # the length of each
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
        at = 4 + struct.unpack_from("<I", packed)[0]
        head = json.loads(packed[4:at])
        for name, length in head["blobs"]:
            if name not in self.blobs:
                self.blobs[name] = length
                self._contents.write(packed[at : at + length])
            at += length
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
        self.add({"index": index, "blobs": list(self.blobs.items())})
        parts = [b64encode(stream.compressed()).decode() for stream in (self._records, self._contents)]
        return f"(window.kernelscopeArchives ??= {{}})[{json.dumps(name)}] = {json.dumps(parts)};\n"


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
