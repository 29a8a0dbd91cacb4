"""Random systems, and their kernels by brute force."""

import numpy as np

from kernels import LDS
from kernels.core.arrays import psd_root


def random_system(rng, m=6, n=3, radius=0.8, **given):
    Q, noise = rng.standard_normal((2, n, n))
    parts = {
        "P": rng.standard_normal((m, n)),
        "Q": radius * Q / np.abs(np.linalg.eigvals(Q)).max(),
        "S": noise @ noise.T,
        "R": rng.uniform(0.1, 1, m),
        "x0": rng.standard_normal(n),
    }
    return LDS(**parts | given)


def in_basis(system, basis):
    back = np.linalg.inv(basis)
    S = basis @ system.S @ basis.T
    return LDS(
        system.P @ back, basis @ system.Q @ back, S, system.R, basis @ system.x0, continuous=system.continuous
    )


def observability(system, decay, steps=400):
    """The discounted P, PQ, PQ², … on the axes (step, output, state)."""
    rows = [system.P]
    for _ in range(steps - 1):
        rows.append(rows[-1] @ system.Q * np.exp(-decay / 2))
    return np.array(rows)


def subspace(system, decay):
    """An orthonormal basis of the observability subspace."""
    U, values, _ = np.linalg.svd(np.vstack(observability(system, decay)), full_matrices=False)
    return U[:, values > 1e-11 * values[0]]


def squared_cosines(a, b, decay):
    return np.linalg.svd(subspace(a, decay).T @ subspace(b, decay), compute_uv=False) ** 2


def summed_trajectory(a, b, decay):
    """The trajectory kernel term by term, for P with independent columns."""
    seen = [observability(system, decay) for system in (a, b)]
    gains = [np.linalg.solve(s.P.T @ s.P, s.P.T @ psd_root(s.P @ s.S @ s.P.T)) for s in (a, b)]
    roots = [psd_root(s.R if s.R.ndim == 2 else np.eye(s.outputs) * s.R) for s in (a, b)]
    noise = np.vdot(seen[0] @ gains[0], seen[1] @ gains[1]) + np.vdot(*roots)
    return np.vdot(seen[0][1:] @ a.x0, seen[1][1:] @ b.x0) + noise / np.expm1(decay)


def table(value, X, Y=None):
    return np.array([[value(a, b) for b in (X if Y is None else Y)] for a in X])


def assert_gram(got, expected, tolerance=1e-9):
    """Entries agree to a share of √(KᵢᵢKⱼⱼ)."""
    lengths = np.sqrt(np.abs(np.diag(expected))) + 1e-3
    assert np.abs((got - expected) / np.outer(lengths, lengths)).max() < tolerance
