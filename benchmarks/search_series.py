"""Find best on the four `.ts` sets' published splits, against aeon's MiniRocket.

Each side fits on the training file alone, with its defaults, and predicts the test file. Times are CPU
seconds of both steps on one thread. MiniRocket's are of a second run, once numba has compiled it, and its
series are padded with zeros to one length, as it needs. aeon wants an older numpy than the app, so it is
installed in an environment of its own, .venv/aeon. Further arguments name other `NAME_TRAIN.ts` files.
"""

import json
import os
import subprocess
import sys
import time
import venv
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

import kernelscope as ks

SETS = ("BasicMotions", "JapaneseVowels", "GunPoint", "OSULeaf")
ENVIRONMENT = Path(sys.prefix, "aeon")
PEER = """
import json, sys, time
import numpy as np
from aeon.classification.convolution_based import MiniRocketClassifier
from aeon.datasets import load_from_ts_file

for train in sys.argv[1:]:
    (X, y), (new, truth) = (load_from_ts_file(name) for name in (train, train.replace("_TRAIN", "_TEST")))
    steps = max(each.shape[1] for each in [*X, *new])
    X, new = (np.array([np.pad(x, ((0, 0), (0, steps - x.shape[1]))) for x in side]) for side in (X, new))
    for _ in range(2):
        start = time.process_time()
        accuracy = MiniRocketClassifier(random_state=0).fit(X, y).score(new, truth)
    print(json.dumps([accuracy, time.process_time() - start]))
"""


def minirocket(paths: list[str]) -> list[list[float]]:
    python = ENVIRONMENT / "bin" / "python"
    if not python.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "aeon==1.6.0"], check=True)
    threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")
    lines = subprocess.check_output([python, "-I", "-c", PEER, *paths], env=os.environ | threads)
    return [json.loads(line) for line in lines.splitlines()]


def ours(path: str) -> tuple[float, float]:
    train, test = ks.read_series(path), ks.read_series(path.replace("_TRAIN", "_TEST"))
    model, start = ks.KernelClassifier(), time.process_time()
    with threadpool_limits(1):
        accuracy = model.fit(train.items, train.labels).score(test.items, test.labels)
    return accuracy, time.process_time() - start


def main() -> None:
    paths = sys.argv[1:] or [f"{os.environ['KERNELSCOPE_TEST_DATA']}/series/{name}_TRAIN.ts" for name in SETS]
    found = np.hstack([[ours(path) for path in paths], minirocket(paths)])
    for path, (accuracy, seconds, theirs, their_seconds) in zip(paths, found, strict=True):
        name = Path(path).stem.removesuffix("_TRAIN")
        print(
            f"{name:24} {accuracy:.3f} in {seconds:.1f} s   MiniRocket {theirs:.3f} in {their_seconds:.2f} s"
        )
    accuracy, seconds, theirs, their_seconds = found.mean(axis=0)
    print(f"mean {accuracy:.4f} (target 0.97), MiniRocket {theirs:.4f}")
    print(f"time {seconds / their_seconds:.1f}× MiniRocket's (target 20× or less)")


if __name__ == "__main__":
    main()
