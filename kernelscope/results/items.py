"""What the rows of a Gram matrix are called, and what they look like."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote_to_bytes

from kernels.core.arrays import Array
from kernelscope.formatting import data_uri


@dataclass(frozen=True, eq=False)
class Items:
    names: Sequence[str]
    labels: Sequence[str] | None = None  # "" for an item without one
    thumbnails: Sequence[Array | bytes | str] | None = None  # uint8 pictures, JPEG files or data URIs
    noun: str = "item"  # what one is called
    excerpts: Sequence[str] | None = None  # an item's first words, shown with its neighbours
    yours: int = 0  # so many of the first are the visitor's own, if the rest are examples
    _encoded: dict[int, str] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.names)

    @property
    def plural(self) -> str:
        return self.noun if self.noun.endswith("s") else f"{self.noun}s"

    def picture(self, index: int) -> tuple[bytes, str]:
        """An item's picture as a file, and its media type."""
        head, _, body = self.thumbnail(index).partition(",")
        content = base64.b64decode(body) if head.endswith(";base64") else unquote_to_bytes(body)
        return content, head.removeprefix("data:").partition(";")[0]

    def thumbnail(self, index: int) -> str:
        """An item's picture as a data URI, encoded on first use."""
        assert self.thumbnails is not None
        if index not in self._encoded:
            picture = self.thumbnails[index]
            self._encoded[index] = picture if isinstance(picture, str) else _data_uri(picture)
        return self._encoded[index]


def _data_uri(picture: Array | bytes) -> str:
    if isinstance(picture, bytes):
        return data_uri(picture, "image/jpeg")
    from PIL import Image

    image, content = Image.fromarray(picture), io.BytesIO()
    image.thumbnail((128, 96))
    image.save(content, "WEBP", quality=70, method=2)
    return data_uri(content.getvalue(), "image/webp")
