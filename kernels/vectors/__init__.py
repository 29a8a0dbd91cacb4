"""Kernels on vectors."""

__all__: list[str] = []
