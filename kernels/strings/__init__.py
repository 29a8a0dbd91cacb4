"""Kernels on strings."""

__all__: list[str] = []
