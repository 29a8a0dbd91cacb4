"""Gaussian-process regression on a table: data sets, starting kernels, fits and exports."""
