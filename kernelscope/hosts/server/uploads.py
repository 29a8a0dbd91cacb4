"""Files on their way in. They come in pieces, and a piece may come twice, so a cut loses nothing."""

from collections.abc import Sequence

from kernelscope.board.controls import Uploader
from kernelscope.errors import InputError
from kernelscope.formatting import byte_size
from kernelscope.hosts.server.routing import where_to
from kernelscope.readers.formats import extension, why_not_read
from kernelscope.readers.kinds import megabytes_for
from kernelscope.views.home import DROP_ZONE
from kernelscope.workspace.data import name_of
from kernelscope.workspace.files import StoredFile

PIECE_BYTES = 1_000_000  # nginx takes no more than a mebibyte unless it is told to
_LONGEST_NAME = 1000


class Batch:
    """The files of one upload, for the drop target `key` on `page`."""

    def __init__(self, page: str, key: str, files: Sequence[tuple[str, int]]) -> None:
        self.page, self.key = page, key
        self.files = [
            StoredFile(name.encode(errors="replace").decode()[-_LONGEST_NAME:], size) for name, size in files
        ]
        self.name = name_of(self.files)

    def write(self, index: int, offset: int, piece: bytes) -> None:
        file = self.files[index]
        if not 0 <= offset <= file.path.stat().st_size or offset + len(piece) > file.size:
            raise InputError(f"{file.name} changed while it was being sent. Upload it again.")
        with file.path.open("r+b") as content:
            content.seek(offset)
            content.write(piece)

    def complete(self) -> list[StoredFile]:
        for file in self.files:
            if file.path.stat().st_size != file.size:
                raise InputError(f"{file.name} did not arrive whole. Upload it again.")
        return [file.sealed() for file in self.files]


def check(uploader: Uploader, files: Sequence[tuple[str, int]]) -> None:
    """Refuse, before a byte is sent, what this drop target does not take."""
    first, takes_any = files[0][0], uploader.key == DROP_ZONE.key
    if takes_any and all(why_not_read(name) for name, _ in files):
        raise InputError(f"{first} was not added. {why_not_read(first)}")
    if uploader.types and not any(extension(name) in uploader.types for name, _ in files):
        kinds = f"“{uploader.label}” takes these kinds of file: {', '.join(uploader.types)}."
        raise InputError(f"{first} was not added. {why_not_read(first) or where_to(first)} {kinds}")
    if uploader.accept == "one" and len(files) > 1:
        raise InputError(
            f"“{uploader.label}” takes one file at a time, and got {len(files):,}. "
            "Choose one, or drop a collection on the Home page."
        )
    most = 2**20 * max((takes_any and megabytes_for(name)) or uploader.megabytes for name, _ in files)
    for name, size in files:
        if size > most:
            limit = "a file of its type may be" if takes_any else f"“{uploader.label}” takes"
            raise InputError(
                f"{name} is {byte_size(size)}, and {limit} up to {byte_size(most)}. Use a part of it."
            )
