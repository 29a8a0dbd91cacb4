"""Kernels on strings."""

from kernels.strings.ngram import NGramKernel

__all__ = ["NGramKernel"]
