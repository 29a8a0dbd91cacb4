"""Gram matrices of 480 fitted systems (m = 3072, n = 10) against a SciPy Sylvester solve per pair.

Each system is fitted to a synthetic clip of 75 frames: noisy oscillations on patterns drawn from a shared
pool. The baseline is the plain loop over the upper triangle: PᵀP′, `scipy.linalg.solve_sylvester` and the
kernel's formula, with whatever belongs to one system computed beforehand and not timed. It runs on random
pairs, each row of them in turn as a loop would, and is scaled to all 115,440; those pairs also check the
values. "First" is the first work of a new process. Every time is the best of three, by the wall clock, and
commit 77b097c is timed in the same way.

`--scale N` instead reports the time and peak memory of one Gram matrix of each kind for N systems.
"""

import argparse
import os
import pickle
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import scipy.linalg

from benchmarks.baseline import COMMIT, ROOT, old_tree
from kernels import LDS, Kernel, SubspaceFredholmKernel, SubspaceKernel, Systems, TrajectoryKernel
from kernels.core.arrays import Array, psd_root

COUNT, OUTPUTS, ORDER, FRAMES, DECAY = 480, 3072, 10, 75, 0.1
TIMER = """
import pickle, sys, time
from kernels import LDS, Systems, parse

matrices, texts = pickle.load(sys.stdin.buffer)
systems = Systems([LDS(*each) for each in matrices])
for kernel in map(parse, texts):
    start = time.perf_counter()
    kernel(systems)
    print(time.perf_counter() - start)
"""


def fitted_systems(count: int) -> list[LDS]:
    rng = np.random.default_rng(0)
    pool = rng.standard_normal((64, OUTPUTS))
    grain = rng.standard_normal((4 * FRAMES, OUTPUTS))

    def clip() -> Array:
        phases = np.outer(np.arange(FRAMES), rng.uniform(0.05, 1.5, 6)) + rng.uniform(0, 7, 6)
        waves = np.hstack([np.sin(phases), np.cos(phases)]) * 0.75 ** rng.permutation(12)
        waves += 0.03 * rng.standard_normal(waves.shape).cumsum(axis=0)
        return waves @ rng.permutation(pool)[:12] + 0.1 * grain[rng.permutation(len(grain))[:FRAMES]]

    return [LDS.fit(clip(), ORDER) for _ in range(count)]


def solve(a: LDS, b: LDS, inverse: Array) -> tuple[Array, Array]:
    """PᵀP′ and M₂, given the inverse of the first system's Qᵀ."""
    product = a.P.T @ b.P
    return product, scipy.linalg.solve_sylvester(inverse, -np.exp(-DECAY) * b.Q, inverse @ product)


def baselines(systems: list[LDS]) -> dict[str, Callable[[int, int], float]]:
    inverses = [np.linalg.inv(s.Q.T) for s in systems]
    roots = [psd_root(s.S) for s in systems]
    own = [np.linalg.inv(solve(s, s, inverse)[1]) for s, inverse in zip(systems, inverses, strict=True)]

    def trajectory(i: int, j: int) -> float:
        a, b = systems[i], systems[j]
        product, M = solve(a, b, inverses[i])
        noise = np.vdot(roots[i] @ M @ roots[j], product) + OUTPUTS * np.sqrt(a.R * b.R)
        return a.x0 @ (M - product) @ b.x0 + noise / np.expm1(DECAY)

    def subspace(i: int, j: int) -> float:
        M = solve(systems[i], systems[j], inverses[i])[1]
        return np.linalg.eigvals(own[i] @ M @ own[j] @ M.T).real.sum()

    return {"trajectory": trajectory, "subspace": subspace}


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def time_kernels(tree: Path, systems: list[LDS], kernels: list[Kernel]) -> list[float]:
    """In a new process, with the code in `tree`."""
    given = pickle.dumps(([(s.P, s.Q, s.S, s.R, s.x0) for s in systems], list(map(repr, kernels))))
    command, environment = [sys.executable, "-P", "-c", TIMER], os.environ | {"PYTHONPATH": str(tree)}
    return list(map(float, subprocess.check_output(command, input=given, env=environment).split()))


def compare(old: Path) -> None:
    systems = fitted_systems(COUNT)
    rng = np.random.default_rng(1)
    pairs = [(i, j) for i in rng.choice(COUNT, 30) for j in rng.choice(COUNT, 100)]
    steps: dict[str, list[tuple[str, Kernel, int]]] = {
        "trajectory": [
            ("first Gram", TrajectoryKernel(DECAY), 25),
            ("new λ", TrajectoryKernel(2 * DECAY), 100),
            ("new weights", TrajectoryKernel(2 * DECAY, start=0.5), 500),
        ],
        "subspace": [
            ("first Gram", SubspaceKernel(1, DECAY), 25),
            ("new λ", SubspaceKernel(1, 2 * DECAY), 100),
            ("new q", SubspaceKernel(5, 2 * DECAY), 500),
            ("new μ", SubspaceFredholmKernel(3, 2 * DECAY), 500),
        ],
    }
    for name, pair in baselines(systems).items():

        def loop(pair: Callable[[int, int], float] = pair) -> list[float]:
            return [pair(i, j) for i, j in pairs]

        baseline = min(timed(loop) for _ in range(3)) * COUNT * (COUNT + 1) / 2 / len(pairs)
        kernels = [kernel for _, kernel, _ in steps[name]]
        runs = [[time_kernels(tree, systems, kernels) for tree in (old, ROOT)] for _ in range(3)]
        for (step, _, target), before, seconds in zip(steps[name], *np.min(runs, axis=0), strict=True):
            ratio = baseline / seconds
            print(
                f"{name:10} {step:11} {seconds:8.4f} s   baseline {baseline:5.1f} s   {ratio:7.1f}×   "
                f"at {COMMIT} {baseline / before:7.1f}×   target {target}×"
            )
        gram = kernels[0](systems)
        errors = (gram[*np.transpose(pairs)] - loop()) / np.sqrt(np.diag(gram)[np.array(pairs)].prod(axis=1))
        print(f"{name:10} largest difference from the baseline: {np.abs(errors).max():.1e} of √(KᵢᵢKⱼⱼ)")


def scale(count: int) -> None:
    systems = Systems(fitted_systems(count))
    for kernel in (TrajectoryKernel(DECAY), SubspaceKernel(1, DECAY)):
        seconds = timed(partial(kernel, systems))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        print(f"{kernel}: {count} systems in {seconds:.0f} s, peak memory {peak:.2f} GB, target 4 GB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=int, metavar="N")
    if count := parser.parse_args().scale:
        scale(count)
    else:
        with old_tree() as old:
            compare(old)
