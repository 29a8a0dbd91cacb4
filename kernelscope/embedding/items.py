"""What the rows of a Gram matrix are called, and what they look like."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass, field

from kernels.core.arrays import Array


@dataclass(frozen=True, eq=False)
class Items:
    names: Sequence[str]
    labels: Sequence[str] | None = None  # "" for an item without one
    thumbnails: Sequence[Array | bytes | str] | None = None  # uint8 pictures, JPEG files or data URIs
    _encoded: dict[int, str] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.names)

    def thumbnail(self, index: int) -> str:
        """An item's picture as a data URI, encoded on first use."""
        assert self.thumbnails is not None
        if index not in self._encoded:
            picture = self.thumbnails[index]
            self._encoded[index] = picture if isinstance(picture, str) else _data_uri(picture)
        return self._encoded[index]


def _data_uri(picture: Array | bytes) -> str:
    if isinstance(picture, bytes):
        return "data:image/jpeg;base64," + base64.b64encode(picture).decode()
    from PIL import Image

    image, content = Image.fromarray(picture), io.BytesIO()
    image.thumbnail((128, 96))
    image.save(content, "WEBP", quality=70, method=2)
    return "data:image/webp;base64," + base64.b64encode(content.getvalue()).decode()
