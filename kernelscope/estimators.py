"""The bench as scikit-learn estimators. They run the page's own search and learners."""

import os
import warnings
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from kernels import Kernel
from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernels.core.mapped import with_channels
from kernelscope.errors import InputError
from kernelscope.interface import Dataset
from kernelscope.models.bench.encoding import (
    TableEncoding,
    as_items,
    columns_named,
    kind_of_items,
    labelled,
    listed,
    numeric_targets,
    suited,
)
from kernelscope.models.bench.learners import LEARNERS
from kernelscope.models.bench.predictor import Predictions, Predictor, has_noise
from kernelscope.models.bench.search import BUDGET, completed, find_best
from kernelscope.models.bench.task import MOST_EXACT, Model, Task, take
from kernelscope.models.fit import Z95
from kernelscope.sklearn_kernel import as_sklearn, given_kernel


class KernelEstimator(BaseEstimator):
    """What the classifier and the regressor share: from X and y to a task, and from X to predictions."""

    kernel: Kernel | str | None
    budget: int
    time_unit: str | Mapping[str, str] | None
    _channels: list[Any] | None
    _given: Kernel | None
    _kind: str
    _encoding: TableEncoding

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def set_params(self, **params: Any) -> Self:
        """A kernel's own parameters, such as `kernel__length_scale`, are set through `as_sklearn`."""
        kernel = params.get("kernel", self.kernel)
        if isinstance(kernel, Kernel | str) and any(name.startswith("kernel__") for name in params):
            params["kernel"] = as_sklearn(kernel)
        return super().set_params(**params)

    def _training(self, X: Any, y: Any, groups: Any) -> tuple[Kernel | None, Array, dict[str, Any]]:
        """The kernel that was given, the targets that are not blank, and the rest of their task."""
        kernel = self._given = given_kernel(self.kernel)
        if isinstance(X, str | os.PathLike):
            raise InputError(
                f"X must be a table or a list of items, got {brief(X)}. Read files with ks.read_…."
            )
        X, y = listed(X, kernel), X.labels if y is None and isinstance(X, Dataset) else y
        if not isinstance(self.budget, Integral) or self.budget < 1:
            raise InputError(f"budget must be a whole number of at least 1, got {brief(self.budget)}.")
        if y is None:
            raise InputError(f"{type(self).__name__} requires y to be passed, but the target y is None.")
        self._kind, y = kind_of_items(X, kernel), column_or_1d(_with_own_type(y), warn=True)
        items = self._table(X, reset=True) if self._kind == "table" else as_items(self._kind, X, kernel)
        for name, given in {"y": y, "groups": y if groups is None else groups}.items():
            if len(given) != len(items):
                raise InputError(f"X has {len(items)} items and {name} has {len(given)}. Give one for each.")
        if len(rows := np.flatnonzero(labelled(y))) < 2:
            raise InputError(f"Training takes 2 or more items with a target, got {len(rows)} sample(s).")
        if blank := len(y) - len(rows):
            warnings.warn(
                f"{blank:,} of the {len(y):,} items have a blank target, and are left out.", stacklevel=3
            )
        first = next(iter(X)) if self._kind == "series" else None
        self._channels = list(first.columns) if isinstance(first, pd.DataFrame) else None
        task = {"kind": self._kind, "groups": None if groups is None else np.asarray(groups, dtype=str)[rows]}
        if isinstance(items, pd.DataFrame):
            self._encoding = TableEncoding.of(items.iloc[rows], self.time_unit)
            self.time_units_ = units = self._encoding.time_units
            if kernel and units and self.time_unit is None:
                warnings.warn(
                    f"By their span, dates are counted in {units}. Give time_unit to fix that.", stacklevel=3
                )
            self._encoding.warn_of_free_text(len(rows), stacklevel=3)
            items, task["inputs"] = self._encoding(items), self._encoding.inputs
        return kernel and suited(kernel, self._kind), y[rows], task | {"items": take(items, rows)}

    def _finish(self, task: Task, model: Model) -> Self:
        self._predictor = Predictor(task, model)
        self.kernel_ = self._predictor.kernel
        for each in (task, task.validated):
            vars(each).pop("grams", None)
        return self

    def _table(self, X: Any, reset: bool) -> pd.DataFrame:
        if isinstance(X, pd.Series) and not reset and self.n_features_in_ > 1:
            raise InputError("X is one row or column. Give a DataFrame, such as df.iloc[[0]] for one row.")
        if not isinstance(X, pd.DataFrame):
            flat = self.kernel is not None and isinstance(X, list | tuple | pd.Series) and np.ndim(X) == 1
            X = np.reshape(X, (-1, 1)) if flat else X
            if _has_text(X):
                raise InputError("X holds a string among its numbers. Give text columns in a DataFrame.")
            return pd.DataFrame(
                validate_data(self, X, reset=reset, dtype=float, ensure_all_finite="allow-nan")
            )
        if not reset and hasattr(self, "feature_names_in_"):
            X = columns_named(X, list(self.feature_names_in_))
        if X.empty:
            raise InputError(f"X must have one or more rows and columns, got shape {X.shape}.")
        return validate_data(self, X, reset=reset, skip_check_array=True)

    def _predictions(self, X: Any) -> Predictions:
        check_is_fitted(self, "kernel_")
        X = listed(X, self._given)
        if self._kind == "table":
            return self._predictor(self._encoding(self._table(X, reset=False)))
        if isinstance(X, str | os.PathLike) or not hasattr(X, "__len__") or not len(X):
            raise InputError(f"X must be a list of one or more items, got {brief(X)}.")
        if self._channels and not isinstance(X, pd.DataFrame):
            X = with_channels(X, "X", self._channels)
        items = as_items(self._kind, X, self._given)
        if self._kind == "series" and (own := items[0].shape[1]) != (
            fitted := self._predictor.task.items[0].shape[1]
        ):
            raise InputError(
                f"X must be a list of series with {fitted} channel(s), as in training, got {own}."
            )
        return self._predictor(items)


def _has_text(X: Any) -> bool:
    cells = (
        np.asarray(X[:50], dtype=object)
        if isinstance(X, list | tuple | np.ndarray) and np.ndim(X)
        else np.zeros(0)
    )
    return any(isinstance(cell, str) for cell in cells.flat)


def _with_own_type(y: Any) -> Any:
    """scikit-learn would turn pandas' nullable whole numbers into floats."""
    return y.to_numpy(object, na_value=None) if isinstance(y, pd.Series) and y.dtype.kind in "iub" else y


class KernelClassifier(ClassifierMixin, KernelEstimator):
    """An SVM, kernel ridge or GP classifier with any kernel, on a table, series, graphs, texts or clips.

    X is a DataFrame, an (N, D) array, a list of items, or a `Dataset`, whose labels are the default y.
    An item with a blank label is left out of `fit`.

    Parameters
    ----------
    kernel : Kernel, str or None, default None
        With None, `fit` searches for one, as Find best does. One that is given is used as it is. Wrapped
        in `as_sklearn`, it lends its parameters to a grid search.
    learner : {"auto", "svm", "ridge", "gp"}, default "auto"
        "auto" chooses between the first two by cross-validation, or with a `C` is the SVM.
    C : float or None, default None
        How closely the training items are followed: the SVM's C, one over the ridge penalty, or the GP's
        prior variance. With None, cross-validation chooses it.
    budget : int, default 120
        About how many kernels the search may try.
    time_unit : str, dict or None, default None
        What dates are counted in, from "years" to "seconds". With None, their span sets `time_units_`.

    Attributes
    ----------
    kernel_, learner_, C_
        What was chosen. Given as arguments, they make the same model with no search.
    classes_ : array

    Examples
    --------
    >>> import kernelscope as ks
    >>> texts = ["the cat sat", "the cat ran", "a cat naps", "der Hund bellt", "ein Hund läuft", "der Hund"]
    >>> model = ks.KernelClassifier().fit(texts, ["en"] * 3 + ["de"] * 3)
    >>> model.predict(["the cat", "ein Hund"]).tolist()
    ['en', 'de']
    """

    def __init__(
        self,
        kernel: Kernel | str | None = None,
        *,
        learner: str = "auto",
        C: float | None = None,
        budget: int = BUDGET,
        time_unit: str | Mapping[str, str] | None = None,
    ) -> None:
        self.kernel, self.learner, self.C, self.budget = kernel, learner, C, budget
        self.time_unit = time_unit

    def fit(self, X: Any, y: Any = None, groups: Any = None) -> Self:
        """Items of one of `groups`, such as a subject, are left out together whenever something is chosen."""
        if self.learner not in ("auto", *LEARNERS):
            raise InputError(
                f"learner must be one of auto, {', '.join(LEARNERS)}, got {brief(self.learner)}."
            )
        if self.C is not None and not (isinstance(self.C, Real) and 0 < float(self.C) < np.inf):
            raise InputError(f"C must be a number above 0, or None, got {brief(self.C)}.")
        kernel, y, rest = self._training(X, y, groups)
        y = pd.Series(y).infer_objects().to_numpy() if y.dtype == object else y
        with np.errstate(invalid="ignore"):  # it casts inf before it refuses it
            check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError(f"All items are of one class, {brief(str(y[0]))}. Add items of another.")
        task = Task(y=codes, classes=self.classes_, **rest)
        learner = None if self.learner == "auto" else self.learner
        if self.C is not None:
            learner = learner or ("ridge" if len(task) > MOST_EXACT else "svm")
        if kernel is None:
            model = find_best(task, self.budget, learner).model
        else:
            model = (
                Model(kernel, False, learner)
                if learner and self.C
                else completed(task, kernel, False, learner)
            )
        model = model._replace(C=self.C or model.C)
        self.learner_, self.C_ = model.learner, model.C
        return self._finish(task, model)

    def predict(self, X: Any) -> Array:
        codes = self._predictions(X).values
        return self.classes_[codes]

    def predict_proba(self, X: Any) -> Array:
        """One column for each of `classes_`. The SVM's and ridge's are calibrated by cross-validation."""
        return np.asarray(self._predictions(X).probabilities)

    def decision_function(self, X: Any) -> Array:
        """Each class's score against all others; for two classes, that of the second alone."""
        scores = self._predictions(X).scores
        return scores[:, 0] if scores.shape[1] == 1 else scores


class KernelRegressor(RegressorMixin, KernelEstimator):
    """A Gaussian process with any kernel, on a table, series, graphs, texts or clips.

    X is as for `KernelClassifier`. The prior mean is that of y. Past 5,000 items it uses inducing points.

    Parameters
    ----------
    kernel : Kernel, str or None, default None
        With None, `fit` searches for one, as Find best does. One with a `WhiteNoise` term is used as it is.
        Any other is scaled, and given the noise of least leave-one-out error.
    log_target : bool, default False
        Whether to fit log y. Predictions are in y's own units, where they are medians.
    budget : int, default 120
        About how many kernels the search may try.
    time_unit : str, dict or None, default None
        What dates are counted in, from "years" to "seconds". With None, their span sets `time_units_`.

    Attributes
    ----------
    kernel_ : Kernel
        What was chosen, with its noise.

    Examples
    --------
    >>> import numpy as np
    >>> import kernelscope as ks
    >>> x = np.linspace(0, 6, 20)[:, None]
    >>> ks.KernelRegressor().fit(x, np.sin(x[:, 0])).predict([[np.pi / 2]]).round(2)
    array([1.])
    """

    def __init__(
        self,
        kernel: Kernel | str | None = None,
        *,
        log_target: bool = False,
        budget: int = BUDGET,
        time_unit: str | Mapping[str, str] | None = None,
    ) -> None:
        self.kernel, self.log_target, self.budget = kernel, log_target, budget
        self.time_unit = time_unit

    def fit(self, X: Any, y: Any = None, groups: Any = None) -> Self:
        """`groups` are as for `KernelClassifier.fit`."""
        kernel, y, rest = self._training(X, y, groups)
        self._logged = bool(self.log_target)
        task = Task(y=numeric_targets(y, self._logged), **rest)
        if kernel is None:
            return self._finish(task, find_best(task, self.budget).model)
        return self._finish(task, Model(kernel) if has_noise(kernel) else completed(task, kernel, False))

    def predict(self, X: Any, return_std: bool = False) -> Array | tuple[Array, Array]:
        """With `return_std`, also the standard deviation of a new observation, which includes the noise."""
        found = self._predictions(X)
        mean, sd = found.values, np.asarray(found.sd)
        if self._logged:
            mean, sd = np.exp(mean), np.exp(mean + sd**2 / 2) * np.sqrt(np.expm1(sd**2))
        return (mean, sd) if return_std else mean

    def predict_interval(self, X: Any) -> tuple[Array, Array]:
        """The low and high ends of the band that holds 95% of new observations."""
        found = self._predictions(X)
        low, high = found.values + np.outer([-Z95, Z95], np.asarray(found.sd))
        return (np.exp(low), np.exp(high)) if self._logged else (low, high)
