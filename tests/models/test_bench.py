"""The bench's mathematics, against scikit-learn, brute force and simulation."""

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.gaussian_process import kernels as peer
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

import kernels as k
from kernelscope import hold_out
from kernelscope.errors import InputError
from kernelscope.models.bench import scores
from kernelscope.models.bench.grams import Grams
from kernelscope.models.bench.leaderboard import read_attempts
from kernelscope.models.bench.learners import calibrated, log_probabilities, signs_of, trained
from kernelscope.models.bench.search import find_best
from kernelscope.models.bench.task import Model, Task
from kernelscope.models.bench.validation import cross_validate, leave_out, spread_of
from kernelscope.models.split import folds_of

RNG = np.random.default_rng(0)
CODES = np.arange(60) % 3
X, NEW = RNG.standard_normal((60, 2)) + 1.5 * np.eye(3)[CODES, :2], RNG.standard_normal((20, 2))
KERNEL = k.RBF(0.8)
GRAM, CROSS = KERNEL(X), KERNEL(NEW, X)


def scores_of(learner, codes, Cs):
    machines = trained(GRAM, signs_of(codes, codes.max() + 1), learner, Cs)
    return [machine.scores(CROSS, np.ones(len(NEW))) for machine in machines]


def test_the_svm_is_scikit_learns_at_every_c_even_past_the_hard_margin():
    Cs = [0.1, 10, 1e5, 1e6]
    for C, ours in zip(Cs, scores_of("svm", CODES, Cs), strict=True):
        theirs = OneVsRestClassifier(SVC(C=C, gamma=0.5 / 0.8**2)).fit(X, CODES).decision_function(NEW)
        assert ours == pytest.approx(theirs, rel=0.02, abs=0.02)


def test_kernel_ridge_is_scikit_learns_about_the_mean():
    signs = signs_of(CODES, 3)
    theirs = (
        KernelRidge(alpha=0.25, kernel="precomputed").fit(GRAM, signs - signs.mean(axis=0)).predict(CROSS)
    )
    assert scores_of("ridge", CODES, [4])[0] == pytest.approx(theirs + signs.mean(axis=0), abs=1e-7)


@pytest.mark.parametrize("count", [2, 3])
def test_the_gp_gives_scikit_learns_probabilities(count):
    codes = CODES.clip(max=count - 1)
    theirs = GaussianProcessClassifier(5 * peer.RBF(0.8), optimizer=None).fit(X, codes)
    (ours,) = scores_of("gp", codes, [5])
    assert np.exp(log_probabilities(ours, None)) == pytest.approx(theirs.predict_proba(NEW), abs=0.015)
    if count == 2:
        mean, variance = theirs.latent_mean_and_variance(NEW)
        assert ours[:, 0] == pytest.approx(mean / np.sqrt(1 + np.pi * variance / 8), abs=1e-5)


def test_calibration_recovers_the_true_odds():
    rng = np.random.default_rng(1)
    raw = rng.standard_normal((4000, 3))
    codes = (2.5 * raw + rng.gumbel(size=raw.shape)).argmax(axis=1)
    assert calibrated(raw, codes) == pytest.approx(2.5, rel=0.06)


def test_cross_validation_is_scikit_learns_on_the_same_folds():
    task = Task("table", X, CODES, np.arange(3))
    svm = OneVsRestClassifier(SVC(C=3, gamma=0.5 / 0.8**2))
    theirs = cross_val_predict(svm, X, CODES, cv=PredefinedSplit(task.folds))
    assert cross_validate(task, Model(KERNEL, C=3)).predicted.tolist() == theirs.tolist()


@pytest.mark.parametrize("groups", [None, np.arange(60) // 7])
def test_leaving_out_in_closed_form_equals_refitting(groups):
    y = X[:, 0] ** 2 - np.mean(X[:, 0] ** 2)
    task = Task("table", X, y, groups=groups)
    found, offset = leave_out(task, GRAM), spread_of(GRAM)
    split = PredefinedSplit(np.arange(60) if groups is None else task.folds)
    refitted = cross_val_predict(
        KernelRidge(alpha=found.penalty, kernel="precomputed"), GRAM + offset, y, cv=split
    )
    assert found.losses == pytest.approx((y - refitted) ** 2, rel=1e-5, abs=1e-9)


def test_kept_gram_matrices_are_the_kernels_own_and_spare_the_fits(monkeypatch):
    series = list(RNG.standard_normal((8, 30, 2)))
    inner = k.GaussianOf(k.FittedSystems(k.Normalized(k.SubspaceKernel()), 2, 2))
    kernel = k.Rescaled(2 * inner * k.OnColumns(k.RawTraceKernel(), [1]) + k.WhiteNoise(), spread=[1, 3])
    moved = kernel.replace({"kernel.parts.0.parts.0.kernel.kernel.kernel.kernel.decay": 1})
    expected, grams = moved(series), Grams(series)
    assert grams(kernel) == pytest.approx(kernel(series))
    monkeypatch.setattr(k.LDS, "fit", None)
    assert grams(moved) == pytest.approx(expected) != grams(kernel)


def test_the_interval_of_an_accuracy_is_wilsons_and_widens_for_groups():
    right = np.arange(50) < 40
    assert scores.accuracy(right)[1:] == pytest.approx(
        tuple(binomtest(40, 50).proportion_ci(method="wilson"))
    )
    assert scores.accuracy(right, np.arange(50) // 10).low < scores.accuracy(right).low - 0.2


def test_the_interval_of_an_error_holds_the_truth_about_19_times_in_20():
    found = np.array(
        [scores.error(misses) for misses in 3 * np.random.default_rng(2).standard_normal((400, 80))]
    )
    assert 0.91 < np.mean((found[:, 1] < 3) & (found[:, 2] > 3)) < 0.98


def test_splits_keep_classes_groups_and_moments_whole():
    classes = np.repeat(["a", "b", "c"], [70, 29, 1])
    assert np.unique(classes[hold_out(100, classes=classes)], return_counts=True)[1].tolist() == [14, 6]
    groups = RNG.integers(9, size=100)
    held, folds = hold_out(100, groups=groups), folds_of(100, groups=groups)
    assert 10 < held.sum() < 30 and not set(groups[held]) & set(groups[~held])
    assert all(len(set(folds[groups == group])) == 1 for group in range(9))
    held = hold_out(100, times=groups)
    assert groups[held].min() > groups[~held].max()
    with pytest.raises(InputError, match="one group"):
        hold_out(3, groups="aaa")


def test_the_search_finds_the_columns_that_matter_and_keeps_to_its_budget():
    rng = np.random.default_rng(3)
    points = rng.standard_normal((150, 16)) * np.logspace(-3, 3, 16)
    task = Task("table", points, (points[:, 2] * points[:, 11] > 0).astype(int), np.arange(2))
    found = find_best(task, budget=40)
    assert found.tried <= 40 and found.model.standardize
    assert {2, 11} <= set(next(iter(found.finalists.values())).kernel.columns)
    assert found == find_best(Task("table", points, task.y, task.classes), budget=40)


@pytest.mark.parametrize(
    "text", ["", "{}x", "[1]", '[["a",{},"b","c","d","e",1]]', '[["a",[],"b","c","d",1,1]]']
)
def test_a_damaged_leaderboard_is_dropped(text):
    assert read_attempts(text) == []
