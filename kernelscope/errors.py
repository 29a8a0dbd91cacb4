"""Problems that the user can put right."""

from kernels import KernelError


class InputError(ValueError):
    """A file or a setting cannot be used. The message names the cause and the cure."""


# Pages and the command line show these as a message; anything else is a bug.
USER_ERRORS = (InputError, KernelError)
