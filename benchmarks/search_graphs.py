"""Find best on MUTAG and PTC_MR, nested, against GraKeL's Weisfeiler-Lehman kernel on the same folds.

The outer folds are stratified 5-fold splits, with three shuffles. Within each training set we run the whole
search, and the peer chooses its rounds (1 to 5) and an SVM's C (0.1 to 1,000) by another 5-fold split.
"""

import os

import numpy as np
from grakel.kernels import WeisfeilerLehman
from sklearn.model_selection import GridSearchCV, RepeatedStratifiedKFold
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import kernelscope as ks
from kernels import Graph
from kernels.core.arrays import Array

SHUFFLES, FOLDS = 3, 5


def peer(grams: list[Array], y: Array, train: Array, test: Array) -> float:
    search = GridSearchCV(SVC(kernel="precomputed"), {"C": np.logspace(-1, 3, 5)}, cv=FOLDS)
    scores = [search.fit(gram[np.ix_(train, train)], y[train]).best_score_ for gram in grams]
    gram = grams[np.argmax(scores)]
    return search.fit(gram[np.ix_(train, train)], y[train]).score(gram[np.ix_(test, train)], y[test])


def ours(graphs: list[Graph], y: Array, train: Array, test: Array) -> float:
    model = ks.KernelClassifier().fit([graphs[i] for i in train], y[train])
    return model.score([graphs[i] for i in test], y[test])


def main() -> None:
    for name in ("MUTAG", "PTC_MR"):
        data = ks.read_graphs(f"{os.environ['KERNELSCOPE_TEST_DATA']}/graphs/{name}")
        graphs, y = data.items, np.array(data.labels)
        inputs = [[np.array(graph.adjacency), dict(enumerate(graph.labels))] for graph in graphs]
        grams = [WeisfeilerLehman(n_iter=h, normalize=True).fit_transform(inputs) for h in range(1, 6)]
        splits = RepeatedStratifiedKFold(n_splits=FOLDS, n_repeats=SHUFFLES, random_state=2).split(y, y)
        with threadpool_limits(1):
            scores = np.array([(ours(graphs, y, *split), peer(grams, y, *split)) for split in splits])
        for who, each in zip(
            ("ours", "GraKeL"), scores.T.reshape(2, SHUFFLES, FOLDS).mean(axis=2), strict=True
        ):
            print(f"{name:7} {who:7} {each.mean():.3f} (shuffles: {', '.join(f'{x:.3f}' for x in each)})")
        print(
            f"{name:7} difference {np.subtract(*scores.mean(axis=0)):+.3f} (target −0.01 or more)", flush=True
        )


if __name__ == "__main__":
    main()
