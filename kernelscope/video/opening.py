"""Open a source as a video, with the reader that its content calls for."""

from collections.abc import Iterator
from contextlib import contextmanager

from kernelscope.errors import InputError
from kernelscope.formatting import byte_size
from kernelscope.readers.sources import Source
from kernelscope.video import limits
from kernelscope.video.cutting import Cutting
from kernelscope.video.decode import Video, read_errors
from kernelscope.video.images import Images, numbered_images, open_stack
from kernelscope.video.signatures import image_format, is_truncated


@contextmanager
def open_video(source: Source, threads: int = 1, cutting: Cutting | None = None) -> Iterator[Video | Images]:
    """The source as a video, or an `InputError` that says why it cannot be read."""
    cutting = cutting or Cutting()
    with read_errors():
        file = source.open()
    with file:
        if not source.size:
            raise InputError("The file is empty. Copy or export it again.")
        if source.size > limits.FILE_BYTES:
            sizes = f"{byte_size(source.size)}; the limit is {byte_size(limits.FILE_BYTES)}"
            raise InputError(f"It has {sizes}. Shorten or compress it.")
        with read_errors():
            is_image = image_format(file)
            if is_truncated(file, source.size):
                raise InputError("It is truncated: the file ends early. Copy or export it again.")
        if source.parts:
            yield numbered_images(source.parts, cutting.frame_rate, cutting.skip_photos)
        elif is_image:
            with open_stack(file, cutting.frame_rate) as stack:
                yield stack
        else:
            yield Video(file, threads)
