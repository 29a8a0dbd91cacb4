"""A table's file, kept so that it can be read again in another way."""

import hashlib
from typing import NamedTuple, Self


class TableFile(NamedTuple):
    name: str
    content: bytes
    digest: bytes
    sheets: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        return cls(name, content, hashlib.sha256(content).digest())
