"""How the app feels in Chromium at 1366×768.

Slider to paint: from an arrow key on the slider to the first frame in which the heatmap, the spectrum and
the samples have all changed; the median of 12, on Explore and on `plain_page.py` under Streamlit's defaults.
Dragging and sweeping: how many times a second the figures change while a family's first continuous slider
(or failing that its first slider) is moved at every screen refresh, and while it plays as a sweep.
"""

import statistics
import sys
import tempfile
from urllib.parse import urlencode

from kernelscope.views.explore.families import FAMILIES
from tests.support.browser import ROOT, Visitor, chromium, serve

PAINT = """async () => {
    const parts = [".hm image", ".points:has(:nth-child(50))", ".scatterlayer .trace:nth-child(3) .js-line"];
    const look = () => parts.map((part) => document.querySelector(part)?.outerHTML);
    const before = look();
    const key = await new Promise((go) => addEventListener("keydown", go, {once: true, capture: true}));
    do {
        await new Promise(requestAnimationFrame);
        if (performance.now() > key.timeStamp + 10000) throw Error("The figures did not all change.");
    } while (!look().every((now, i) => now && now !== before[i]));
    await new Promise((painted) => setTimeout(painted));
    return performance.now() - key.timeStamp;
}"""

# Counts the screen refreshes that follow a change to any figure.
RATE = """async ([range, drag, seconds]) => {
    let changed = false, updates = 0, tick = 0;
    const watcher = new MutationObserver(() => (changed = true));
    const anything = {subtree: true, attributes: true, childList: true};
    for (const plot of document.querySelectorAll(".ks-plot")) watcher.observe(plot, anything);
    // Two whole values can give one picture, as a determinant's orders 1 and n do: count those answers.
    const board = range.closest(".ks-board");
    if (range.step !== "any") watcher.observe(board, {attributeFilter: ["data-replies"]});
    const start = performance.now();
    while (performance.now() - start < 1000 * seconds) {
        if (drag) {
            const steps = Number(range.max) - Number(range.min);
            const t = 0.5 + 0.4 * Math.sin((performance.now() - start) / 400);
            range.value = Number(range.min) + (range.step === "any" ? t : (tick++ * 7) % 11 % (steps + 1));
            range.dispatchEvent(new Event("input"));
        }
        await new Promise(requestAnimationFrame);
        updates += changed;
        changed = false;
    }
    watcher.disconnect();
    return (1000 * updates) / (performance.now() - start);
}"""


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


def rates(visitor: Visitor, path: str) -> tuple[float | None, float | None]:
    """Updates a second while dragging, and frames a second in a sweep."""
    sliders = visitor.open(path).page.locator(".ks-slider:visible")
    if not sliders.count():
        return None, None
    continuous = sliders.filter(has=visitor.page.locator("[step=any]"))
    slider = continuous.first if continuous.count() else sliders.first
    track = slider.locator("[type=range]").element_handle()
    dragging = visitor.page.evaluate(RATE, [track, True, 2])
    if not continuous.count():
        return dragging, None
    visitor.settle()
    slider.locator(".ks-play").click()
    return dragging, visitor.settle().page.evaluate(RATE, [track, False, 3])


def main() -> None:
    """Arguments: families or `page?query` to measure alone."""
    paths = {name: f"explore?{urlencode({'kernel': repr(start)})}" for name, (_, start) in FAMILIES.items()}
    chosen = {name: paths.get(name, name) for name in sys.argv[1:]}
    with chromium() as browser, serve() as server:
        visitor = Visitor(browser, server)
        if not chosen:
            plain = plain_latency(browser)
            live = slider_to_paint(visitor.open("explore").page, visitor.page.get_by_role("slider").first)
            print(f"slider to paint: {live:.0f} ms, plain {plain:.0f} ms: {plain / live:.1f}× (target ≥ 3×)")
        print(f"{'':32}drag/s (≥ 8)  sweep/s (30)")
        for name, path in (chosen or paths).items():
            cells = ["" if rate is None else f"{rate:.1f}" for rate in rates(visitor, path)]
            print(f"{name:32}{cells[0]:>12}{cells[1]:>14}", flush=True)


if __name__ == "__main__":
    main()
