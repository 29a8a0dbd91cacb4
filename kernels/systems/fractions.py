"""A discounted sum over pairs of modes as partial fractions, whose numerators serve every decay.

With z = e^(−λ) and p = aᵢbⱼ, the real part of w / (1 − zp) is (Re w − z Re(w p̄)) / |1 − zp|².
"""

from typing import NamedTuple, Self

import numpy as np

from kernels.core.arrays import Array


class Fractions(NamedTuple):
    """The numerators have the axes (first mode, first system, second mode, second system), joined in twos."""

    constant: Array
    slope: Array
    rows: Array  # |1 − zp|² is rows @ diag(1, z, z, z²) @ columns
    columns: Array
    shape: tuple[int, ...]

    @classmethod
    def of(cls, a: Array, residues: Array, b: Array) -> Self:
        """From the poles of each system and the tile of the w."""
        a, b = a.T.ravel(), b.T.ravel()
        residues = residues.transpose(1, 0, 3, 2)
        flat = residues.reshape(len(a), len(b))
        rows = np.column_stack([np.ones(len(a)), a.real, a.imag, np.abs(a) ** 2])
        columns = np.array([np.ones(len(b)), -2 * b.real, 2 * b.imag, np.abs(b) ** 2])
        slope = (flat * np.outer(a.conj(), b.conj())).real
        return cls(flat.real.copy(), slope.copy(), rows, columns, residues.shape)

    def at(self, z: float) -> Array:
        """The real part of Σ w / (1 − zp), for each pair of systems."""
        values = self.slope * -z
        values += self.constant
        values /= (self.rows * [1, z, z, z * z]) @ self.columns
        return values.reshape(self.shape).sum(axis=0).sum(axis=1)
