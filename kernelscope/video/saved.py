"""Fitted systems in a file that opens without the videos: numpy's .npz, with a JSON header and no pickle."""

import base64
import io
import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from kernels import LDS, KernelError, parse
from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.video import limits
from kernelscope.video.clip import Clip
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.loading import key_of
from kernelscope.video.observations import OBSERVATIONS
from kernelscope.video.settings import Settings

FORMAT = "kernelscope-models"
FORMAT_VERSION = 1  # rises too if an observation changes, as old and new systems would not be comparable

_ARRAYS = ("P", "Q", "S", "R", "x0", "mean")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, MemoryError),
    *(KernelError, LookupError, TypeError, ValueError, AttributeError, OverflowError),
)


def dumps(collection: ClipSet, settings: Settings) -> bytes:
    """The systems that these settings use, with each clip's name, label, time and thumbnail."""
    arrays: dict[str, Any] = {}
    for observation, systems in zip(settings.observations, collection.systems(settings), strict=True):
        for name in _ARRAYS:
            arrays[f"{observation}.{name}"] = np.concatenate(
                [getattr(each, name).ravel() for each in systems]
            )
        arrays[f"{observation}.order"] = np.array([each.order for each in systems])
        arrays[f"{observation}.fitted_radius"] = np.array([each.fitted_radius or 0.0 for each in systems])
    clips = [
        {name: getattr(clip, name) for name in ("name", "label", "source", "start", "duration")}
        | {"thumbnail": base64.b64encode(clip.thumbnail).decode()}
        for clip in collection.clips
    ]
    header = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "settings": settings.describe(),
        "clips": clips,
    }
    file = io.BytesIO()
    np.savez(file, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays)
    return file.getvalue()


def loads(data: bytes, most_bytes: int = limits.KEPT_BYTES) -> tuple[ClipSet, Settings]:
    """The clips and settings in a saved file that unpacks to at most `most_bytes`."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > most_bytes:
                raise InputError(
                    f"The saved models unpack to over {limits.size(most_bytes)}, which is the limit."
                )
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            return _restore(arrays)
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(
            "This is not a file of saved models, or it is damaged. Save the models again."
        ) from None


def _restore(arrays: Mapping[str, Array]) -> tuple[ClipSet, Settings]:
    header = json.loads(arrays["header"].tobytes())
    if header["format"] != FORMAT:
        raise ValueError
    if header["format_version"] != FORMAT_VERSION:
        raise InputError(
            f"These models have format version {int(header['format_version'])}, and this Kernelscope reads "
            f"version {FORMAT_VERSION}. Upgrade Kernelscope, or fit the videos again."
        )
    if not 1 <= len(header["clips"]) <= limits.CLIPS:
        raise ValueError
    given = header["settings"]
    settings = Settings(tuple(given["observations"]), given["order"], parse(given["kernel"]), given["mean"])
    clips = [_clip(index, **entry) for index, entry in enumerate(header["clips"])]
    for fit in settings.fits:
        for clip, system in zip(clips, _systems(arrays, *fit), strict=True):
            clip.systems[fit] = system
    return ClipSet(clips), settings


def _clip(
    index: int, name: str, label: str, source: str, start: float, duration: float, thumbnail: str
) -> Clip:
    if not (0 <= start <= limits.FILE_SECONDS and 0 < duration <= limits.FILE_SECONDS):
        raise ValueError
    texts = (text.encode().decode() for text in (name, label, source))  # fails unless they are sound text
    name, label, source = texts
    return Clip(key_of(index, name), name, label, source, start, duration, base64.b64decode(thumbnail))


def _systems(arrays: Mapping[str, Array], observation: str, most_states: int) -> Sequence[LDS]:
    m = int(np.prod(OBSERVATIONS[observation].shape))
    orders = arrays[f"{observation}.order"]
    if len(orders) > limits.CLIPS or not 1 <= orders.min() <= orders.max() <= most_states:
        raise ValueError
    flat = {name: arrays[f"{observation}.{name}"] for name in _ARRAYS}
    systems = []
    for n, radius in zip(orders.tolist(), arrays[f"{observation}.fitted_radius"].tolist(), strict=True):
        parts: dict[str, Any] = {}
        for name, shape in zip(_ARRAYS, [(m, n), (n, n), (n, n), (), (n,), (m,)], strict=True):
            size = int(np.prod(shape))
            parts[name], flat[name] = flat[name][:size].reshape(shape), flat[name][size:]
        systems.append(LDS(**parts, fitted_radius=radius or None))
    return systems
