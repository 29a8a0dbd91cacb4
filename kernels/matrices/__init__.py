"""Kernels on matrices."""

__all__: list[str] = []
