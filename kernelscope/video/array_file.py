"""Named arrays in a scratch file: a line of JSON, and their bytes.

Not .npz, whose headers go through Python's parser. In Python 3.11.7 that can fail on several threads.
"""

import json
import math
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from kernels.core.arrays import Array


def write_arrays(path: Path, arrays: Mapping[str, Array]) -> None:
    places, offset = {}, 0
    for name, array in arrays.items():
        places[name] = (array.dtype.str, array.shape, offset)
        offset += array.nbytes
    with path.open("wb") as file:
        file.write(json.dumps(places).encode() + b"\n")
        file.writelines(array.tobytes() for array in arrays.values())


def read_array(path: Path, name: str) -> Array:
    with path.open("rb") as file:
        dtype, shape, offset = json.loads(file.readline())[name]
        return np.fromfile(file, dtype, math.prod(shape), offset=offset).reshape(shape)
