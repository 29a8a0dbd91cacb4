"""Time series, from tables in any of four layouts or from UEA `.ts` files.

Each layout gives `Track`s, as the file has them. `steps.py` makes those into evenly spaced `Recordings`.
"""

from kernelscope.readers.series.files import SERIES
from kernelscope.readers.series.layout import resembles
from kernelscope.readers.series.recordings import Recordings
from kernelscope.readers.series.uea import is_uea

__all__ = ["SERIES", "Recordings", "is_uea", "resembles"]
