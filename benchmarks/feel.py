"""How the app feels in Chromium at 1366×768, beside the first release.

Slider to paint: from an arrow key on the slider to the first frame in which the heatmap, the spectrum and
the samples have all changed; the median of 12, on Explore and on `plain_page.py` under Streamlit's defaults.

Dragging: the mouse takes hold of a continuous slider, which then moves at every screen refresh, at one track
a second. From half a second on, a refresh counts if the panels look different from the refresh before.
After release they must show what they show when that value is typed.

Every continuous slider of every tab is dragged, for each family on Explore and each similarity on Mercer. The
first release is slower to measure, so it gets the first slider of each tab, and the ratio is over those.
`--all` drags every slider in both, for each kernel of every page. `--each` prints each slider's rate.
"""

import argparse
import statistics
import sys
import tempfile
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.baseline import COMMIT, old_server
from tests.support.browser import ROOT, Visitor, chromium, serve

TARGETS = {"explore": 30, "compose": 30, "mercer": 30, "systems": 30, "graphs": 30, "video": 20, "bench": 20}
NEW_PAGES = {"bench"}
FIRST_TAB_ONLY = {"video", "bench"}
ONLY_SLIDER = {"video": "kernel:decay"}
COUNTS = {"features"}  # whole numbers, whose track is smooth as it is logarithmic
MENUS = {"explore": '[data-key="family:pick"]', "mercer": '[data-key="impostor"]'}
ALL_MENUS = '[data-key$="family:pick"], [data-key="impostor"]'
GRACE_MS, COUNTED_MS = 500, 750

# `look(plot)` is what a figure shows: its SVG, or some columns of pixels of the canvas that stands for it.
# A change between those columns goes uncounted.
HELPERS = """() => {
    const hash = (numbers) => numbers.reduce((sum, each) => (Math.imul(sum, 31) + each) | 0, 0);
    window.look = (plot) => {
        const canvas = plot.querySelector(".ks-repaint");
        if (!canvas) return plot.innerHTML;
        const column = (x) => canvas.getContext("2d").getImageData(x * canvas.width, 0, 1, canvas.height);
        return String([0.21, 0.33, 0.46, 0.6, 0.77].map((x) => hash(new Int32Array(column(x).data.buffer))));
    };
    const beside = ".ks-panel > :not(.ks-figure)";
    window.words = () => [...document.querySelectorAll(beside)].map((node) => node.textContent);
    window.answered = async () => {
        do await new Promise(requestAnimationFrame);
        while (document.querySelector(".ks-board").ariaBusy !== "false");
    };
}"""

PAINT = """async () => {
    const find = (selector) => document.querySelector(selector);
    const plots = ["gram", "spectrum", "samples"].map((id) => find(`[data-panel=${id}] .ks-plot`));
    const parts = [".hm image", ".points:has(:nth-child(50))", ".scatterlayer .trace:nth-child(3) .js-line"];
    const looks = () => (plots[0] ? plots.map(look) : parts.map((part) => find(part)?.outerHTML));
    const before = looks();
    const key = await new Promise((go) => addEventListener("keydown", go, {once: true, capture: true}));
    do {
        await new Promise(requestAnimationFrame);
        if (performance.now() > key.timeStamp + 10000) throw Error("The figures did not all change.");
    } while (!looks().every((now, i) => now && now !== before[i]));
    await new Promise((painted) => setTimeout(painted));
    return performance.now() - key.timeStamp;
}"""

# Playwright's own moves wait for the page, which would slow the hand, so these are made in the page.
DRAG = """async (range, [grace, counted]) => {
    const picture = () => [words().join(), ...[...document.querySelectorAll(".ks-plot")].map(look)];
    const box = range.getBoundingClientRect(), start = performance.now();
    const phase = Math.min(Math.max(range.valueAsNumber - 0.05, 0), 0.9);
    let last = picture(), pictures = 0, elapsed = 0;
    while (elapsed < grace + counted) {
        const position = 0.95 - Math.abs(0.9 - ((phase + elapsed / 1000) % 1.8));
        const at = {clientX: box.left + position * box.width, clientY: box.top + box.height / 2};
        range.dispatchEvent(new PointerEvent("pointermove", {...at, bubbles: true, buttons: 1}));
        range.value = position;
        range.dispatchEvent(new Event("input", {bubbles: true}));
        await new Promise(requestAnimationFrame);
        elapsed = performance.now() - start;
        const now = picture();
        if (elapsed > grace && now.some((part, i) => part !== last[i])) pictures += 1;
        last = now;
    }
    return (1000 * pictures) / (elapsed - grace);
}"""

# Whether the panels show the same as when the slider's value is typed. It leaves the slider at `start`.
IS_EXACT = """async (box, start) => {
    async function shown() {
        await answered();
        const plots = [...document.querySelectorAll(".ks-plot")];
        for (const plot of plots) plot.parentElement.dispatchEvent(new Event("pointerenter"));
        const drawn = (plot) => plot.data?.map(({x, y, z, marker}) => [x, y, z, marker?.color]);
        const digest = (numbers) => numbers.reduce((sum, each) => 0.99 * sum + (each || 0), 0);
        const short = (key, value) => (ArrayBuffer.isView(value) ? digest(value) : value);
        return JSON.stringify([words(), plots.map(drawn)], short);
    }
    async function type(text) {
        box.value = text;
        box.dispatchEvent(new Event("change"));
        await answered();
    }
    const released = await shown(), value = box.value;
    await type(start);
    await type(value);
    const typed = await shown();
    await type(start);
    return released === typed;
}"""


class Drag(NamedTuple):
    rate: float  # distinct pictures a second
    exact: bool


def slider_to_paint(page, slider) -> float:
    times = []
    slider.focus()
    for step in range(15):
        page.wait_for_timeout(800)
        page.evaluate(f"() => void (window.painted = ({PAINT})())")
        page.keyboard.press("ArrowRight" if step % 8 < 4 else "ArrowLeft")
        times.append(page.evaluate("painted"))
    return statistics.median(times[3:])


def plain_latency(browser) -> float:
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        ROOT / "benchmarks" / "plain_page.py",
        "--server.port={port}",
    ]
    command += ["--server.headless=true", "--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    with tempfile.TemporaryDirectory() as elsewhere, serve(command, cwd=elsewhere) as server:
        visitor = Visitor(browser, server)
        visitor.page.goto(server.url)
        visitor.page.wait_for_selector(".hm image")
        latency = slider_to_paint(visitor.page, visitor.page.get_by_role("slider"))
        visitor.context.close()
        return latency


def drag(visitor: Visitor, key: str) -> Drag:
    track, box = (visitor.control(key).locator(part) for part in ("[type=range]", ".ks-value"))
    start = box.input_value()
    thumb = track.evaluate("r => ({x: 8 + r.value * (r.offsetWidth - 16), y: r.offsetHeight / 2})")
    track.hover(position=thumb)
    visitor.page.mouse.down()
    rate = track.evaluate(DRAG, [GRACE_MS, COUNTED_MS])
    visitor.page.mouse.up()
    return Drag(rate, box.evaluate(IS_EXACT, start))


def views(visitor: Visitor, page: str, menus: str | None) -> Iterator[str]:
    """Show each tab of a page, and in it each option of its first menu among `menus`. Yields their names."""

    def values(selector: str) -> list[str]:
        return visitor.page.locator(selector).evaluate_all("all => all.map((each) => each.value)")

    visitor.open(page).page.evaluate(HELPERS)
    tabs = values(".ks-tabs button") or [""]
    for tab in tabs[:1] if page in FIRST_TAB_ONLY else tabs:
        if tab != tabs[0]:
            visitor.choose("view", tab)
        yield tab
        if not menus or not (menu := visitor.page.locator(menus).first).count():
            continue
        key = menu.get_attribute("data-key")
        for option in values(f'[data-key="{key}"] :is(option:not(:checked), button[aria-pressed=false])'):
            visitor.choose(key, option)
            yield f"{tab} {option}"


def drags(visitor: Visitor, page: str, menus: str | None, first_only: bool = False) -> dict[str, Drag]:
    """By the name of the view and the key of the slider."""
    found = {}
    for view in views(visitor, page, menus):
        visitor.page.locator(".ks-controls details").evaluate_all(
            "all => all.forEach((d) => (d.open = true))"
        )
        controls = visitor.page.locator(".ks-control:has([step=any]:enabled)")
        keys = controls.evaluate_all("all => all.map((each) => each.dataset.key)")
        keys = [key for key in keys if key == ONLY_SLIDER.get(page, key) and key not in COUNTS]
        for key in keys[:1] if first_only else keys:
            found[f"{view} {key}".strip()] = drag(visitor, key)
    return found


def report(page: str, new: dict[str, Drag], old: dict[str, Drag], each: bool) -> None:
    slowest = min(new, key=lambda name: new[name].rate)
    median = statistics.median(one.rate for one in new.values())
    line = f"{page:9}{len(new):>8}{TARGETS[page]:>8}{median:>8.1f}{new[slowest].rate:>9.1f}"
    if shared := new.keys() & old.keys():
        before, after = (statistics.median(side[name].rate for name in shared) for side in (old, new))
        line += f"{before:>9.1f}" + (f"{after / before:>6.1f}×" if before else "")
    print(f"{line:60}{slowest}", flush=True)
    for name, one in new.items():
        if each or not one.exact:
            earlier = f", {old[name].rate:.1f} at {COMMIT}" if name in old else ""
            print(f"    {name}: {one.rate:.1f}{earlier}{'' if one.exact else ', NOT EXACT after release'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pages", nargs="*", help=f"of {', '.join(TARGETS)}; all by default")
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--each", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.pages) - set(TARGETS):
        parser.error(f"{', '.join(unknown)} is not measured. Choose from {', '.join(TARGETS)}.")
    exact = []
    with chromium() as browser, serve() as server, old_server() as first_release:
        visitor, earlier = Visitor(browser, server), Visitor(browser, first_release)
        if not options.pages:
            plain = plain_latency(browser)
            visitor.open("explore").page.evaluate(HELPERS)
            live = slider_to_paint(visitor.page, visitor.page.get_by_role("slider").first)
            print(f"slider to paint: {live:.0f} ms, plain {plain:.0f} ms: {plain / live:.1f}× (target ≥ 3×)")
            visitor.reset()
        print(f"{'a second':9} sliders  target  median  slowest  {COMMIT}  ratio  the slowest")
        for page in options.pages or TARGETS:
            menus = ALL_MENUS if options.all else MENUS.get(page)
            new, old = drags(visitor, page, menus), {}
            visitor.page.goto("about:blank")
            if page not in NEW_PAGES:
                old = drags(earlier, page, menus if options.all else None, first_only=not options.all)
                earlier.page.goto("about:blank")
            report(page, new, old, options.each)
            exact += [one.exact for one in new.values()]
    print(f"exact after release: {sum(exact)} of {len(exact)}")


if __name__ == "__main__":
    main()
