"""A board as one binary message for the browser; `assets/board/wire.js` reads it.

The message is a 4-byte length, that much JSON, and the blobs. Arrays, media, long strings and the frames of
a sweep travel as blobs named by their digest, and one that the browser already holds is not sent again.
"""

import dataclasses
import hashlib
import json
import math
import struct
import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from kernelscope.board.precision import FINE, Encoded, Precision, as_floats, as_levels
from kernelscope.board.record import Record
from kernelscope.figures.values import Values

_LONG_STRING = 512
_PLAIN = {type(None), bool, int}
_LAST_BLOCK = b"\x03\x00"  # ends a deflate stream


@dataclass(frozen=True)
class Blob:
    content: bytes

    @cached_property
    def deflated(self) -> bytes:
        """A piece of a raw deflate stream. It refers to nothing before it, so any message can take it."""
        compressor = zlib.compressobj(4, wbits=-zlib.MAX_WBITS)
        return compressor.compress(self.content) + compressor.flush(zlib.Z_SYNC_FLUSH)


@dataclass(frozen=True)
class Parcel:
    """A part of a message, encoded once for any number of messages. `name` is that of its own blob."""

    name: str
    blobs: Mapping[str, Blob]

    @property
    def size(self) -> int:
        return sum(len(blob.content) for blob in self.blobs.values())


def parcel(value: Any, precision: Precision | None = None, like: Parcel | None = None) -> Parcel:
    """Blobs that are also in `like` are shared with it, and so compressed only once."""
    encoder = _Encoder(precision)
    name = encoder.keep(_json(encoder.encode(value)))
    known = like.blobs if like else {}
    return Parcel(name, {each: known.get(each, blob) for each, blob in encoder.blobs.items()})


def pack(
    message: dict[str, Any],
    held: Collection[str] = (),
    precision: Precision | None = None,
    deflated: bool = False,
) -> bytes:
    """Encode `message`, leaving out the blobs named in `held`."""
    encoder = _Encoder(precision)
    body = encoder.encode(message)
    blobs = {name: blob for name, blob in encoder.blobs.items() if name not in held}
    head = _json({"body": body, "blobs": [[name, len(blob.content)] for name, blob in blobs.items()]})
    parts = [Blob(struct.pack("<I", len(head)) + head), *blobs.values()]
    if deflated:
        return b"".join([*(part.deflated for part in parts), _LAST_BLOCK])
    return b"".join(part.content for part in parts)


def _json(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


class _Encoder:
    """Turns values into JSON's, and collects their blobs."""

    def __init__(self, precision: Precision | None) -> None:
        self.precision = precision
        self.blobs: dict[str, Blob] = {}

    def keep(self, content: bytes) -> str:
        name = hashlib.sha256(content).hexdigest()[:16]
        self.blobs.setdefault(name, Blob(content))
        return name

    def encode(self, value: Any) -> Any:
        if type(value) in _PLAIN:
            return value
        if isinstance(value, str):
            if len(value) <= _LONG_STRING:
                return value
            return {"$blob": self.keep(value.encode(errors="replace")), "form": "text"}
        if isinstance(value, float):
            return value if math.isfinite(value) else {"$number": str(value).replace("inf", "Infinity")}
        if isinstance(value, dict):
            if "z" in value and (cells := self._heatmap(value)):
                # Rounded coarsely, the cells would seem uneven to Plotly, which then draws them one by one.
                axes = {key: as_floats(value[key], FINE) for key in "xy" if _is_numeric(value.get(key))}
                arrays = {key: self._refer(numbers) for key, numbers in (axes | {"z": cells}).items()}
                return self.encode(value | dict.fromkeys(arrays)) | arrays
            return {key: self.encode(item) for key, item in value.items()}
        if isinstance(value, list | tuple | range):
            return [self.encode(item) for item in value]
        if isinstance(value, Values):  # only a saved file needs them
            return None
        if isinstance(value, Record):
            return self.encode(value.as_dict())
        if _is_numeric(value):
            return self._refer(as_floats(value, self.precision))
        if isinstance(value, np.ndarray | np.generic):
            return self.encode((value.astype(str) if value.dtype.kind == "M" else value).tolist())
        if isinstance(value, bytes):
            return {"$blob": self.keep(value), "form": "bytes"}
        if isinstance(value, Parcel):
            self.blobs |= value.blobs
            return {"$blob": value.name, "form": "json"}
        if dataclasses.is_dataclass(value):
            return self.encode(vars(value))
        return value

    def _heatmap(self, trace: dict[str, Any]) -> Encoded | None:
        cells = trace["z"]
        if not (self.precision and trace.get("type") == "heatmap" and _is_numeric(cells) and cells.ndim == 2):
            return None
        low, high = trace.get("zmin"), trace.get("zmax")
        return as_levels(cells, math.inf if low is None or high is None else high - low, self.precision)

    def _refer(self, numbers: Encoded) -> dict[str, Any]:
        return {"$blob": self.keep(numbers.content), **numbers.details}


def _is_numeric(value: Any) -> bool:
    return (
        isinstance(value, np.ndarray)
        and value.dtype.kind in "fiu"
        and value.ndim in (1, 2)
        and value.size > 0
    )
