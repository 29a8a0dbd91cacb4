"""The Python end of `ks.show`, with the test in the browser's place."""

import gzip
import json
import sys
from uuid import uuid4

import numpy as np
import pytest

import kernelscope as ks
from kernels import (
    RBF,
    FittedSystems,
    Kernel,
    KernelError,
    Periodic,
    Real,
    TraceKernel,
    declare,
    from_function,
)
from kernelscope.errors import InputError
from tests.support.boards import unpack


class Browser:
    def __init__(self, widget):
        self.widget, self.heard, self.data = widget, [], None
        widget.send = lambda message, buffers=None: self.heard.append((message, buffers))
        self.ask()

    def say(self, **message):
        self.heard.clear()
        self.widget._handle_custom_msg(message, [])

    def ask(self, **request):
        self.say(type="request", request={"id": uuid4().hex, "data": self.data, **request}, **{"from": "me"})
        self.reply, _ = unpack(self.heard[0][1][0])
        self.data = self.reply["data"]
        self.controls = {control["key"]: control for control in self.reply["controls"]}
        return self.reply

    def move(self, path, value):
        return self.ask(edits={f"kernel:{path}": str(value)})


def own_class(power=1):
    class Own(Kernel):
        c: float = declare(Real("c", "A weight.", least=0, span=(0, 5)), default=1.0)

        def evaluate(self, A, B):
            return (np.outer(A, B) + 1 / self.c) ** power

    return Own


def test_the_kernel_follows_the_sliders_and_they_follow_it():
    widget, seen = ks.show(2 * RBF() + Periodic()), []
    widget.observe(lambda change: seen.append(change.new), "kernel")
    browser = Browser(widget)
    browser.move("parts.1.period", 3)
    assert seen == [widget.kernel] == [2 * RBF() + Periodic(3)]
    assert browser.heard[-1][0] == {"type": "changed", "by": "me"}
    widget.kernel = RBF(0.25)
    assert browser.heard[-1][0] == {"type": "changed"}
    browser.ask()
    assert browser.controls["kernel:length_scale"]["value"] == 0.25
    browser.move("length_scale", 4)
    browser.ask(reset=True)
    assert widget.kernel == RBF(0.25)


def test_a_move_that_was_aimed_at_a_replaced_kernel_is_dropped():
    browser = Browser(widget := ks.show(RBF()))
    widget.kernel = RBF(5)
    browser.move("length_scale", 0.1)
    assert widget.kernel == RBF(5)


def test_a_sweep_leaves_the_kernel_alone():
    browser = Browser(widget := ks.show(RBF(), [1, 2, 4]))
    browser.say(type="request", request={"sweep": "kernel:length_scale", "values": [2]}, **{"from": "me"})
    assert unpack(browser.heard[0][1][0])[0]["batch"]["frames"]
    assert widget.kernel == RBF()


def test_each_board_keeps_its_own_class_when_that_is_defined_again():
    first, second = own_class(1), own_class(2)
    browsers = [Browser(ks.show(cls() + RBF(), [1, 2])) for cls in (first, second)]
    for browser in browsers:
        browser.move("parts.0.c", 2)
    assert [browser.widget.kernel for browser in browsers] == [first(2) + RBF(), second(2) + RBF()]


def test_a_function_gets_its_sliders():
    kernel = from_function(lambda x, y, rate: np.exp(-rate * abs(x - y)), rate=2)
    browser = Browser(widget := ks.show(3 * kernel, [0, 1, 3]))
    browser.move("kernel.rate", 0.5)
    assert widget.kernel == 3 * kernel.replace(rate=0.5)


def test_a_setting_that_fails_is_explained_and_not_taken():
    browser = Browser(widget := ks.show(own_class()()))
    (notice,) = browser.move("c", 0)["notices"]
    assert "the kernel raised ZeroDivisionError" in notice["text"]
    browser.move("c", "much")
    assert "much" in browser.controls["kernel:c"]["error"]
    assert widget.kernel.c == browser.controls["kernel:c"]["value"] == 1


def test_a_kernel_that_cannot_be_drawn_is_refused_when_it_is_set():
    widget = ks.show(RBF(), [1, 2])
    for unusable in (RBF([1, 2]), None):
        with pytest.raises((KernelError, InputError)):
            widget.kernel = unusable
    assert widget.kernel == RBF()


def test_sliders_are_in_the_units_of_the_inputs_and_hold_still():
    browser = Browser(ks.show(RBF(variance=1e4), np.linspace(0, 1e5, 50)))
    ends = {key: (each.get("low"), each.get("high")) for key, each in browser.controls.items()}
    assert ends["kernel:length_scale"][0] <= 1 and ends["kernel:length_scale"][1] >= 1e5
    assert ends["kernel:variance"][1] > 1e4
    browser.move("length_scale", 5e4)
    assert ends == {key: (each.get("low"), each.get("high")) for key, each in browser.controls.items()}


def test_a_weight_changes_its_form():
    browser = Browser(widget := ks.show(TraceKernel()))
    browser.move("S:form", "discount")
    browser.move("S.rate", 0.5)
    assert widget.kernel.S.rate == 0.5


def test_series_are_not_fitted_again_for_a_move_of_the_kernel_between_systems(monkeypatch):
    series = np.random.default_rng(0).normal(size=(4, 40, 2))
    browser = Browser(widget := ks.show(FittedSystems.example(), series))
    monkeypatch.setattr(FittedSystems, "_fit", None)
    assert not browser.move("kernel.kernel.decay", 0.5)["notices"]
    assert widget.kernel.kernel.kernel.decay == 0.5


def test_a_page_gets_plotly_once_and_a_saved_widget_is_small():
    first, second, ticket = Browser(ks.show(RBF())), Browser(ks.show(RBF())), uuid4().hex
    for browser in (first, second):
        browser.say(type="code", ticket=ticket)
    assert b"plotly.js v" in gzip.decompress(first.heard[0][1][0]) and not second.heard
    assert len(json.dumps(first.widget.get_state(), default=str)) < 5000


def test_without_anywidget_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ImportError, match="pip install anywidget"):
        ks.show(RBF())
