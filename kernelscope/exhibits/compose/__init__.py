"""Nested kernels: their parts, the rules that build them, and presets."""
