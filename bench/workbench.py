"""The data page's time on large tables, in Chromium: python -m bench.workbench [built site]."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page

from bench.tables import COLUMNS, write_table
from tools.chromium import chromium
from tools.course import build
from tools.host import Host

ROWS = (25_000, 50_000, 100_000, 200_000)
REPEATS = 3


def seconds(page: Page, file: Path, state: str) -> float:
    """From choosing the file to seeing the answer."""
    start = time.perf_counter()
    page.locator("course-workbench [type=file]").set_input_files(file)
    page.locator(f"course-workbench[data-state={state}]").get_by_text(
        file.name if state == "ready" else "the limit is"
    ).first.wait_for(timeout=300_000)
    return time.perf_counter() - start


def visit(browser: Browser, site: str, file: Path, state: str) -> tuple[float, float]:
    """A new reader's time, with Python's download and start; and the time once it is running."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site}workbench/data/")
        page.locator("course-workbench[data-state=ready]").wait_for()
        cold = seconds(page, file, state)
        page.get_by_role("button", name="Penguins").click()
        # Another name, since the page keeps the last table that it read.
        twin = file.with_stem("again")
        twin.unlink(missing_ok=True)
        twin.hardlink_to(file)
        return cold, seconds(page, twin, state)


def main(folder: Path, site_dir: Path) -> None:
    cases = [(rows, COLUMNS, "ready") for rows in ROWS]
    cases += [(250_000, COLUMNS, "refused"), (8_000, 501, "refused")]
    print("| Table | File | First visit | Python running |\n|---|--:|--:|--:|")
    with Host(site_dir) as host, chromium() as browser:
        for rows, columns, state in cases:
            file = write_table(folder / "table.csv", rows, columns)
            runs = [visit(browser, host.url, file, state) for _ in range(REPEATS)]
            cold, warm = map(statistics.median, zip(*runs, strict=True))
            name = f"{rows:,} × {columns}{', refused' * (state == 'refused')}"
            size = file.stat().st_size / 1e6
            print(f"| {name} | {size:.0f} MB | {cold:.1f} s | {warm:.1f} s |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(scratch, "site")
        if len(sys.argv) == 1:
            build(built, pages=["workbench/data"])
        main(Path(scratch), built)
