"""Kernels on systems."""

__all__: list[str] = []
