"""From saving a lesson under `mkdocs serve` to seeing the change in an open page."""

import itertools
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

from bench.speed.checkout import MKDOCS, Checkout
from bench.speed.figures import Row, against, medians
from bench.speed.stage import LESSON, Stage
from tools.course import BuildFailed
from tools.host import LOOPBACK


def measure(stage: Stage) -> Iterator[Row]:
    with _serving(stage.checkout) as site, stage.reader() as page:
        page.goto(f"{site}{LESSON}/")
        edits = itertools.count(1)

        def edit() -> float:
            words = f"An edit{' more' * next(edits)}."
            # The page must be listening for changes again after its last reload.
            page.wait_for_load_state()
            page.wait_for_timeout(500)
            start = time.perf_counter()
            stage.checkout.add_paragraph(LESSON, words)
            page.get_by_text(words, exact=True).wait_for()
            return time.perf_counter() - start

        (seconds,) = medians(stage.slow_rounds, edit)
    yield against("An edit to one lesson, visible under `mkdocs serve`", seconds, 5, "{:.1f} s")


@contextmanager
def _serving(checkout: Checkout) -> Iterator[str]:
    with socket.create_server((LOOPBACK, 0)) as probe:
        address = f"{LOOPBACK}:{probe.getsockname()[1]}"
    log = checkout.root / "serve.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [*MKDOCS, "serve", "--dev-addr", address],
            cwd=checkout.root,
            env=checkout.settings,
            stderr=output,
        )
    try:
        while "Serving on" not in log.read_text():
            if server.poll() is not None:
                raise BuildFailed(log.read_text())
            time.sleep(0.1)
        yield f"http://{address}/"
    finally:
        server.terminate()
        server.wait()
