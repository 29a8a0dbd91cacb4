"""Series from a table whose time runs down: a row is a moment, or one value of a moment."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.formatting import counted
from kernelscope.readers.decoding import one_spelling
from kernelscope.readers.reading import Reading
from kernelscope.readers.series.recordings import MAX_VALUES, Track, check_counts
from kernelscope.readers.series.stack import Stacked, file_labels, file_names
from kernelscope.readers.tables import Column, Table
from kernelscope.readers.tables.numbers import DAY


def long_tracks(
    table: Table, stack: Stacked, having: Mapping[str, list[str]], layout: str, reading: Reading
) -> tuple[list[Track], list[str]]:
    """`having` lists the columns of each role. In the layout "columns", each channel becomes a series."""
    for name in having["time"] + having["channel"]:
        if table[name].kind == "text":
            raise InputError(f"Column {brief(name)} holds text. Give it another type, or another role.")
    rows = _rows(table, stack, having, layout, reading)
    values = np.column_stack([table[name].values for name in having["channel"]])[rows.index]
    channels, timed = having["channel"], bool(having["time"])
    check_counts(rows.series.nunique(), 1 if layout == "columns" else len(channels))
    if having["channel_names"]:
        rows["channel"] = table[having["channel_names"][0]].cells[rows.index]
        rows, values, channels = _pivoted(rows, values, channels, timed)
    names, labels, times = (rows[field].to_numpy() for field in ("name", "label", "time"))
    tracks = []
    for members in rows.groupby("series").indices.values():
        whole = Track(names[members[0]], "", times[members], values[members], timed)
        tracks += _by_label(whole, labels[members], reading)
    if layout != "columns":
        return tracks, channels
    check_counts(len(tracks) * len(channels))
    return [
        track._replace(name=f"{track.name} {channel}" if tracks[1:] else channel, values=track.values[:, [i]])
        for track in tracks
        for i, channel in enumerate(channels)
    ], ["value"]


def _rows(
    table: Table, stack: Stacked, having: Mapping[str, list[str]], layout: str, reading: Reading
) -> pd.DataFrame:
    """Each usable row's series (a number), name, label and time."""
    keys = pd.DataFrame(
        {name: table[name].cells for name in having["series"]}, range(len(table)), dtype=object
    )
    for name in keys.columns[(keys == "").mean() > 0.5]:
        reading.note("A name that is written once holds for the blank cells below it.")
        keys[name] = keys[name].replace("", None).groupby(stack.file).ffill().fillna("")
    series = keys.groupby([stack.file, *keys], sort=False).ngroup()
    if keys.empty or layout == "files" or len(keys.drop_duplicates()) < series.nunique():
        keys.insert(0, "", np.array(file_names(stack.sources), dtype=object)[stack.file])
    names = np.array([" ".join(key).strip() for key in keys[~series.duplicated()].to_numpy()], dtype=object)
    rows = pd.DataFrame({"series": series, "name": names[series]})
    if having["label"]:
        labels = pd.Series(one_spelling(table[having["label"][0]].cells, reading), dtype=object)
        labels = labels.mask(labels == "").groupby(series).ffill()  # one that is written once holds on
        rows["label"] = labels.fillna("")
    else:
        rows["label"] = np.array(file_labels(stack.sources, reading), dtype=object)[stack.file]
    rows["time"] = _times(table[having["time"][0]], reading) if having["time"] else 0.0
    if not having["time"]:
        reading.note("There is no time, so the rows were taken as even steps.")
    usable = np.isfinite(rows.time) & (rows.name != "")
    if not usable.any():
        raise InputError("No row has both a series and a time. Check the role of each column.")
    if dropped := int((~usable).sum()):
        reading.note(f"Dropped {counted(dropped, 'row')} with no series or no time.")
    return rows[usable]


def _times(column: Column, reading: Reading) -> Array:
    """Daily dates that skip every weekend, as a market's do, count in working days."""
    known = np.isfinite(column.values)
    if column.kind != "date" or (column.values[known] % DAY).any():
        return column.values
    days = (np.nan_to_num(column.values) // DAY).astype("datetime64[D]")
    strides = np.diff(np.unique(days[known])).astype(int)
    is_working = len(strides) > 10 and np.median(strides) == 1 and np.is_busday(days[known]).all()
    if not (is_working and reading.confirm("weekends", "Leave out weekends", True)):
        return column.values
    reading.note("No date is on a weekend, so Monday was taken as one step after Friday.", "weekends")
    return np.where(known, np.busday_count("1970-01-01", days) * DAY, np.nan)


def _pivoted(
    rows: pd.DataFrame, values: Array, columns: list[str], timed: bool
) -> tuple[pd.DataFrame, Array, list[str]]:
    """From a row a value to a row a moment. A channel's second value at one time starts another moment."""
    which, tags = pd.factorize(rows.channel, sort=True)
    check_counts(1, len(tags) * len(columns))
    rows["turn"] = rows.groupby(["series", "label", "time", "channel"]).cumcount()
    moment = rows.groupby(["series", "turn", "time", "label"], sort=timed).ngroup().to_numpy()
    if (moment.max() + 1) * len(tags) * len(columns) > MAX_VALUES:
        raise InputError("The channels share too few of their times. Round the times, or leave them unused.")
    wide = np.full((moment.max() + 1, len(tags), len(columns)), np.nan)
    wide[moment, which] = values
    channels = [
        f"{tag} {name}".strip() if columns[1:] or not tag else tag for tag in tags for name in columns
    ]
    return rows.iloc[np.unique(moment, return_index=True)[1]], wide.reshape(len(wide), -1), channels


def _by_label(track: Track, labels: Array, reading: Reading) -> list[Track]:
    """A series for each label, and for each bout of a label that returns."""
    if not track.timed:
        track = track._replace(times=np.arange(len(labels), dtype=float))
    codes, different = pd.factorize(labels)
    if len(different) == 1:
        return [track._replace(label=different[0])]
    reading.note("Where a series has several labels, each part is a series of its own.")
    in_turn = len(np.unique(track.times)) == len(codes)
    order = np.argsort(track.times) if in_turn else np.arange(len(codes))
    bouts = np.split(order, np.flatnonzero(np.diff(codes[order])) + 1)
    apart = False
    if len(bouts) > len(different):
        apart = reading.confirm("bouts", "Bouts are separate series", 3 * len(bouts) <= len(codes))
        done = "each bout is a series of its own" if apart else "all its rows are one series"
        reading.note(f"Where a label returns, {done}.", "bouts")
    check_counts(len(different))
    tracks = []
    for code, label in enumerate(different):
        own = [bout for bout in bouts if codes[bout[0]] == code] if apart else [np.flatnonzero(codes == code)]
        parts = track._replace(name=f"{track.name} ({label or 'no label'})", label=label).parts(own)
        tracks += [part if part.timed else part._replace(times=np.arange(len(part.times))) for part in parts]
    return tracks
