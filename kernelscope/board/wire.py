"""A board as one binary message for the browser; `assets/board/wire.js` reads it.

The message is a 4-byte length, that much JSON, and the blobs. Arrays, media and long strings travel as
blobs named by their digest, and one that the browser already holds is not sent again.
"""

import dataclasses
import hashlib
import json
import math
import struct
from collections.abc import Collection
from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.board.record import Record
from kernelscope.figures.values import Values

_LONG_STRING = 512


def pack(message: dict[str, Any], held: Collection[str] = ()) -> bytes:
    """Encode `message`, leaving out the blobs named in `held`."""
    blobs: dict[str, bytes] = {}

    def blob(form: str, content: bytes, **details: Any) -> dict[str, Any]:
        name = hashlib.sha256(content).hexdigest()[:16]
        if name not in held:
            blobs[name] = content
        return {"$blob": name, "form": form, **details}

    def encode(value: Any) -> Any:
        if isinstance(value, str):
            long = len(value) > _LONG_STRING
            return blob("text", value.encode(errors="replace")) if long else value
        if isinstance(value, dict):
            return {key: encode(item) for key, item in value.items()}
        if isinstance(value, Values):  # only a saved file needs them
            return None
        if isinstance(value, Record):
            return encode(value.as_dict())
        if isinstance(value, list | tuple | range):
            return [encode(item) for item in value]
        if isinstance(value, float):
            return value if math.isfinite(value) else {"$number": str(value).replace("inf", "Infinity")}
        if (
            isinstance(value, np.ndarray)
            and value.dtype.kind in "fiu"
            and value.ndim in (1, 2)
            and value.size
        ):
            array = _compact(value)
            return blob(array.dtype.name, array.tobytes(), shape=array.shape)
        if isinstance(value, np.ndarray | np.generic):
            return encode((value.astype(str) if value.dtype.kind == "M" else value).tolist())
        if isinstance(value, bytes):
            return blob("bytes", value)
        if dataclasses.is_dataclass(value):
            return encode(vars(value))
        return value

    body = encode(message)
    head = json.dumps(
        {"body": body, "blobs": [[name, len(content)] for name, content in blobs.items()]}
    ).encode()
    return b"".join([struct.pack("<I", len(head)), head, *blobs.values()])


def _compact(array: Array) -> Array:
    """Matrices go as float32 where that keeps their magnitude; vectors, often timestamps, never do."""
    fits = array.ndim == 2 and 1e-25 < np.abs(array).max() < 1e35
    return array.astype("<f4" if fits else "<f8")
