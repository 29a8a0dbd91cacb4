"""The one error the library raises for bad parameters and bad inputs."""

import reprlib


class KernelError(ValueError):
    """A parameter or an input cannot be used. The message names it, what was expected and what came.

    Examples
    --------
    >>> from kernels import RBF, KernelError
    >>> try:
    ...     RBF(length_scale=-1)
    ... except KernelError as error:
    ...     print(error)
    RBF: length_scale must be a number above 0 (inf is allowed), got -1.
    """


def brief(value: object) -> str:
    """A value as an error message quotes it: short, however large the value."""
    return reprlib.repr(value)
