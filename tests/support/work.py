"""Work for jobs. A worker imports it by name."""

import os
import signal
import time
from pathlib import Path

from kernelscope.errors import InputError
from kernelscope.progress import report


def until_exists(path, value=None):
    """Leaves its process id in `path`.pid, and is half done until `path` exists."""
    Path(f"{path}.tmp").write_text(str(os.getpid()))
    Path(f"{path}.tmp").replace(f"{path}.pid")
    while not Path(path).exists():
        report(0.5, "Waiting")
        time.sleep(0.01)
    return value


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def refuse():
    raise InputError("Not with these numbers.")


def crash():
    raise ZeroDivisionError


def eventually(condition, seconds=60):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never came about."
        time.sleep(0.02)
    return value


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
