"""Kernelscope from Python: `import kernelscope as ks`. docs/python.md describes these names.

docs/architecture.md maps the folders of the app behind them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kernelscope.interface import Dataset, read_clips, read_graphs, read_series, read_table, read_texts

__all__ = ["Dataset", "read_clips", "read_graphs", "read_series", "read_table", "read_texts"]


def __getattr__(name: str) -> Any:
    if name in __all__:
        return getattr(import_module("kernelscope.interface"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
