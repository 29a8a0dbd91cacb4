"""A server of our own on loopback, and Chromium to drive it."""

import io
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from kernelscope.views import MENU

ROOT = Path(__file__).resolve().parents[2]
SCREEN = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
PATIENCE_MS = 90_000


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("KERNELSCOPE_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def _pids(listing):
    try:
        return [int(pid) for pid in listing.read_text().split()]
    except OSError:  # it has just ended
        return []


class Server:
    def __init__(self, process, port, log):
        self.process, self.port, self.url, self._log = process, port, f"http://127.0.0.1:{port}", log

    def workers(self):
        """The process ids of its jobs: the children of its child that forks them."""
        children = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        forkers = [pid for each in children for pid in _pids(each)]
        return [pid for each in forkers for pid in _pids(Path(f"/proc/{each}/task/{each}/children"))]

    def log(self):
        return Path(self._log.name).read_text()


@contextmanager
def serve(command=None, cwd=ROOT, port=0, **environment):
    """Start the app, or `command` with {port} filled in, on a free port unless one is given."""
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    command = command or [sys.executable, "-m", "kernelscope", "--port", "{port}"]
    with tempfile.NamedTemporaryFile("w") as log:
        process = subprocess.Popen(
            [str(part).format(port=port) for part in command],
            cwd=cwd,
            env=os.environ | environment,
            stdout=log,
            stderr=log,
        )
        server = Server(process, port, log)
        try:
            for _ in range(900):
                assert process.poll() is None, server.log()
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield server
        finally:
            process.kill()
            process.wait()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-quic"])
        try:
            yield browser
        finally:
            browser.close()


class Tab:
    """A browser tab that records its errors and its requests."""

    def __init__(self, browser, **context):
        self.context = browser.new_context(**{"viewport": SCREEN} | context)
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))


class BoardDriver:
    """Works the board in `root`, a page or a part of one. Every action waits for the board's answer."""

    def __init__(self, page, root):
        self.page, self.root = page, root

    def settle(self):
        self.root.locator(".ks-board[data-replies][aria-busy=false]").wait_for()
        self.page.wait_for_timeout(150)
        return self

    def control(self, key):
        return self.root.locator(f'.ks-control[data-key="{key}"]')

    def panel(self, id):
        return self.root.locator(f'[data-panel="{id}"]')

    def fact(self, name):
        return self.root.locator(f'[data-fact="{name}"] b').inner_text()

    def type(self, key, text):
        """Type into a slider's box or a text box."""
        box = self.control(key).locator("input:not([type=range]), textarea")
        box.fill(str(text))
        box.blur()
        return self.settle()

    def choose(self, key, value):
        """Pick from a menu, a row of buttons or the tabs, by value."""
        if (menu := self.control(key).locator("select")).count():
            menu.select_option(value)
        else:
            self.control(key).locator(f'button[value="{value}"]').click()
        return self.settle()

    def value(self, key):
        """What a slider, a text box or a menu holds."""
        return self.control(key).locator("input:not([type=range]), textarea, select").input_value()

    def press(self, key):
        """Press a button or flip a toggle."""
        self.control(key).locator("button, input").click()
        return self.settle()

    def pixel(self, panel, x, y):
        """Where a point of a figure's axes is on the screen."""
        script = """(plot, [x, y]) => {
            plot.parentElement.dispatchEvent(new Event("pointerenter"));
            const box = plot.getBoundingClientRect(), {xaxis, yaxis} = plot._fullLayout;
            return [box.left + xaxis._offset + xaxis.c2p(x), box.top + yaxis._offset + yaxis.c2p(y)];
        }"""
        self.panel(panel).scroll_into_view_if_needed()
        return self.panel(panel).locator(".ks-plot").evaluate(script, [x, y])

    def click(self, panel, x, y):
        self.page.mouse.click(*self.pixel(panel, x, y))
        return self.settle()

    def drag(self, panel, start, end):
        self.page.mouse.move(*self.pixel(panel, *start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(panel, *end), steps=6)
        self.page.mouse.up()
        return self.settle()

    def trace(self, panel, index=0):
        """The x and y that a figure's trace shows."""
        script = """(plot, i) => {
            plot.parentElement.dispatchEvent(new Event("pointerenter"));
            return {x: Array.from(plot.data[i].x), y: Array.from(plot.data[i].y)};
        }"""
        return self.panel(panel).locator(".ks-plot").evaluate(script, index)

    def picture(self, panel):
        """A panel's pixels, as (height, width, 3) numbers."""
        png = self.panel(panel).screenshot()
        return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=float)

    def labels(self, panel):
        """The texts that show in a figure's SVG, such as its ticks."""
        return self.panel(panel).locator("svg text:visible").all_text_contents()

    def catch_up(self, panel):
        """Have Plotly itself draw what a quick repaint has shown."""
        self.panel(panel).locator(".ks-figure").dispatch_event("pointerenter")
        return self

    def hold_plotly(self):
        """Stop Plotly from catching up by itself after a quick repaint, and count its draws in `reacts`."""
        script = """() => {
            const [react, later] = [Plotly.react, setTimeout];
            window.reacts = 0;
            Plotly.react = (...args) => (window.reacts++, react(...args));
            window.setTimeout = (action, delay) => later(action, delay === 500 ? 1e6 : delay);
        }"""
        self.page.evaluate(script)
        return self


class Visitor(Tab, BoardDriver):
    """One person's tab on the app."""

    def __init__(self, browser, server, **context):
        Tab.__init__(self, browser, **context)
        BoardDriver.__init__(self, self.page, self.page)
        self.server = server

    def settle(self):
        self.page.locator(".ks-board:not(.ks-opening *)").wait_for(state="attached")
        return super().settle()

    def open(self, path):
        self.page.goto(f"{self.server.url}/{path}")
        return self.settle()

    def switch(self, title):
        """Go to another page by the menu."""
        self.page.evaluate("document.querySelector('.ks-board').dataset.left = 'yes'")
        header = self.page.get_by_test_id("stHeader")
        if group := next((group for group, pages in MENU.items() if title in pages.values()), None):
            header.get_by_role("button", name=group).click()
            self.page.get_by_role("menuitem", name=title).click()
        else:
            header.get_by_role("link", name=title).click()
        self.page.wait_for_selector(".ks-board:not([data-left])")
        return self.settle()

    def send(self, label, files):
        """Choose files for a drop target, and do not wait."""
        self.page.locator(".ks-upload").filter(has_text=label).locator("input").set_input_files(files)
        return self

    def upload(self, label, files):
        with self.next_reply():
            self.send(label, files)
            self.task("upload").wait_for(state="detached")
        return self

    def thumbnails(self):
        return self.catch_up("embedding").panel("embedding").locator(".imagelayer image").count()

    @contextmanager
    def next_reply(self):
        """Wait for the board to hear of what is done inside."""
        replies = self.page.locator(".ks-board").get_attribute("data-replies")
        yield
        self.page.wait_for_selector(f'.ks-board:not([data-replies="{replies}"])')
        self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    def back(self):
        """Go Back, to another page or another link."""
        self.page.evaluate("document.querySelector('.ks-board').dataset.left = 'yes'")
        self.page.go_back()
        self.page.wait_for_selector(".ks-board:not([data-left])")
        return self.settle()

    def task(self, kind):
        """The tray's rows of a kind: job, upload, undo, alert or offline."""
        return self.page.locator(f'.ks-task[data-task="{kind}"]')

    def undo(self):
        with self.next_reply():
            self.task("undo").get_by_role("button").click()
        return self

    def reset(self):
        self.page.locator(".ks-tools").get_by_role("button", name="Reset").click()
        return self.settle()

    @contextmanager
    def my_work(self):
        self.page.get_by_role("button", name="My work").click()
        yield self.page.locator("dialog.ks-work")
        self.page.keyboard.press("Escape")

    def held(self):
        """The names of the data sets under My work."""
        with self.my_work() as dialog:
            return dialog.locator("li b").all_inner_texts()

    def remove(self, name):
        with self.my_work() as dialog, self.next_reply():
            dialog.get_by_role("button", name=f"Remove {name}").click()
        return self

    def download(self, action):
        """The file that `action()` downloads."""
        with self.page.expect_download() as started:
            action()
        return Path(started.value.path())

    def save_project(self):
        with self.my_work() as dialog:
            return self.download(dialog.get_by_role("button", name="Save a project").click)

    @property
    def said(self):
        return " ".join(self.page.locator(".ks-notice span, .ks-task").all_inner_texts())
