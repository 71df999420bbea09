"""What the measures share: a browser, and one build of the course."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from playwright.sync_api import Browser, Page

from bench.speed.checkout import Checkout
from tools.course import addresses

LESSON = "gradients/loss"
PATIENCE_MS = 180_000


class Stage:
    def __init__(self, browser: Browser, scratch: Path, pages: list[str], rounds: int) -> None:
        self.browser = browser
        self.scratch = scratch
        self.rounds = rounds
        self.slow_rounds = min(rounds, 3)
        self.checkout = Checkout(scratch / "course", pages and [LESSON, *pages])

    @cached_property
    def site(self) -> Path:
        if not self.checkout.site.exists():
            self.checkout.build()
        return self.checkout.site

    def pages_with(self, tag: str) -> list[str]:
        """The paths of the built pages that hold this element."""
        files = {path: self.site / path / "index.html" for path in addresses(self.site)}
        return [path for path, file in files.items() if f"<{tag}".encode() in file.read_bytes()]

    @contextmanager
    def reader(self, width: int = 1280) -> Iterator[Page]:
        """Someone who has never been here: nothing is cached or stored."""
        with self.browser.new_context(viewport={"width": width, "height": 900}) as context:
            context.set_default_timeout(PATIENCE_MS)
            yield context.new_page()
