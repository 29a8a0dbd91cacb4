from concurrent.futures import ThreadPoolExecutor
from multiprocessing import Pipe

import numpy as np

from kernelscope.workspace.transfer import receive, send, size_of


def test_large_arrays_arrive_as_they_left():
    square = np.random.default_rng(0).normal(size=(700, 600))
    arrays = [square, square, square.T, square[:, ::2], square.astype("f4").ravel(), square[:3]]
    arrays.append(np.full(200_000, "text", dtype=object))
    ours, theirs = Pipe()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(send, theirs, {"arrays": arrays})
        arrived = receive(ours)["arrays"]
    for before, after in zip(arrays, arrived, strict=True):
        np.testing.assert_array_equal(after, before, strict=True)
        assert after.flags.f_contiguous == before.flags.f_contiguous and after.flags.writeable
    assert arrived[0] is arrived[1]
    assert square.nbytes < size_of([square, square]) < square.nbytes + 1000
