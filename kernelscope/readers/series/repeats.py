"""A clock that starts again or gives one time twice, which may mean another recording."""

import numpy as np
import pandas as pd

from kernelscope.readers.reading import Reading
from kernelscope.readers.series.recordings import Track, check_counts

_REPEATS = {
    "separate": "Are separate series",
    "spread": "Follow one another",
    "first": "Keep the first",
    "average": "Are averaged",
}
_DONE = {
    "separate": "were taken to belong to separate series. If a column names them, give it that role",
    "spread": "were taken to follow one another evenly, as under a coarse clock",
    "first": "were dropped, but for the first",
    "average": "were averaged",
}


def rising(track: Track, reading: Reading) -> list[Track]:
    """One track or several, each with times that only rise."""
    if (np.diff(track.times) > 0).all():
        return [track]
    return [each for part in _at_restarts(track, reading) for each in _without_repeats(part, reading)]


def _at_restarts(track: Track, reading: Reading) -> list[Track]:
    """Rows that are only shuffled, or in blocks that do not overlap, are still one recording."""
    steps = np.diff(track.times)
    if not steps.any():
        return [track]
    usual = np.median(steps[steps != 0])
    back = steps * np.sign(usual) < 0
    pieces = np.split(np.arange(len(track.times)), np.flatnonzero(back & (abs(steps) > 2.5 * abs(usual))) + 1)
    ordered = 4 * back.sum() <= np.count_nonzero(steps)
    if not ordered or sum(np.ptp(track.times[piece]) for piece in pieces) <= np.ptp(track.times):
        return [track]
    if not reading.confirm(
        "restarts", "A restart begins a new series", reading.told.get("repeats") != "average"
    ):
        return [track]
    reading.doubt("The clock starts again, and each run of it was taken as a series of its own.", "restarts")
    check_counts(len(pieces))
    return track.parts(pieces)


def _without_repeats(track: Track, reading: Reading) -> list[Track]:
    if (np.diff(track.times) < 0).any():
        reading.note("The rows were put in order of time.")
        track = track.take(np.argsort(track.times, kind="stable"))
    times, first, which, counts = np.unique(
        track.times, return_index=True, return_inverse=True, return_counts=True
    )
    if len(times) == len(which):
        return [track]
    turn = np.arange(len(which)) - first[which]
    action = reading.choose("repeats", "Rows with one time", _REPEATS, _guess(track, int(np.median(counts))))
    say = reading.note if "repeats" in reading.told else reading.doubt
    say(f"Rows with the same time {_DONE[action]}.", "repeats")
    if action == "separate":
        check_counts(counts.max())
        return track.parts([np.flatnonzero(turn == number) for number in range(counts.max())])
    if action == "spread":
        tick = np.median(np.diff(times)) if len(times) > 1 else 1
        most = np.maximum(counts, np.median(counts))[which]
        late = np.where(which == 0, most - counts[0], 0)  # a recording may start in the middle of a tick
        return [track._replace(times=track.times + tick * (turn + late) / most)]
    moments = pd.DataFrame(track.values).groupby(which)
    values = moments.mean() if action == "average" else moments.first()
    return [track._replace(times=times, values=values.to_numpy())]


def _guess(track: Track, usual: int) -> str:
    """Under a coarse clock, a row is more like the next row than like its place in the next tick."""
    moments = pd.DataFrame(track.values).groupby(track.times)
    if usual == 1 or (moments.nunique() <= 1).all(axis=None):
        return "first"
    values = pd.DataFrame(track.values)
    near, far = (values.diff(lag).abs().mean().sum() for lag in (1, usual))
    return "spread" if near < 0.8 * far or moments.ngroups < 3 else "separate"
