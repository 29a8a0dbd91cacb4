"""Fitted systems in a file that opens without the videos: numpy's .npz, with a JSON header and no pickle."""

import base64
import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from typing import IO, Any, NamedTuple

import numpy as np

from kernels import LDS, KernelError, parse
from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.formatting import byte_size
from kernelscope.results import Arrangement
from kernelscope.video import limits
from kernelscope.video.clip import Clip, Skipped
from kernelscope.video.cutting import Cutting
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


class SavedModels(NamedTuple):
    """All that is needed to give the same results again."""

    clips: list[Clip]
    settings: Settings
    arrangement: Arrangement = Arrangement()
    cutting: Cutting | None = None  # None if it is not known
    notes: Sequence[str] = ()  # on the files that were read; those on fits and embeddings are made afresh
    skipped: Sequence[Skipped] = ()
    among_demo: bool = False  # whether the page showed them among the demo's clips


def write(file: IO[bytes], models: SavedModels) -> None:
    """Save the systems that the settings use, with each clip's name, label, time and thumbnail."""
    if not models.clips:
        raise InputError("There are no clips to save. Add some videos.")
    arrays: dict[str, Any] = {}
    for observation, order in models.settings.fits:
        systems = [clip.system(observation, order) for clip in models.clips]
        for name in _ARRAYS:
            arrays[f"{observation}.{name}"] = np.concatenate(
                [getattr(each, name).ravel() for each in systems]
            )
        arrays[f"{observation}.order"] = np.array([each.order for each in systems])
        arrays[f"{observation}.fitted_radius"] = np.array([each.fitted_radius or 0.0 for each in systems])
    clips = [
        {name: getattr(clip, name) for name in ("name", "label", "source", "start", "duration")}
        | {"thumbnail": base64.b64encode(clip.thumbnail).decode()}
        for clip in models.clips
    ]
    header = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "settings": models.settings.describe(),
        "clips": clips,
        # Release 0.1.0 neither writes nor reads the rest. It refuses a new key in a clip, but not one here.
        "arrangement": models.arrangement.describe(),
        "cutting": models.cutting and models.cutting.describe(),
        "notes": list(models.notes),
        "skipped": [{"name": name, "reason": reason} for name, reason in models.skipped],
        "among_demo": models.among_demo,
    }
    np.savez(file, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays)


def read(file: IO[bytes], most_bytes: int = limits.KEPT_BYTES) -> SavedModels:
    """The models in a seekable file that unpacks to at most `most_bytes`."""
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > most_bytes:
                raise InputError(
                    f"The saved models unpack to over {byte_size(most_bytes)}, which is the limit."
                )
        file.seek(0)
        with np.load(file, allow_pickle=False) as arrays:
            return _restore(arrays)
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(
            "This is not a file of saved models, or it is damaged. Save the models again."
        ) from None


def _restore(arrays: Mapping[str, Array]) -> SavedModels:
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
    clips = [_clip(**entry) for entry in header["clips"]]
    for fit in settings.fits:
        for clip, system in zip(clips, _systems(arrays, *fit), strict=True):
            clip.systems[fit] = system
    for index, clip in enumerate(clips):  # another file may have other footage with this place and name
        content = [clip.thumbnail, *(system.mean.tobytes() for system in clip.systems.values())]
        clip.key = key_of(index, clip.name, *map(zlib.crc32, content))
    try:
        arrangement = Arrangement.read(header["arrangement"]) if "arrangement" in header else Arrangement()
        cutting = None if header.get("cutting") is None else Cutting.read(header["cutting"])
    except InputError:  # its cure is for someone who typed the value
        raise ValueError from None
    notes = tuple(map(_text, _list(header.get("notes", []))))
    skipped = [
        Skipped(_text(each["name"]), _text(each["reason"])) for each in _list(header.get("skipped", []))
    ]
    among_demo = header.get("among_demo") is True
    return SavedModels(clips, settings, arrangement, cutting, notes, tuple(skipped), among_demo)


def _clip(name: str, label: str, source: str, start: float, duration: float, thumbnail: str) -> Clip:
    if not (0 <= start <= limits.FILE_SECONDS and 0 < duration <= limits.FILE_SECONDS):
        raise ValueError
    return Clip("", _text(name), _text(label), _text(source), start, duration, base64.b64decode(thumbnail))


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value.encode(errors="replace").decode()  # a file name need not be valid Unicode


def _list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise TypeError
    return value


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
