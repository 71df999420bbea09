"""What a new reader downloads for a lesson, and how far the page jumps as it arrives."""

import re
import statistics
from collections.abc import Iterator

from bench.speed.figures import Row, against
from bench.speed.line import SlowHost
from bench.speed.stage import LESSON, Stage
from tools.reader import ready_labs

NOT_COUNTED = re.compile(r"/search_index\.json$|/surface-\w+\.js$")
WIDTHS = {"desktop": 1280, "phone": 360}
SUM_SHIFTS = """window.shifted = 0;
new PerformanceObserver((list) => {
  for (const shift of list.getEntries()) window.shifted += shift.value;
}).observe({ type: "layout-shift", buffered: true });"""
READ_TO_THE_END = """async () => {
  for (let top = 0; top < document.body.scrollHeight; top += innerHeight / 2) {
    scrollTo({ top, behavior: "instant" });
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  }
}"""


def measure(stage: Stage) -> Iterator[Row]:
    rounds = [[_visit(stage, width) for width in WIDTHS.values()] for _ in range(stage.slow_rounds)]
    weight = max(weight for visits in rounds for weight, _ in visits)
    yield against(f"First lesson page (`{LESSON}`), compressed", weight, 350, "{:.0f} KB")
    for name, visits in zip(WIDTHS, zip(*rounds, strict=True), strict=True):
        shift = statistics.median(shift for _, shift in visits)
        yield against(f"Its layout shift, {name}", shift, 0.05, "{:.3f}")


def _visit(stage: Stage, width: int) -> tuple[float, float]:
    """On a slow line, so that fonts and scripts come after the first paint as they really do."""
    with SlowHost(stage.site, 10e6) as host, stage.reader(width) as page:
        page.add_init_script(SUM_SHIFTS)
        page.goto(f"{host.url}{LESSON}/")
        page.evaluate(READ_TO_THE_END)
        assert ready_labs(page)
        page.wait_for_load_state("networkidle")
        sent = sum(size for path, size in host.served if not NOT_COUNTED.search(path))
        return sent / 1000, page.evaluate("shifted")
