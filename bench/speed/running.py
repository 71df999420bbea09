"""Times a cell, by the page's own clock."""

from playwright.sync_api import Locator, Page

from bench.speed.stage import LESSON

# A click from a script has no hover before it, so Python gets no head start.
PRESS_RUN = """(cell) => new Promise((done, fail) => {
  const start = performance.now();
  new MutationObserver((_, observer) => {
    if (!["done", "error"].includes(cell.dataset.state)) return;
    observer.disconnect();
    if (cell.dataset.state === "error") fail(new Error(cell.innerText));
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
  }).observe(cell, { attributeFilter: ["data-state"] });
  cell.querySelector("[data-action=run]").click();
})"""


def first_cell(page: Page, site: str) -> Locator:
    page.goto(f"{site}{LESSON}/", wait_until="networkidle")
    cell = page.locator("py-cell").first
    cell.scroll_into_view_if_needed()
    return cell


def milliseconds_to_run(cell: Locator, code: str | None = None) -> float:
    """From the click on Run to the frame that shows the whole output."""
    if code is not None:
        cell.evaluate("(cell, code) => { cell.code = code }", code)
        cell.locator(".cm-editor").wait_for()
    return float(cell.evaluate(PRESS_RUN))
