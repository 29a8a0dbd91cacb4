"""How long work reports on itself."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[float, str], None]  # the share done, and what is being done


def quietly(done: float, text: str) -> None:
    """Report to nobody."""
