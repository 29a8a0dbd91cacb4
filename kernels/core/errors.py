"""The one error the library raises for bad parameters and bad inputs."""

import reprlib


class KernelError(ValueError):
    """A parameter or an input cannot be used. The message names it, what was expected and what came."""


def brief(value: object) -> str:
    """A value as an error message quotes it: short, however large the value."""
    return reprlib.repr(value)
