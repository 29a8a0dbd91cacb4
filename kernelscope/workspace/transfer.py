"""Messages between the server and a worker.

A large array goes in pieces. Copied whole, it would hold the GIL, and with it every visitor's page.
"""

import io
from contextvars import ContextVar
from multiprocessing.connection import Connection
from multiprocessing.reduction import ForkingPickler
from typing import Any

import numpy as np

_PIECE_BYTES = 2**20
_arrived: ContextVar[list[np.ndarray]] = ContextVar("arrived")


def send(connection: Connection, message: object) -> None:
    packer = _Packer(rest := io.BytesIO())
    packer.dump(message)
    connection.send([(array.shape, array.dtype) for array in packer.arrays])
    for array in packer.arrays:
        for piece in _pieces(array):
            connection.send_bytes(piece)
    connection.send_bytes(rest.getbuffer())


def receive(connection: Connection) -> Any:
    arrays = [np.empty(shape, dtype) for shape, dtype in connection.recv()]
    for array in arrays:
        for piece in _pieces(array):
            connection.recv_bytes_into(piece)
    token = _arrived.set(arrays)
    try:
        return connection.recv()
    finally:
        _arrived.reset(token)


def size_of(message: object) -> int:
    """The bytes that it takes on the way."""
    packer = _Packer(rest := io.BytesIO())
    packer.dump(message)
    return rest.tell() + sum(array.nbytes for array in packer.arrays)


class _Packer(ForkingPickler):
    """Sets large arrays aside, and leaves their numbers in the message."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.arrays: list[np.ndarray] = []

    def reducer_override(self, value: Any) -> Any:
        if type(value) is not np.ndarray or value.dtype.kind not in "fiucb" or value.nbytes <= _PIECE_BYTES:
            return NotImplemented
        by_columns = value.flags.f_contiguous
        self.arrays.append(value.T if by_columns else np.ascontiguousarray(value))
        return _take, (len(self.arrays) - 1, by_columns)


def _take(number: int, by_columns: bool) -> np.ndarray:
    array = _arrived.get()[number]
    return array.T if by_columns else array


def _pieces(array: np.ndarray) -> list[memoryview]:
    content = array.reshape(-1).view(np.uint8).data
    return [content[at : at + _PIECE_BYTES] for at in range(0, len(content), _PIECE_BYTES)]
