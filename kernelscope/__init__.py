"""Kernelscope from Python: `import kernelscope as ks`. docs/python.md describes these names.

docs/architecture.md maps the folders of the app behind them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kernelscope.embedding import embed
    from kernelscope.estimators import KernelClassifier, KernelRegressor
    from kernelscope.examples import example
    from kernelscope.hosts.notebook import plot, show
    from kernelscope.interface import Dataset, read_clips, read_graphs, read_series, read_table, read_texts
    from kernelscope.models.split import hold_out
    from kernelscope.sklearn_kernel import as_sklearn
    from kernelscope.video.observed import Observed

__all__ = [
    "Dataset",
    "KernelClassifier",
    "KernelRegressor",
    "Observed",
    "as_sklearn",
    "embed",
    "example",
    "hold_out",
    "plot",
    "read_clips",
    "read_graphs",
    "read_series",
    "read_table",
    "read_texts",
    "show",
]
# Where each is, if not in `interface`.
_MODULES = {
    "KernelClassifier": "estimators",
    "KernelRegressor": "estimators",
    "Observed": "video.observed",
    "as_sklearn": "sklearn_kernel",
    "embed": "embedding",
    "example": "examples",
    "hold_out": "models.split",
    "plot": "hosts.notebook",
    "show": "hosts.notebook",
}


def __getattr__(name: str) -> Any:
    if name in __all__:
        return getattr(import_module(f"kernelscope.{_MODULES.get(name, 'interface')}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
