"""The times that come next, by the calendar that the rows keep."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernelscope.formatting import number, rounded
from kernelscope.models.data import MAX_ASKED, Input, RegressionData

MAX_STEPS = 1_000

_DAY = 86_400_000  # times here are in milliseconds
_SPANS = {"week": 7 * _DAY, "day": _DAY, "hour": 3_600_000, "minute": 60_000, "second": 1000}
_MONTHS = {"year": 12, "quarter": 3, "month": 1}
_ANCHORS = (pd.offsets.MonthEnd(), pd.offsets.BMonthEnd(), pd.offsets.BMonthBegin())
_WEEKEND = {2, 3}  # of days since 1970, modulo 7
_DENSE = 0.8  # the share of a timetable's slots that must be filled, for it to be taken as one
_END = np.datetime64("9999-12-30", "ms").astype(np.int64)


class Forecast(NamedTuple):
    """Inputs to predict at, and what one step is, such as "month ends"."""

    X: Array
    steps: str


def most_steps(data: RegressionData) -> int:
    """0 unless there is one time to continue: other numbers would need future values of their own."""
    if len(data.numeric) != 1 or not np.ptp(data.X[:, data.numeric]):
        return 0
    return min(MAX_STEPS, MAX_ASKED // len(_combinations(data)))


def forecast(data: RegressionData, count: int) -> Forecast:
    """The next `count` times after the last row, for each combination of the text inputs that occurs."""
    (j,) = data.numeric
    times, steps = _continued(data.inputs[j], np.unique(data.X[:, j]), count)
    combinations = _combinations(data)
    X = np.insert(np.repeat(combinations, len(times), axis=0), j, np.tile(times, len(combinations)), axis=1)
    return Forecast(X, steps)


def _combinations(data: RegressionData) -> Array:
    return np.unique(data.X[:, data.textual], axis=0) if data.textual else np.empty((1, 0))


def _continued(scale: Input, positions: Array, count: int) -> tuple[Array, str]:
    values = scale.decode(positions)
    if scale.unit and len(times := np.unique(np.round(values * 1000).astype(np.int64))) > 1:
        future, steps = _by_months(times, count) or _by_timetable(times, count) or _by_gap(times, count)
        return scale.encode(future[future <= _END] / 1000), steps
    step = _usual_gap(np.diff(positions))
    ahead = [rounded(value, 15) for value in values[-1] + rounded(step, 10) * np.arange(1, count + 1)]
    return scale.encode(np.array(ahead)), f"steps of {number(step, 4)}"


def _usual_gap(gaps: Array) -> float:
    """Those near the median are averaged, as times that were rounded have gaps a little either side."""
    median = np.sort(gaps)[(len(gaps) - 1) // 2]
    return float(gaps[np.abs(gaps - median) <= median / 10].mean())


def _by_gap(times: Array, count: int) -> tuple[Array, str]:
    grain = int(np.gcd.reduce(np.diff(times)))
    step = grain * round(_usual_gap(np.diff(times)) / grain)
    return times[-1] + step * np.arange(1, count + 1), _named(step, _SPANS) or f"steps of {step} ms"


def _by_months(times: Array, count: int) -> tuple[Array, str] | None:
    """Where each row has a month to itself, and keeps its place in it."""
    moments = pd.DatetimeIndex(times.astype("datetime64[ms]"))
    months, days = np.asarray(12 * (moments.year - 1970) + moments.month - 1), np.asarray(moments.day)
    if not np.diff(months).all():
        return None
    step = round(_usual_gap(np.diff(months)))
    starts = (months[-1] + step * np.arange(1, count + 1)).astype("datetime64[M]").astype("datetime64[ms]")
    starts = pd.DatetimeIndex(starts[starts.astype(np.int64) < _END])
    name, clock = _named(step, _MONTHS), times[-1] % _DAY
    anchor = next((each for each in _ANCHORS if all(map(each.is_on_offset, moments))), None)
    if anchor and (np.ptp(days) or anchor is _ANCHORS[0]):
        future = pd.DatetimeIndex([anchor.rollforward(start) for start in starts]).as_unit("ms")
        place = ("last day", "last weekday", "first weekday")[_ANCHORS.index(anchor)]
        return future.to_numpy().astype(np.int64) + clock, f"{name}, on the {place}"
    same_day = (days == np.minimum(days.max(), moments.days_in_month)).all()
    if not same_day and (np.ptp(days) > 4 or not np.ptp(np.diff(times))):
        return None
    day = np.minimum(days.max() if same_day else int(np.median(days)), starts.days_in_month)
    return starts.to_numpy().astype(np.int64) + (np.asarray(day, np.int64) - 1) * _DAY + clock, name


def _by_timetable(times: Array, count: int) -> tuple[Array, str] | None:
    """Where the rows keep to some days of the week, or to some hours of the day."""
    days, clocks = np.unique(times // _DAY), np.unique(times % _DAY)
    passed = np.arange(days[0], days[-1] + 1)
    skipped = np.bincount(np.setdiff1d(passed, days) % 7, minlength=7)
    never = set(np.flatnonzero(skipped).tolist()) - set((days % 7).tolist())
    closed = [day for day in never if skipped[day] > 1 or never == _WEEKEND]
    slots = np.isin(passed % 7, closed, invert=True).sum() * len(clocks)
    if len(days) < 3 or len(times) < _DENSE * slots or not np.ptp(np.diff(times)) or len(closed) == 6:
        return None
    coming = days[-1] + np.arange(7 * (count // len(clocks) + 2))
    future = (coming[np.isin(coming % 7, closed, invert=True), None] * _DAY + clocks).ravel()
    which = "weekdays" if set(closed) == _WEEKEND else "days of the same weekly round" if closed else "days"
    return future[future > times[-1]][:count], which if len(clocks) == 1 else "of the table's times of day"


def _named(step: int, units: dict[str, int]) -> str:
    for unit, size in units.items():
        if not step % size:
            return f"{unit}s" if step == size else f"steps of {step // size:,} {unit}s"
    return ""
