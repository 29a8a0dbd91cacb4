"""What Explore costs to load and to use, in Chromium at 1366×768.

picture  From asking for the page to the screen refresh after every figure is drawn, with an empty cache, on a
         server that has had a visitor: the median of five. Also until the menu is there too.
load     The bytes of a first load, of a reload, and of the largest of three page switches.
step     The bytes of an arrow key on the first slider: the median of five.
sweep    The bytes of pressing ▶ on it, until every frame is there.

Bytes are counted in both directions by a TCP relay, so headers, compression and the browser's cache count.
"""

import statistics
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import Browser

from benchmarks.comparison import OLD, Figure, Release, compare, parser_for
from tests.support.browser import Visitor, chromium
from tests.support.line import Line

QUIET_MS = 1500  # less than the time between the server's heartbeats
NEW_WINDOW_MS = 3000  # Chromium is busy with a new window's own parts for a while

DRAWN = """() => {
    const plots = [...document.querySelectorAll(".ks-board[data-replies] .ks-plot")];
    return plots.length && plots.every((plot) => plot.querySelector("svg, canvas"));
}"""
PAINTED = (
    "() => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
)


class OldVisitor(Visitor):
    def switch(self, title: str) -> Visitor:
        """The first release's menu has no groups."""
        self.page.evaluate("document.querySelector('.ks-board').dataset.left = 'yes'")
        self.page.get_by_test_id("stHeader").get_by_role("link", name=title).click()
        self.page.wait_for_selector(".ks-board:not([data-left])")
        return self.settle()


@contextmanager
def metered(release: Release, browser: Browser) -> Iterator[Visitor]:
    """A new visitor, whose server is a relay."""
    with release.serve() as server, Line(server) as relay:
        visitor = (OldVisitor if release is OLD else Visitor)(browser, relay)
        try:
            yield visitor
            assert not visitor.errors, visitor.errors
        finally:
            visitor.context.close()


def kilobytes(visitor: Visitor, action: Callable[[], object]) -> float:
    """From the action until the board has its answer and the line is quiet."""
    sizes = visitor.server.carried
    sizes.clear()
    action()
    seen = None
    while seen != len(sizes):
        seen = len(sizes)
        visitor.page.wait_for_timeout(QUIET_MS)
        visitor.settle()
    return sum(sizes) / 1e3


def picture(browser: Browser, release: Release) -> list[Figure]:
    pictures, menus = [], []
    with release.serve() as server:
        for _ in range(6):
            visitor = Visitor(browser, server)
            visitor.page.wait_for_timeout(NEW_WINDOW_MS)
            visitor.page.goto(f"{server.url}/explore", wait_until="commit")
            visitor.page.wait_for_function(DRAWN)
            pictures.append(visitor.page.evaluate(PAINTED) / 1e3)
            visitor.page.wait_for_function("document.querySelector('#root .ks-board')")
            menus.append(visitor.page.evaluate(PAINTED) / 1e3)
            visitor.context.close()
    return [
        Figure("first picture", statistics.median(pictures[1:]), "s", "2× faster"),
        Figure("with the menu", statistics.median(menus[1:]), "s"),
    ]


def load(browser: Browser, release: Release) -> list[Figure]:
    with metered(release, browser) as visitor:
        first = kilobytes(visitor, partial(visitor.open, "explore"))
        again = kilobytes(visitor, visitor.reload)
        switches = [kilobytes(visitor, partial(visitor.switch, to)) for to in ("Compose", "Mercer", "Tune")]
    return [
        Figure("first load", first, "kB", "5,000 kB"),
        Figure("reload", again, "kB", "300 kB"),
        Figure("page switch", max(switches), "kB", "300 kB"),
    ]


def step(browser: Browser, release: Release) -> list[Figure]:
    with metered(release, browser) as visitor:
        kilobytes(visitor, partial(visitor.open, "explore"))
        press = partial(visitor.page.get_by_role("slider").first.press, "ArrowRight")
        steps = [kilobytes(visitor, press) for _ in range(5)]
    return [Figure("slider step", statistics.median(steps), "kB", "25 kB")]


def sweep(browser: Browser, release: Release) -> list[Figure]:
    def play() -> None:
        slider = visitor.page.locator(".ks-slider:visible").first
        track = slider.locator("[type=range]").element_handle()
        start = [track, track.input_value()]
        slider.locator(".ks-play").click()
        visitor.page.wait_for_function("([track, value]) => track.value !== value", arg=start)

    with metered(release, browser) as visitor:
        kilobytes(visitor, partial(visitor.open, "explore"))
        return [Figure("sweep", kilobytes(visitor, play), "kB", "1,000 kB")]


def main() -> None:
    with chromium() as browser:
        rows = {row.__name__: partial(row, browser) for row in (picture, load, step, sweep)}
        compare(rows, parser_for(__doc__, rows).parse_args())


if __name__ == "__main__":
    main()
