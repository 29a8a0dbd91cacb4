"""How much a server keeps and runs for its visitors. docs/serving.md lists these."""

import math
import os
from dataclasses import dataclass
from typing import Self

from kernelscope.errors import InputError

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

DATA_SETS = 30  # of one visitor
FILES = 12_000  # of one visitor
UNDO_STEPS = 20
REMEMBERED = 200  # sets of settings, and records of data that is gone
SPARE_DISK = 2**28  # bytes that uploads leave free
VISITORS = 2000
COMMONS_BYTES = 192 * 2**20  # of results that visitors share

RUNNING_EACH = 2  # jobs of one visitor
JOBS_EACH = 8  # running or waiting
JOBS = 400
JOB_SECONDS = 2 * 3600

# How long after a tab's connection ends…
CLOSED_SECONDS = 10  # its jobs are stopped, if it was closed: a reload is back sooner
CUT_SECONDS = 60  # its jobs are stopped, if the network failed
RESULTS_SECONDS = 120  # what can be computed again is freed
SAFE_SECONDS = 30 * 60  # its work may give way, if the server is full


@dataclass(frozen=True)
class Quotas:
    """The limits that whoever runs the server may set."""

    idle_minutes: float = 120
    visitor_gb: float = 8
    server_gb: float = 40
    workers: float = 2 * CORES  # more than the cores, so that long jobs leave room for short ones

    @classmethod
    def from_environment(cls) -> Self:
        """`KERNELSCOPE_IDLE_MINUTES` and so on."""
        given = {}
        for field in cls.__dataclass_fields__:
            name = f"KERNELSCOPE_{field.upper()}"
            if text := os.environ.get(name):
                try:
                    given[field] = float(text)
                except ValueError:
                    given[field] = math.nan
                if not 0 < given[field] < math.inf:
                    raise InputError(f"{name} must be a number above 0, got {text!r}.")
        return cls(**given)
