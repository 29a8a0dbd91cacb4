"""`standard_panels` at the import path that the documents teach."""

from kernelscope.views.shared.standard import standard_panels

__all__ = ["standard_panels"]
