"""Problems that the user can put right, and what to say of the rest."""

import errno
import logging

from kernels import KernelError


class InputError(ValueError):
    """A file or a setting cannot be used. The message names the cause and the cure."""


# Pages and the command line show these as a message; anything else is a bug.
USER_ERRORS = (InputError, KernelError)


def is_disk_full(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def explain(error: Exception) -> str:
    """What to tell the visitor. A bug goes to the log."""
    if isinstance(error, USER_ERRORS):
        return str(error)
    if isinstance(error, MemoryError):
        return "The server ran out of memory. Try it with less data."
    if is_disk_full(error):
        return "The server's disk is full. Remove some data under My work, and try again."
    logging.getLogger(__name__).error("A fault in Kernelscope", exc_info=error)
    return "Kernelscope could not do that, through a fault of its own. The server's log has the details."


def function_cure(given: object) -> str:
    """What to add to the refusal of something that is no kernel, if it is a function."""
    return " Wrap a function in kernels.from_function." * (callable(given) and not isinstance(given, type))
