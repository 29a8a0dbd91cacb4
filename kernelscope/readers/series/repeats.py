"""A clock that starts again or gives one time twice, which may mean another recording."""

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernelscope.readers.reading import Reading
from kernelscope.readers.series.recordings import Track

_REPEATS = {
    "separate": "Are separate series",
    "spread": "Follow one another",
    "first": "Keep the first",
    "average": "Are averaged",
}
_DONE = {
    "separate": "were taken as separate series. If a column tells them apart, give it the role Series name",
    "spread": "were taken to follow one another evenly, as under a coarse clock",
    "first": "were dropped, but for the first",
    "average": "were averaged",
}


def rising(track: Track, reading: Reading) -> list[Track]:
    """One track or several, each with times that only rise."""
    if (np.diff(track.times) > 0).all():
        return [track]
    runs = _runs(track.times)
    if len(runs) > 1 and _action("separate", reading) == "separate":
        return [each for part in track.parts(runs) for each in rising(part, reading)]
    if (np.diff(track.times) < 0).any():
        reading.note("The rows were put in order of time.")
        track = track.take(np.argsort(track.times, kind="stable"))
    moments = pd.DataFrame(track.values).groupby(track.times)
    if moments.ngroups == len(track.times):
        return [track]
    counts, turn = moments.size(), moments.cumcount().to_numpy()
    times, action = counts.index.to_numpy(), _action(_guess(track, int(counts.median())), reading)
    if action == "separate":
        return track.parts(list(pd.Series(turn).groupby(turn).indices.values()))
    if action == "spread":
        tick = np.median(np.diff(times)) if len(times) > 1 else 1
        slots = np.maximum(counts, counts.median()).to_numpy().repeat(counts)
        late = (track.times == times[0]) * (slots[0] - counts.iloc[0])  # it may start in the middle of a tick
        return [track._replace(times=track.times + tick * (turn + late) / slots)]
    values = moments.mean() if action == "average" else moments.first()
    return [track._replace(times=times, values=values.to_numpy())]


def _action(guess: str, reading: Reading) -> str:
    action = reading.choose("repeats", "Rows whose time repeats", _REPEATS, guess)
    say = reading.note if "repeats" in reading.told else reading.doubt
    say(f"Rows whose time repeats {_DONE[action]}.", "repeats")
    return action


def _runs(times: Array) -> list[Array]:
    """The rows from each start of the clock. Shuffled rows, or blocks that do not overlap, are one run."""
    rows, steps = np.arange(len(times)), np.diff(times)
    usual = np.median(steps[steps != 0]) if steps.any() else 0
    back = steps * np.sign(usual) < 0
    if 4 * back.sum() > np.count_nonzero(steps):
        return [rows]
    runs = np.split(rows, np.flatnonzero(back & (abs(steps) > 2.5 * abs(usual))) + 1)
    return runs if sum(np.ptp(times[run]) for run in runs) > np.ptp(times) else [rows]


def _guess(track: Track, usual: int) -> str:
    """Under a coarse clock, a row is more like the next row than like its place in the next tick."""
    values = pd.DataFrame(track.values)
    moments = values.groupby(track.times)
    if usual == 1 or (moments.nunique() <= 1).all(axis=None):
        return "first"
    near, far = (values.diff(lag).abs().mean().sum() for lag in (1, usual))
    return "spread" if near < 0.8 * far or moments.ngroups < 3 else "separate"
