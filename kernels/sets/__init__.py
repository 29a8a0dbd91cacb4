"""Kernels on sets."""

__all__: list[str] = []
