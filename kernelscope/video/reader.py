"""Clips as the command and the Python interface ask for them: with options that are texts."""

from collections.abc import Sequence
from typing import Any

from kernelscope.errors import InputError
from kernelscope.readers.reader import Reader
from kernelscope.readers.reading import Reading
from kernelscope.readers.sources import Source
from kernelscope.readers.typed import read_number
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.cutting import GUESSES, MODES, Cutting

_SIZES = ("seconds", "count", "seed")


def read_cutting(reading: Reading) -> Cutting:
    """The way of cutting that the options describe."""
    given: dict[str, Any] = {
        "mode": reading.choose("cut", "Cut", dict(zip(MODES, MODES, strict=True)), "whole"),
        "trim_start": reading.confirm("trim_start", "Leave out a still start", True),
        "skip_photos": reading.confirm("skip_photos", "Skip photos", True),
    }
    for option in reading.told.keys() & {"frame_rate", *_SIZES}:
        value = given[option] = read_number(reading.told[option], f"The option {option}")
        if option in ("count", "seed"):
            if value % 1:
                raise InputError(f"The option {option} takes a whole number, got {value:g}.")
            given[option] = int(value)
    cutting = Cutting(**given)
    for option in given.keys() & set(_SIZES) - cutting.describe().keys():
        raise InputError(f"The option {option} needs cut={'windows or cut=' * (option == 'seconds')}random.")
    return cutting


def _read(sources: Sequence[Source], reading: Reading) -> ClipSet:
    found = ClipSet()
    found.add(sources, read_cutting(reading))
    for note in found.notes:
        reading.note(note)
    reading.skipped += found.skipped
    if not found.clips:
        reasons = " ".join(f"{name}: {reason}" for name, reason in found.skipped[:3])
        raise InputError(f"No clip could be used. {reasons}")
    return found


# Any file is tried, and `limits` holds for each on its own.
CLIPS = Reader(_read, ("cut", *_SIZES, *GUESSES), extensions=(), megabytes=2**40)
