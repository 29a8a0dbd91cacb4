"""A kernel setting that is held to one family."""

from typing import Any, TypeVar

from kernels import Kernel
from kernelscope.board import Board, kernel_setting
from kernelscope.errors import USER_ERRORS, InputError

Family = TypeVar("Family", bound=Kernel)


def held_kernel(board: Board, key: str, default: Family, inputs: Any) -> Family:
    """The kernel in the setting `key`, unless a link put one there that this tab cannot show."""
    kernel = kernel_setting(board, key, default, inputs=inputs)
    try:
        if not isinstance(kernel, type(default)):
            raise InputError(f"This view needs a {type(default).__name__}.")
        kernel.prepare(inputs[:1], "X")
    except USER_ERRORS as problem:
        board.notice(f"{problem} Showing the default kernel.")
        board.unset(key)
        board.restart()
    return kernel
