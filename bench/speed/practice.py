"""Whether a practice page, with its many problems, answers as quickly as a lesson."""

import statistics
from collections.abc import Iterator
from functools import partial

from bench.speed.figures import Row, against, medians
from bench.speed.stage import LESSON, Stage
from tools.host import Host

# The limits of a good "Interaction to Next Paint" and "Total Blocking Time".
LIMIT_MS = 200
BLOCKED = """() => new Promise((done) => {
  let blocked = 0;
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) blocked += task.duration - 50;
  }).observe({ type: "longtask", buffered: true });
  setTimeout(() => done(blocked), 100);
})"""
SLOWEST_REPLY = """async () => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const some = (selector) => [...document.querySelectorAll(`article ${selector}`)]
    .filter((control) => control.checkVisibility()).slice(0, 4);
  const times = [];
  for (const control of ["course-problem input", "course-quiz input", "summary"].flatMap(some)) {
    control.scrollIntoView({ block: "center", behavior: "instant" });
    await painted();
    const start = performance.now();
    if (control.type === "text") {
      control.value = "22/7";
      control.dispatchEvent(new Event("input", { bubbles: true }));
      control.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    } else control.click();
    await painted();
    times.push(performance.now() - start);
  }
  return times;
}"""


def measure(stage: Stage) -> Iterator[Row]:
    paths = [f"{LESSON}/", *stage.pages_with("course-problem")]
    if len(paths) == 1:
        raise LookupError("No practice page was built: add one to --pages.")
    blocked: dict[str, list[float]] = {path: [] for path in paths}

    def slowest_reply(site: str, path: str) -> float:
        with stage.reader() as page:
            page.goto(site + path, wait_until="networkidle")
            blocked[path].append(page.evaluate(BLOCKED))
            return float(max(page.evaluate(SLOWEST_REPLY)))

    with Host(stage.site) as host:
        trials = [partial(slowest_reply, host.url, path) for path in paths]
        replies = medians(stage.slow_rounds, *trials)
    loads = [statistics.median(times) for times in blocked.values()]
    for name, (lesson, *practice) in {"slowest reply": replies, "blocked on load": loads}.items():
        detail = f"a lesson: {lesson:.0f} ms"
        yield against(f"Worst practice page, {name}", max(practice), LIMIT_MS, "{:.0f} ms", detail)
