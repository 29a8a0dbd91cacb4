"""Tell which saved models are of footage that is already here. A name alone does not say.

A thumbnail does not say either: two clips from a fixed camera may begin alike. So the systems are compared
too. In doubt both clips stay, as a double is easy to see and a lost clip is not.
"""

import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from kernels import LDS
from kernels.core.arrays import Array
from kernelscope.video.clip import Clip
from kernelscope.video.workers import in_order

_START_GAP, _DURATION_GAP = 0.015, 0.1  # seconds; decoders disagree on how long the last frame lasts
_CELLS = (16, 12)
_MOST_THUMBNAIL_SIDE = 1024
# In grey levels, for the cell that differs most. A decoder's rounding moves one by up to 1.5, and another
# JPEG quality by up to 5. The stricter limit is for clips that have no systems to compare.
_CELL_GAP, _CELL_GAP_ALONE = 5.0, 2.0
# Relative. Rounding mostly stays under a third of these; other footage that begins alike is at 0.2 and 1.
_MEAN_GAP, _FORECAST_GAP = 0.1, 0.6
_FORECAST_STEPS = 8
_TRIES = 4  # present clips that one saved clip is compared with in full
_BLOCK = 256


def without_doubles(
    models: Sequence[Clip], present: Sequence[Clip]
) -> tuple[list[Clip], list[tuple[Clip, Clip]]]:
    """The models that are not among `present`, and the (saved, present) pairs that are the same footage.

    Both are in the order of `models`, and no clip is in two pairs. A present clip that has its frames, and
    the file name of a model, is fitted as that model was. It keeps those systems.
    """
    groups: dict[str, tuple[list[Clip], list[Clip]]] = defaultdict(lambda: ([], []))
    for side, clips in enumerate([models, present]):
        for clip in clips:
            groups[_file_name(clip)][side].append(clip)
    shared = [(saved, here) for saved, here in groups.values() if saved and here]
    _fit_alike(shared)
    with np.errstate(all="ignore"):  # a file may hold any numbers, and those that overflow match nothing
        twins = {model: twin for saved, here in shared for model, twin in _pairs(saved, here)}
    new = [clip for clip in models if clip not in twins]
    return new, [(clip, twins[clip]) for clip in models if clip in twins]


def _file_name(clip: Clip) -> str:
    """Without its folders, or the number that tells it from a namesake."""
    return unicodedata.normalize("NFC", re.sub(r" \(\d+\)$", "", clip.source.rpartition("/")[2]))


def _fit_alike(groups: Sequence[tuple[list[Clip], list[Clip]]]) -> None:
    jobs = []
    for saved, here in groups:
        fits = {fit for clip in saved for fit in clip.systems}
        jobs += [(clip, fits) for clip in here if clip.has_video and fits - clip.systems.keys()]
    list(in_order(lambda job: [job[0].system(*fit) for fit in job[1]], jobs))


def _pairs(saved: list[Clip], here: list[Clip]) -> Iterator[tuple[Clip, Clip]]:
    """The likeliest pairs go first, so that a near miss does not take the place of the true match."""
    cells_of = cache(_cells)  # a double usually has the very same thumbnail
    cells = {clip: cells_of(clip.thumbnail) for clip in (*saved, *here)}
    gaps = _rough_gaps(saved, here, cells)
    free = np.ones(len(here), bool)
    for row in np.argsort(gaps.min(axis=1), kind="stable"):
        model, left = saved[row], np.where(free, gaps[row], np.inf)
        for _ in range(_TRIES):
            if left[column := left.argmin()] == np.inf:
                break
            if _same_footage(model, here[column], cells[model], cells[here[column]]):
                free[column] = False
                yield model, here[column]
                break
            left[column] = np.inf


def _rough_gaps(saved: list[Clip], here: list[Clip], cells: dict[Clip, Array | None]) -> Array:
    """A quick ranking, as thousands of files may share a name. It is infinite where the times differ."""
    observations = sorted(set.intersection(*(set(_means(clip)) for clip in cells)))

    def sketch(clip: Clip) -> Array:
        picture, means = cells[clip], _means(clip)
        parts = [np.zeros(np.prod(_CELLS)) if picture is None else picture / 255]
        for mean in (means[observation] for observation in observations):
            sample = mean[:: 1 + len(mean) // 64]
            parts.append(sample / (np.linalg.norm(sample) or 1))
        return np.concatenate(parts)

    numbers = {label: number for number, label in enumerate({clip.label for clip in cells})}
    A, B = (np.array([sketch(clip) for clip in clips]) for clips in (saved, here))
    facts, (start, duration, label) = (
        np.array([(clip.start, clip.duration, numbers[clip.label]) for clip in clips]).T
        for clips in (saved, here)
    )
    gaps, squares = np.empty((len(A), len(B)), np.float32), np.sum(B**2, axis=1)
    for rows in (slice(first, first + _BLOCK) for first in range(0, len(A), _BLOCK)):
        own_start, own_duration, own_label = facts[:, rows, None]
        block = np.sum(A[rows] ** 2, axis=1)[:, None] + squares - 2 * A[rows] @ B.T
        block += 1e-9 * (own_label != label)  # among copies of one file, the one from the same folder
        in_time = (abs(own_start - start) <= _START_GAP) & (abs(own_duration - duration) <= _DURATION_GAP)
        gaps[rows] = np.where(in_time, block, np.inf)
    return gaps


def _same_footage(a: Clip, b: Clip, a_cells: Array | None, b_cells: Array | None) -> bool:
    a_means, b_means = _means(a), _means(b)
    means = [_relative_gap(a_means[name], b_means[name]) for name in a_means if name in b_means]
    if a_cells is None or b_cells is None:
        alike = bool(means) and max(means) < _MEAN_GAP / 10
    else:
        alike = abs(a_cells - b_cells).max() <= (_CELL_GAP if means else _CELL_GAP_ALONE)
    if not alike or (means and not np.mean(means) <= _MEAN_GAP):
        return False
    fits = [fit for fit in a.systems if fit in b.systems]
    forecasts = [_relative_gap(_forecast(a.systems[fit]), _forecast(b.systems[fit])) for fit in fits]
    return not fits or bool(np.mean(forecasts) <= _FORECAST_GAP)


def _cells(thumbnail: bytes) -> Array | None:
    """The mean grey of each cell of a grid, or None if the picture is damaged."""
    try:
        image = JpegImageFile(io.BytesIO(thumbnail))
        if max(image.size) > _MOST_THUMBNAIL_SIDE:
            return None
        return np.asarray(image.convert("L").convert("F").resize(_CELLS, Image.Resampling.BOX)).ravel()
    except (OSError, SyntaxError, ValueError):
        return None


def _means(clip: Clip) -> dict[str, Array]:
    """By observation. They are the same at every order."""
    return {observation: system.mean for (observation, _), system in clip.systems.items()}


def _forecast(system: LDS) -> Array:
    """The first outputs without noise. Unlike P and Q, they do not depend on the signs that a fit chose."""
    states = [system.x0]
    for _ in range(_FORECAST_STEPS - 1):
        states.append(system.Q @ states[-1])
    return np.array(states) @ system.P.T


def _relative_gap(a: Array, b: Array) -> float:
    return float(np.linalg.norm(a - b) / (max(np.linalg.norm(a), np.linalg.norm(b)) or 1))
