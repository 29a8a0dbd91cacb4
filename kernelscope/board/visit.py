"""One visitor on one page: turns the browser's requests into replies, and survives whatever a view raises."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

from kernels.core.errors import brief
from kernelscope.board.board import Board, View, attempt
from kernelscope.board.content import File, Notice
from kernelscope.board.panels import FigurePanel
from kernelscope.board.precision import Precision
from kernelscope.board.request import Request
from kernelscope.board.slide import SLIDE_KEYS
from kernelscope.board.state import Arrival, Run
from kernelscope.board.sweep import Sweeper
from kernelscope.board.waiting import fill_in, left_over, offer_again
from kernelscope.board.wire import pack
from kernelscope.board.work import Pending
from kernelscope.errors import explain
from kernelscope.figures.numbers import figure_csv
from kernelscope.progress import Progress
from kernelscope.workspace.data import is_data_id
from kernelscope.workspace.jobs import Job, JobFailed, JobStopped
from kernelscope.workspace.workspace import OWNER, Checkpoint, Texts, Undoable, Workspace

Uploads: TypeAlias = Mapping[str, Sequence[Arrival]]  # by drop target

_REMEMBERED_REQUESTS = 200


class Visit:
    """The page's settings are in the workspace that `memory` is part of, under the name `page`.

    `offer` is how a host that serves files takes a download out of a reply. Pictures are rounded to
    `precision`, and replies may be `deflated`.
    """

    def __init__(
        self,
        view: View,
        memory: dict[str, Any],
        page: str = "",
        offer: Callable[[File], File] | None = None,
        precision: Precision | None = None,
        deflated: bool = False,
    ) -> None:
        self.view, self.memory, self.page = view, memory, page
        self.workspace = Workspace.of(memory)
        self.arrivals: deque[Uploads] = deque()  # those that the view has yet to take
        self.waiting = False  # whether the view broke off for a job
        self._offer = offer or (lambda file: file)
        self._pack = partial(pack, precision=precision, deflated=deflated)
        self._sweeper: Sweeper | None = None
        self._link: Mapping[str, str] | None = None
        self._from_link = False
        self._answered: deque[str | int] = deque(maxlen=_REMEMBERED_REQUESTS)
        self._run = Run(data=self.settings.get(OWNER, ""))  # the last one
        self._revision = self.workspace.revisions[page]  # after it
        self._last: Board | None = None
        self._complete: Board | None = None  # the last that was drawn to its end
        self._left_over: dict[str, dict[str, str]] = {}  # by data set: edits that the view has yet to reach
        self._failed: list[Job] = []  # jobs whose failure has been shown
        self._unsaid: list[Notice] = []  # from runs that the visitor did not see to the end
        self._files: list[File] = []

    @property
    def settings(self) -> Texts:
        return self.workspace.settings.get(self.page, {})

    @settings.setter
    def settings(self, settings: Texts) -> None:
        self.workspace.keep(self.page, settings)

    def follow(self, link: Mapping[str, str]) -> None:
        """Take the settings of a link that has just been opened."""
        self._link = link

    def answer(
        self,
        message: Mapping[str, Any] | None = None,
        uploads: Uploads | None = None,
        progress: Progress | None = None,
    ) -> tuple[Board, bytes]:
        """The board after a request, and the reply. A host may repeat a request; it takes effect once."""
        request = Request.from_json(message or {})
        if uploads:
            self.arrivals.append(uploads)
        if request.sweep:
            return self._frames(request)
        if request.id in self._answered:  # the reply was lost, so what it said is said again
            self._unsaid += self._last.notices if self._last else ()
            request = Request(request.id, python=request.python, held=request.held)
        else:
            self._files = []
            self._answered += [] if request.id is None else [request.id]
        board = self._update(request, progress)
        self._unsaid = list(board.notices) if self.waiting else []
        python = self._python(board, request)
        reply = {
            "answers": request.id,
            "link": board.link,
            "data": board.run.data,
            "revision": board.revision,
            "waiting": self.waiting,
            "working": any(job.page == self.page for job in self.workspace.jobs.active()),
            "slide": board.slide is not None,
            "unfolded": board.unfolded,
            "controls": board.controls,
            "panels": list(board.panels.values()),
            "notices": board.notices,
            "files": self._files,
            "python": python,
        }
        return board, self._pack(reply, set(request.held))

    def catch_up(self) -> Board:
        """Take in uploads and ended jobs while nobody looks. What that has to say is kept for later."""
        board = self._update(Request(), None)
        self._unsaid = list(board.notices)
        return board

    def forget_boards(self) -> None:
        """Free the earlier boards, with all that they show."""
        self._last = self._complete = self._sweeper = None

    def _frames(self, request: Request) -> tuple[Board, bytes]:
        """A batch, or None for a board that is out of date or waits for a job."""
        board, batch = self._last or self.catch_up(), None
        if board is self._complete and not self._is_replaced() and request.data in (None, board.run.data):
            self._sweeper = self._sweeper or Sweeper(self.view, board)
            batch = self._sweeper.batch(request.sweep, request.values, request.seconds)
        return board, self._pack({"answers": request.id, "batch": batch}, set(request.held))

    def _python(self, board: Board, request: Request) -> str | None:
        """None if the view offers no code. It is written only on request, and not for old panels."""
        if board.python is None:
            return None
        try:
            return board.python() if request.python and not self.waiting else ""
        except Exception as error:
            board.notice(explain(error), "bad")
            return ""

    def _update(self, request: Request, progress: Progress | None) -> Board:
        """An upload may bring other data on show, so it never shares a run with what the visitor did."""
        replaced = self._is_replaced()
        if request.acts or replaced:
            self.workspace.jobs.cancel(lambda job: job in self._failed)
        if request.acts:
            self._unsaid = []
        elif self._last and request.data is not None and not (replaced or self.arrivals):
            self._unsaid += self._last.notices  # a board that only asks again has changed nothing
        before = self.workspace.checkpoint()
        to_apply = self._to_apply(request, replaced)
        board = self._step(to_apply, None, progress, before, self._replace_settings(request))
        if self.arrivals:
            self._unsaid = list(board.notices)
            board = self._step(Request(), self.arrivals.popleft(), progress, self.workspace.checkpoint())
        if not self.waiting and (edits := self._left_over.pop(board.run.data, None)):
            self._unsaid = list(board.notices)
            board = self._step(Request(edits=edits), None, progress, self.workspace.checkpoint())
        self._failed = [job for job in self.workspace.jobs.all() if job.page == self.page and job.error]
        return board

    def _step(
        self,
        request: Request,
        uploads: Uploads | None,
        progress: Progress | None,
        before: Checkpoint,
        undo: Undoable | None = None,
    ) -> Board:
        """Draw the board once, and keep what came of that."""
        given = self.settings
        if uploads:
            self.workspace.keep_private()
        board = self._draw(request, uploads, progress)
        board.cut_to_slide(given, complete=board is self._complete)
        self.settings = board.settings
        if board.run.data and board.settings.get(OWNER) == board.run.data:
            self.workspace.keep(f"{self.page}/{board.run.data}", board.settings)
        if undo := undo or board.run.undo:
            self.workspace.record(undo, before)
        for notice in self._unsaid:
            board.notice(notice.text, notice.tone)
        for event in board.happened:
            if event.type == "csv" and isinstance(panel := board.panels.get(event.target), FigurePanel):
                board.send_file(f"{panel.id}.csv", figure_csv(panel.figure, panel.kernel or ""))
        self._files += [self._offer(file) for file in board.files]
        self._last, self._run, self._revision, self._sweeper = board, board.run, board.revision, None
        return board

    def _is_replaced(self) -> bool:
        """Whether the data or the settings on show have been taken away since the last run."""
        gone = is_data_id(self._run.data) and self._run.data not in self.workspace.data
        return gone or self._revision != self.workspace.revisions[self.page]

    def _replace_settings(self, request: Request) -> Undoable | None:
        """Follow a link or Reset. Returns what to call that as a step to undo."""
        link, self._link = self._link if request.link is None else request.link, None
        if link is None and not request.reset:
            self._from_link &= self.waiting and not request.acts
            return None
        had_settings = bool(self.settings.keys() - {OWNER})
        self.workspace.revisions[self.page] += 1
        self._from_link = link is not None
        if link is not None:
            self.settings = {key: text for key, text in link.items() if key[:1] != "~"}
            return Undoable("Opened a link", offered=False) if had_settings else None
        run = self._run
        self.workspace.jobs.cancel(
            lambda job: (job.page, job.data, job.needed) == (self.page, run.data, False)
        )
        if is_data_id(run.data):
            self.settings = {key: self.settings[key] for key in run.shared if key in self.settings}
        else:
            for key in list(self.workspace.settings):
                page, _, data = key.partition("/")
                if page == self.page and not is_data_id(data):
                    del self.workspace.settings[key]
        return Undoable("The settings were reset")

    def _to_apply(self, request: Request, replaced: bool) -> Request:
        """The request, after what is left over, and without anything that was aimed at other data."""
        run = self._run
        if request.data is not None and (
            replaced or request.data not in (run.data, run.formerly or run.data)
        ):
            request = Request(edits={key: text for key, text in request.edits.items() if key in run.shared})
        if replaced or request.reset or request.link is not None or self._link is not None:
            self._left_over.pop(run.data, None)
        may_switch = not request.edits.keys().isdisjoint(run.shared)
        left = {} if may_switch else self._left_over.pop(run.data, {})
        return Request(edits={**left, **request.edits}, events=request.events)

    def _draw(self, request: Request, uploads: Uploads | None, progress: Progress | None) -> Board:
        """The new board; failing that, the last good one (or for a link, the default) with the reason."""
        board, error = self._attempt(self.settings, progress, request, uploads, self._from_link)
        if uploads and board.run.postponed:
            self.arrivals.appendleft(uploads)
        if error is None and board.from_link:
            self._note_unread(board)
        if error is None or self.waiting:
            return board
        reason = str(error) if isinstance(error, JobFailed) else explain(error)
        good = self._complete.settings if self._complete else {} if self._from_link else self.settings
        shown = "your last view" if self._complete else "the default"
        fallback, again = self._attempt(good, progress)
        if again is None or self.waiting:
            if (left := self.workspace.data.get(board.run.data)) and left.id != fallback.run.data:
                reason += f" {left.name} is still held: choose it again to go on."
            elif isinstance(error, JobFailed) and not board.run.undo:
                board.undoable("The controls went back to the last picture")
            fallback.run.undo, board = board.run.undo, fallback
            board.keep_refused_text(request.edits, reason)
            if self._from_link and not isinstance(error, JobFailed):
                reason = f"The link could not be used, so {shown} is shown. {reason}"
        elif isinstance(error, JobFailed):  # otherwise the controls so far let the visitor put it right
            offer_again(board)
        self._from_link = False
        if not any(control.error == reason for control in board.controls):
            board.notice(reason, "warn" if isinstance(error, JobStopped) else "bad")
        return board

    def _attempt(
        self,
        settings: Texts,
        progress: Progress | None,
        request: Request = Request(),  # noqa: B008 (it is frozen)
        uploads: Uploads | None = None,
        from_link: bool = False,
    ) -> tuple[Board, Exception | None]:
        empty = Board(
            settings,
            edits=request.edits,
            events=request.events,
            uploads=uploads,
            memory=self.memory,
            progress=progress,
            from_link=from_link,
            run=Run(self.page),
        )
        board, error = attempt(self.view, empty)
        self.waiting = isinstance(error, Pending)
        if error is None:
            self._complete = board
        elif self.waiting:
            if board.run.postponed:  # it broke off before it chose its data
                board.run.data, board.run.shared = self._run.data, self._run.shared
            self._left_over.setdefault(board.run.data, {}).update(left_over(board))
            fill_in(board, self._last, str(error))
        return board, error

    def _note_unread(self, board: Board) -> None:
        read = {*board.defaults, *SLIDE_KEYS}
        unread = [key for key in self.settings if key not in read and key[:1] != "~"]
        if unread:
            board.notice(f"This view has no setting {', '.join(map(brief, unread))}; the link's was ignored.")
