"""One visitor's clips, and the files that they can be cut from again."""

from collections.abc import Iterable, Sequence

from kernelscope.errors import InputError
from kernelscope.progress import Progress
from kernelscope.readers.sources import Source
from kernelscope.video import limits, saved
from kernelscope.video.clip import Clip, Skipped
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.cutting import Cutting
from kernelscope.video.settings import Settings


class ClipLibrary:
    """Files wait in `pending` until they are read, so that leaving the page meanwhile loses none."""

    def __init__(self) -> None:
        self.collection = ClipSet()
        self.cutting = Cutting()
        self.pending: list[Source] = []
        self.sources: list[Source] = []
        self.query: Clip | None = None
        self._settled: set[str] = set()  # clips whose files are not held, by key

    def __bool__(self) -> bool:
        return bool(self.collection.clips or self.collection.skipped or self.pending)

    @property
    def saved_fits(self) -> list[tuple[str, int]]:
        """The only observations and order on offer, while some clips are models without their videos."""
        return next((list(clip.systems) for clip in self.collection.clips if clip.frames is None), [])

    def receive(self, sources: Sequence[Source]) -> None:
        """Queue files. Earlier ones are let go if there is no room for both; their clips stay."""
        held = {source.identity: source for source in (*self.sources, *sources)}
        if sum(source.size for source in held.values()) > limits.KEPT_BYTES:
            self._settled = {clip.key for clip in self.collection.clips}
            held = {source.identity: source for source in sources}
        self.sources = list(held.values())
        self.pending += sources

    def cut(self, cutting: Cutting) -> None:
        """Cut new files this way, and queue those that are held to be cut again."""
        if self.sources and cutting.describe() != self.cutting.describe():
            self.collection = ClipSet(clip for clip in self.collection.clips if clip.key in self._settled)
            self.pending = list(self.sources)
        self.cutting = cutting

    def read(self, progress: Progress) -> tuple[list[Clip], list[Skipped]]:
        """Read what is queued: the new clips, and what was skipped."""
        before = {id(each): each for each in self.collection.skipped}
        try:
            clips = self.collection.add(self.pending, self.cutting, progress)
        except Exception:  # it would fail again on every visit; leaving the page is not an Exception
            self.pending = []
            raise
        self.pending = []
        return clips, [each for each in self.collection.skipped if id(each) not in before]

    def open_models(self, content: bytes) -> Settings:
        """Add saved models, but for any whose clip is here already, and return their settings."""
        models, settings = saved.loads(content)
        if self.saved_fits and self.saved_fits != settings.fits:
            raise InputError(
                "Its models have other observations or another order than those that are open. "
                "Remove all clips first."
            )
        here = {clip.name for clip in self.collection.clips}
        new = [clip for clip in models.clips if clip.name not in here]
        if len(here) + len(new) > limits.CLIPS:
            raise InputError(f"That would make over {limits.CLIPS:,} clips, which is the limit. Remove some.")
        self._settled |= {clip.key for clip in new}
        skipped, self.collection = self.collection.skipped, ClipSet([*self.collection.clips, *new])
        self.collection.skipped = skipped
        return settings

    def remove(self, clips: Iterable[Clip]) -> None:
        """Take clips out, and with a file's last clip, the file."""
        gone = {clip.key: clip.source for clip in clips}
        self.collection.remove(gone)
        emptied = set(gone.values()) - {clip.source for clip in self.collection.clips}
        self.sources = [each for each in self.sources if self.collection.name_of(each) not in emptied]
