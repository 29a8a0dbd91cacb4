"""Series on even steps: long gaps split them, short ones are filled, and their rates are reconciled."""

from collections import Counter
from contextlib import AbstractContextManager, nullcontext

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.readers.reading import Reading
from kernelscope.readers.series.recordings import MAX_VALUES, Recordings, Track, check_counts
from kernelscope.readers.series.repeats import rising

LONG_GAP = 10  # steps

_GAPS = {"split": "Split the series", "bridge": "Bridge with a straight line"}
_RATES = {"usual": "Resample to the usual step", "slowest": "Resample to the longest", "own": "Keep each"}
_SAME_RATE, _NEAR_RATE = 1.05, 5  # ratios of two steps
_JITTER = 0.25  # of a step


def evenly_spaced(tracks: list[Track], channels: list[str], reading: Reading) -> Recordings:
    check_counts(len(tracks), len(channels))

    def about(track: Track) -> AbstractContextManager[None]:
        return reading.of_file(track.name) if len(tracks) > 1 else nullcontext()

    pieces: list[Track] = []
    for track in tracks:
        with about(track):
            pieces += [piece for run in rising(track, reading) for piece in _at_gaps(run, reading)]
    pieces = [piece for piece in pieces if _is_usable(piece, channels, reading)]
    if not pieces:
        name, reason = reading.skipped[-1]
        raise InputError(f"No series can be used. {name}: {reason} Check the layout and each column's role.")
    check_counts(len(pieces))
    steps = _common_steps(pieces, reading)
    places = [_places(piece.times, step) for piece, step in zip(pieces, steps, strict=True)]
    if sum(each[-1] for each in places) * len(channels) > MAX_VALUES:
        raise InputError(
            f"On even steps the series would have over {MAX_VALUES:,} values. Split them at their gaps, keep "
            "each one's rate, or use fewer."
        )
    recordings, seen = Recordings([], [], [], channels), Counter[str]()
    for piece, place in zip(pieces, places, strict=True):
        seen[piece.name] += 1
        recordings.names.append(piece.name + f" ({seen[piece.name]})" * (seen[piece.name] > 1))
        recordings.labels.append(piece.label)
        with about(piece):
            recordings.values.append(_interpolated(place, piece.values, reading))
    return recordings


def _step(track: Track) -> float:
    """The usual time between two values of the fullest channel."""
    known = np.isfinite(track.values)
    times = track.times[known[:, known.sum(axis=0).argmax()]]
    return float(np.quantile(np.diff(times if len(times) > 1 else track.times), 0.5, method="lower"))


def _at_gaps(track: Track, reading: Reading) -> list[Track]:
    """Without the moments that have no value, such as the padding of a short row."""
    filled = np.isfinite(track.values).sum(axis=1) > 0
    if filled.any() and not (filled[0] and filled[-1]):
        reading.note("Blanks before the first value or after the last were left out.")
    track = track.take(filled)
    if len(track.times) < 3:
        return [track]
    gaps = np.flatnonzero(np.diff(track.times) > (LONG_GAP + 0.5) * _step(track)) + 1
    if not gaps.size or reading.choose("gaps", "At a long gap", _GAPS, "split") == "bridge":
        return [track]
    reading.doubt(f"A gap of over {LONG_GAP} steps splits a series, and its parts are numbered.", "gaps")
    return track.parts(np.split(np.arange(len(track.times)), gaps))


def _is_usable(track: Track, channels: list[str], reading: Reading) -> bool:
    empty = np.flatnonzero(np.isnan(track.values).all(axis=0))
    if len(track.times) < 2:
        reading.skip(track.name, "It has only one moment." if len(track.times) else "It has no values.")
    elif empty.size:
        reading.skip(track.name, f"It has no value for {brief(channels[empty[0]])}.")
    return len(track.times) > 1 and not empty.size


def _common_steps(tracks: list[Track], reading: Reading) -> Array:
    """The step to put each on. Rates that are far apart are kept, as resampling would invent most values."""
    steps = np.array([_step(track) for track in tracks])
    usual = np.quantile(steps, 0.5, method="lower")
    ratios = np.maximum(steps / usual, usual / steps)
    if ratios.max() <= _SAME_RATE:
        return steps
    guess = "usual" if ratios.max() <= _NEAR_RATE else "own"
    rate = reading.choose("rate", "Different rates", _RATES, guess)
    common = steps.max() if rate == "slowest" else usual
    done = f"All were resampled to a step of {common:.6g}."
    if rate == "own":
        done = "Each keeps its own, so the same rhythm looks faster where the step is longer."
    odd = ratios.argmax()
    found = (
        f"the usual step of time is {usual:.6g}, but that of {brief(tracks[odd].name)} is {steps[odd]:.6g}"
    )
    say = reading.note if "rate" in reading.told else reading.doubt
    say(f"The sampling rates differ: {found}. {done}", "rate")
    alike = np.maximum(steps / common, common / steps) <= _SAME_RATE
    return steps if rate == "own" else np.where(alike, steps, common)


def _places(times: Array, step: float) -> Array:
    """Times in steps from the first. Months, and a clock that only jitters, fall on whole steps."""
    strides = np.diff(times) / step
    whole = np.maximum(np.round(strides), 1)
    return np.append(0, np.cumsum(whole if np.abs(strides - whole).max() <= _JITTER else strides))


def _interpolated(places: Array, values: Array, reading: Reading) -> Array:
    grid, known = np.arange(round(places[-1]) + 1), np.isfinite(values)
    if np.array_equal(grid, places) and known.all():
        return values
    if (places % 1).any():
        reading.note("Values were interpolated along straight lines, to put them on even steps.")
    else:
        reading.note("Missing values were interpolated along straight lines, or at an end repeated.")
    return np.column_stack(
        [np.interp(grid, places[has], column[has]) for column, has in zip(values.T, known.T, strict=True)]
    )
