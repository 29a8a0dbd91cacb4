"""Two parallelograms in space: one fixed, and one that is tilted, spun and sheared."""

import numpy as np
from scipy.spatial.transform import Rotation

from kernels import TraceKernel, compound
from kernels.core.arrays import Array

# Two sides of a square of area 4, and the direction that it faces.
_FRAME = np.array([[2, -1, 2], [2, 2, -1], [-1, 2, 2]]) / 3
FIRST_MATRIX = 2 * _FRAME[:, :2]


def second_matrix(tilt: float, spin: float, shear: float) -> Array:
    """A, sheared and spun within its plane, then tilted out of it. Angles are in degrees."""
    turn = Rotation.from_euler("zx", [spin, tilt], degrees=True).as_matrix()
    return 2 * _FRAME @ turn @ np.array([[1, shear], [0, 1], [0, 0]])


def shadow_areas(B: Array) -> Array:
    """The signed areas on the xy, xz and yz walls: A's in the first row and B's in the second."""
    return compound([FIRST_MATRIX, B], 2)[..., 0].round(12)


def kernel_along_tilts(q: int, tilts: Array, spin: float, shear: float) -> Array:
    """The trace kernel k(A, B) of order q, at each tilt of B."""
    return TraceKernel(q)([FIRST_MATRIX], [second_matrix(tilt, spin, shear) for tilt in tilts])[0]
