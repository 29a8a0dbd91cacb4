"""The board as an anywidget. `assets/board/hosts/notebook-widget.js` is its other end.

All that is large travels in messages, which a saved notebook does not keep: the replies, and the board's
code with Plotly, which a page asks for once.
"""

import gzip
import hashlib
import threading
from collections import deque
from collections.abc import Callable, Mapping
from functools import cache
from itertools import count
from typing import Any, TypeAlias

import anywidget
import traitlets

from kernels import Kernel
from kernelscope.board.visit import Visit
from kernelscope.datasets.examples import Example
from kernelscope.errors import explain
from kernelscope.hosts.bundle import import_expression, module_source, plotly_script
from kernelscope.views.notebook import KernelView

WithInputs: TypeAlias = Callable[[Any], tuple[Kernel, Example]]

_VIEW_NUMBERS = count()
# The widgets of one page ask for the code with one ticket, so that only the first need answer.
_SERVED: deque[str] = deque(maxlen=100)


class KernelWidget(anywidget.AnyWidget):
    """A kernel's sliders and pictures. `kernel` can be read, set and observed."""

    _esm = module_source("hosts/notebook-widget.js")
    _code_version = traitlets.Unicode().tag(sync=True)
    kernel = traitlets.TraitType[Kernel, Kernel | str]()

    def __init__(self, kernel: Kernel | str, with_inputs: WithInputs) -> None:
        self._with_inputs = with_inputs
        # JupyterLab may deliver messages on one thread while a cell runs on another.
        self._lock = threading.RLock()
        self._view = self._view_of(kernel)
        self._visit = Visit(lambda board: self._view(board), {})
        self._visit.catch_up()
        super().__init__(kernel=self._view.kernel, _code_version=_code_version())
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        return f"<Live board of {self.kernel!r}>"

    def _view_of(self, kernel: Kernel | str) -> KernelView:
        return KernelView(*self._with_inputs(kernel), f"view {next(_VIEW_NUMBERS)}")

    @traitlets.validate("kernel")
    def _take_kernel(self, proposal: Any) -> Kernel:
        """A kernel from Python replaces the view, once it is known that it can be drawn."""
        with self._lock:
            if proposal.value is not self._view.kernel:
                self._view = self._view_of(proposal.value)
                self._visit.forget_boards()
                self._visit.catch_up()
                self.send({"type": "changed"})
            return self._view.kernel

    def _receive(self, _: object, message: Mapping[str, Any], buffers: object) -> None:
        if message.get("type") == "code" and message["ticket"] not in _SERVED:
            _SERVED.append(message["ticket"])
            self.send({"type": "code"}, [_code()])
        elif message.get("type") == "request":
            with self._lock:
                self._answer(message["from"], message["request"])

    def _answer(self, sender: str, request: Mapping[str, Any]) -> None:
        """A widget may be on show in several places. All hear each message, and the others ask again."""
        before = self._view.kernel, dict(self._visit.settings)
        if request.get("reset"):
            self._view.kernel = self._view.start
        try:
            _, reply = self._visit.answer(request)
        except Exception as error:  # or the board would wait for ever
            self.send({"type": "refusal", "to": sender, "reason": explain(error)})
            return
        self.send({"type": "reply", "to": sender}, [reply])
        if before != (self._view.kernel, self._visit.settings):
            self.send({"type": "changed", "by": sender})
            self.kernel = self._view.kernel


@cache
def _host() -> str:
    return import_expression("hosts/notebook.js", host_styles=["notebook.css"])


@cache
def _code_version() -> str:
    """Notebooks on one page may run different releases."""
    return hashlib.sha256(_host().encode()).hexdigest()[:16]


@cache
def _code() -> bytes:
    """A module whose default export promises the exports of the host, compressed."""
    plotly = plotly_script(shared=True)  # the notebook's other outputs may draw with it
    return gzip.compress(f"{plotly}\n;export default {_host()};".encode(), compresslevel=4)
