"""Estimate how the camera moves between frames, so that shake is not taken for motion in the scene.

Points are complex numbers about the frame's centre, and a camera move displaces z by a z + b: a turns and
zooms, b shifts.
"""

from itertools import pairwise

import cv2
import numpy as np

from kernels.core.arrays import Array

_AGREES = 0.25  # pixels
_LEAST_SUPPORT = 0.17  # share of the grid that must move as one; a person against a blank wall covers less


def camera_moves(frames: Array) -> Array | None:
    """(a, b) from each frame to the next, or None if no rigid background is in view."""
    points, moves, tracked = _tracks(frames)
    weights = _consensus(points, moves, tracked)
    for _ in range(2):
        total = weights.sum(axis=1, keepdims=True) + 1e-9
        centre, shift = ((weights * each).sum(axis=1, keepdims=True) / total for each in (points, moves))
        arms = points - centre
        a = (weights * (moves - shift) * arms.conj()).sum(axis=1, keepdims=True)
        a /= (weights * np.abs(arms) ** 2).sum(axis=1, keepdims=True) + 1e-9
        b = shift - a * centre
        weights = tracked * _agreement(moves - a * points - b)
    if np.median(weights.mean(axis=1)) < _LEAST_SUPPORT:
        return None
    return np.hstack([a, b])


def _tracks(frames: Array) -> tuple[Array, Array, Array]:
    """A grid of points, how each moves at each step, and whether it had enough texture to tell."""
    height, width = frames.shape[1:]
    x, y = np.meshgrid(np.linspace(0.1, 0.9, 6) * width, np.linspace(0.12, 0.88, 5) * height)
    grid = np.column_stack([x.ravel(), y.ravel()]).astype(np.float32)
    found = [
        cv2.calcOpticalFlowPyrLK(a, b, grid, grid.copy(), winSize=(11, 11), maxLevel=1, criteria=(3, 6, 0.03))
        for a, b in pairwise(frames)
    ]
    moves = (np.array([each[0] for each in found]) - grid) @ [1, 1j]
    tracked = np.array([each[1][:, 0] for each in found], bool)
    return (grid - (width / 2, height / 2)) @ [1, 1j], moves, tracked


def _consensus(points: Array, moves: Array, tracked: Array) -> Array:
    """Each point's agreement with the best of the moves that pairs of distant points suggest."""
    points, moves = points.astype(np.complex64), moves.astype(np.complex64)
    first, second = np.triu_indices(len(points), 1)
    lengths = np.abs(points[first] - points[second])
    far = np.flatnonzero(lengths > 0.45 * lengths.max())[::3]
    first, second = first[far], second[far]
    a = (moves[:, first] - moves[:, second]) / (points[first] - points[second])
    b = moves[:, first] - a * points[first]
    votes = tracked[:, None] * _agreement(moves[:, None] - a[..., None] * points - b[..., None])
    return votes[np.arange(len(votes)), votes.sum(axis=2).argmax(axis=1)]


def _agreement(errors: Array) -> Array:
    return 1 / (1 + (errors.real**2 + errors.imag**2) / _AGREES**2) ** 2
