"""Gaussian-process regression, and the search for the parameters that make the data most likely."""

from kernels.regression.posterior import GaussianProcess, Prediction
from kernels.regression.search import Optimum, optimise
from kernels.regression.sparse import SparseGaussianProcess

__all__ = ["GaussianProcess", "Optimum", "Prediction", "SparseGaussianProcess", "optimise"]
