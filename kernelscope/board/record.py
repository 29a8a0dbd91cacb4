"""The base of everything that a board sends to the browser."""

from dataclasses import dataclass
from typing import Any, get_args


@dataclass(frozen=True)
class Record:
    """Immutable, with typed fields that can also be read by name, as in `control["key"]`."""

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(name)
        return getattr(self, name)

    def __contains__(self, name: str) -> bool:
        return name in self.__dataclass_fields__

    def get(self, name: str, default: Any = None) -> Any:
        return getattr(self, name) if name in self else default


def check_word(name: str, word: str, allowed: Any) -> None:
    """Refuse a word that is not one of a `Literal`'s, as the browser would silently ignore it."""
    if word not in get_args(allowed):
        raise ValueError(f"{name} must be one of {', '.join(get_args(allowed))}, got {word!r}.")
