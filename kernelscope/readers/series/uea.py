"""The `.ts` format of the UEA archive, sktime and aeon: @ tags, and after @data one series a line."""

import re
from collections import Counter
from collections.abc import Mapping

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.formatting import counted
from kernelscope.readers.decoding import decode_text
from kernelscope.readers.reading import Reading, WrongKind
from kernelscope.readers.series.recordings import Track, check_counts
from kernelscope.readers.series.stack import file_names
from kernelscope.readers.sources import Source

_TAG = re.compile(rb"(?im)^\W{0,4}@(problemname|timestamps|univariate|classlabel|targetlabel)\b")
_STAMPED = re.compile(r"\(([^()]*),([^(),]*)\)")


def is_uea(data: bytes) -> bool:
    """Whether a file, or its start, has the tags of this format. A video may be called .ts too."""
    return bool(_TAG.search(data[:100_000].replace(b"\0", b"")))


def read_uea(data: bytes, name: str, reading: Reading) -> list[Track]:
    """The series, each named by its number in the file."""
    if data[:1] == data[188:189] == b"G" and not is_uea(data):
        raise WrongKind(f"{name} is a video. Add it on the Video page.")
    lines = [line.strip() for line in decode_text(data, name, reading).split("\n")]
    start = next((i for i, line in enumerate(lines, start=1) if line.lower() == "@data"), None)
    if start is None:
        raise WrongKind(f"{name} has no @data line. If it is a table, give it the extension .csv.")
    tags = {tuple(line.lower().split()[:2]) for line in lines[:start]}
    labelled = bool(tags & {("@classlabel", "true"), ("@targetlabel", "true")})
    if ("@targetlabel", "true") in tags:
        reading.note("The labels are numbers to predict. Here, each different one counts as a class.")
    cases = [(at, line) for at, line in enumerate(lines[start:], start + 1) if line and line[0] not in "#%"]
    check_counts(len(cases))
    tracks = []
    for number, (at, line) in enumerate(cases, start=1):
        body, _, label = line.rpartition(":") if labelled else (line, "", "")
        try:
            if not body:
                raise ValueError("it has no colon before a label")
            times, values = _stamped(body) if "(" in body else _plain(body)
        except ValueError as problem:
            reading.skip(f"{name} line {at}", f"It cannot be read: {brief(str(problem))}.")
        else:
            tracks.append(Track(str(number), label.strip(), times, values, "(" in body))
    if not tracks:
        raise WrongKind(f"{name} has no series after @data. Each is a line such as 1,2,3:4,5,6:label.")
    return tracks


def _numbers(cells: list[str]) -> Array:
    values = np.array(["nan" if cell.strip() in ("?", "") else cell for cell in cells], dtype=float)
    return np.where(np.isinf(values), np.nan, values)


def _plain(body: str) -> tuple[Array, Array]:
    check_counts(1, body.count(":") + 1)
    channels = [_numbers(channel.split(",")) for channel in body.split(":")]
    values = np.full((max(map(len, channels)), len(channels)), np.nan)
    for column, channel in zip(values.T, channels, strict=True):
        column[: len(channel)] = channel
    return np.arange(len(values), dtype=float), values


def _stamped(body: str) -> tuple[Array, Array]:
    """Channels of (time,value) pairs. A time may be a date, with colons of its own."""
    channels = []
    for channel in re.split(r":(?=\s*(?:[(:]|$))", body):
        pairs = _STAMPED.findall(channel)
        stamps = [stamp for stamp, _ in pairs]
        try:
            times = _numbers(stamps)
        except ValueError:
            dates = pd.to_datetime(stamps, format="mixed", utc=True)
            times = (dates - pd.Timestamp(0, tz="UTC")).total_seconds().to_numpy()
        if len(set(times)) < len(times) or np.isnan(times).any():
            raise ValueError("a time is repeated or missing")
        channels.append(pd.Series(_numbers([value for _, value in pairs]), times))
    check_counts(1, len(channels))
    frame = pd.concat(channels, axis=1).sort_index()
    return frame.index.to_numpy(float), frame.to_numpy(float)


def uea_tracks(files: Mapping[Source, list[Track]], reading: Reading) -> tuple[list[Track], list[str]]:
    """The series of all files, such as TRAIN and TEST, that have the usual number of channels."""
    named = [
        track._replace(name=f"{file} {track.name}")
        for file, tracks in zip(file_names(list(files)), files.values(), strict=True)
        for track in tracks
    ]
    ((width, _),) = Counter(track.values.shape[1] for track in named).most_common(1)
    for track in named:
        if (own := track.values.shape[1]) != width:
            reading.skip(track.name, f"It has {counted(own, 'channel')}, and most have {width}.")
    kept = [track for track in named if track.values.shape[1] == width]
    channels = [f"channel {number}" for number in range(1, width + 1)]
    shown = {"series": [track.name for track in kept], "label": [track.label for track in kept]}
    for i, channel in enumerate(channels):
        shown[channel] = [", ".join(map("{:.4g}".format, track.values[:4, i])) + " …" for track in kept[:6]]
    reading.show("First series", shown)
    return kept, channels
