"""Random-walk kernels on MUTAG: speed against GraKeL, and accuracy by nested cross-validation.

Speed is the CPU time of the 188 × 188 Gram matrix at w = 0.01, from adjacency arrays and label lists, with
one BLAS thread: the best of three runs for `kernels`, one run for GraKeL. GraKeL's labelled kernel counts
every pair of vertices as a common walk of length 0, whatever their labels; the pairs with unlike labels are
added to our values before they are compared. GraKeL stops its solver at a residual of 1e-6 or after 20
steps, so its slow exact method is compared too, on the first 12 graphs.

Accuracy is that of an SVM over stratified 10-fold splits, repeated with three shuffles. Within each
training set, another 10-fold split chooses w, the labels that must agree, normalisation and C.
"""

import os
import time
from itertools import product
from pathlib import Path

import numpy as np
from grakel.kernels import RandomWalk, RandomWalkLabeled
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from kernels import Graph, NStepWalkKernel, RandomWalkKernel
from kernels.core.kernel import normalize
from kernels.graphs.walks import weight_limit
from kernelscope.readers.graphs.files import GRAPHS
from kernelscope.readers.reading import Reading
from kernelscope.readers.sources import from_paths

WEIGHT = 0.01
SHARES_OF_THE_LIMIT = (0.1, 0.5, 0.9)
PENALTIES = (0.1, 1, 10, 100)
SHUFFLES = 3


def timed(function):
    start = time.process_time()
    result = function()
    return time.process_time() - start, result


def speed(graphs, labels, peer, target):
    raw = [(np.array(graph.adjacency), graph.labels) for graph in graphs]
    kernel = RandomWalkKernel(WEIGHT, labels)
    runs = [timed(lambda: kernel([Graph(W, atoms) for W, atoms in raw])) for _ in range(3)]
    ours, gram = min(seconds for seconds, _ in runs), runs[0][1]
    inputs = [[W, dict(enumerate(atoms))] for W, atoms in raw]
    theirs, expected = timed(lambda: peer(lamda=WEIGHT).fit_transform(inputs))
    exact = peer(lamda=WEIGHT, method_type="baseline").fit_transform(inputs[:12])
    gram = gram + NStepWalkKernel(0)(graphs) - NStepWalkKernel(0, labels=labels)(graphs)
    print(
        f"labels={labels}: {ours:.3f} s, GraKeL {theirs:.1f} s, {theirs / ours:.0f}× (target {target}×); "
        f"largest relative difference {np.abs(gram / expected - 1).max():.1e}, "
        f"from its exact method {np.abs(gram[:12, :12] / exact - 1).max():.1e}",
        flush=True,
    )


def folds(classes, seed):
    return list(StratifiedKFold(10, shuffle=True, random_state=seed).split(classes, classes))


def correct(gram, penalty, classes, train, test):
    machine = SVC(C=penalty, kernel="precomputed").fit(gram[np.ix_(train, train)], classes[train])
    return (machine.predict(gram[np.ix_(test, train)]) == classes[test]).sum()


def nested_accuracy(grams, classes, seed):
    candidates, hits = list(product(grams, PENALTIES)), 0
    for train, test in folds(classes, seed):
        inner = [(train[fit], train[check]) for fit, check in folds(classes[train], seed)]
        best = max(
            candidates, key=lambda candidate: sum(correct(*candidate, classes, *split) for split in inner)
        )
        hits += correct(*best, classes, train, test)
    return hits / len(classes)


def standardized(gram):
    """An SVM ignores the mean in feature space, but its single-precision solver stalls on a large one."""
    centred = gram - gram.mean(axis=0) - gram.mean(axis=1, keepdims=True) + gram.mean()
    return centred / np.diag(centred).mean()


def accuracy(graphs, classes):
    grams = []
    for share, labels in product(SHARES_OF_THE_LIMIT, ("none", "vertices", "both")):
        gram = RandomWalkKernel(share * weight_limit(graphs), labels)(graphs)
        grams += [standardized(gram), standardized(normalize(gram))]
    scores = [nested_accuracy(grams, classes, seed) for seed in range(SHUFFLES)]
    majority = np.unique(classes, return_counts=True)[1].max() / len(classes)
    each = ", ".join(f"{score:.3f}" for score in scores)
    print(
        f"nested 10-fold accuracy: {np.mean(scores):.3f} (shuffles: {each}), "
        f"the larger class alone {majority:.3f} (target 0.85)"
    )


def main():
    folder = Path(os.environ["KERNELSCOPE_TEST_DATA"]) / "graphs" / "MUTAG"
    networks = GRAPHS(from_paths([folder]), Reading())
    graphs = [network.graph for network in networks]
    with threadpool_limits(1):
        speed(graphs, "none", RandomWalk, 50)
        speed(graphs, "vertices", RandomWalkLabeled, 10)
        accuracy(graphs, np.array([network.group for network in networks]))


if __name__ == "__main__":
    main()
