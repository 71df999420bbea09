"""Builds some pages and saves pictures of them, and of each lab, for their author to look at."""

import argparse
import io
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

from PIL import Image
from playwright.sync_api import Browser, Locator, Page, ViewportSize
from playwright.sync_api import TimeoutError as TimedOut

from tools.chromium import Faults, chromium
from tools.course import BuildFailed, address_of, build, url_path
from tools.host import Host
from tools.reader import next_frame, open_drawers, ready_labs, run_cell, sideways_overflow

WINDOWS: dict[str, ViewportSize] = {
    "desktop": {"width": 1280, "height": 900},
    "phone": {"width": 360, "height": 740},
}
SCHEMES: list[Literal["light", "dark"]] = ["light", "dark"]
SLICE_HEIGHT = 1500
PICTURE_WIDTH = 1500
GUTTER = 12
# The header floats over whatever is scrolled beneath it.
PIN_HEADER = ".md-header { position: static !important } .md-top { display: none !important }"

# Setting `value` rounds to the slider's step, as dragging does; the reply says where it landed.
SLIDE = """(slider, value) => {
  const { controls } = JSON.parse(slider.closest("course-lab").dataset.setup);
  slider.value = controls[slider.name]?.log ? Math.log10(value) : value;
  for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type, { bubbles: true }));
  return slider.ariaValueText ?? slider.value;
}"""
READOUTS = """(outputs) => outputs.map((output) => {
  const holder = output.parentElement;
  const alone = holder.querySelectorAll("output").length === 1;
  return (alone ? holder : output).innerText.replace(/\\s+/g, " ").trim();
})"""


def step(kind: str) -> Callable[[str], tuple[str, str]]:
    return lambda text: (kind, text)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/shots", description=__doc__)
    add = parser.add_argument
    add("pages", nargs="+", metavar="ADDRESS", help="gradients/loss, or its file; index is home")
    add("--out", type=Path, required=True, help="folder for the pictures, and for site/")
    add("--only", default="", help="variants, such as desktop, dark or desktop-light,phone-dark")
    add("--labs", action="store_true", help="take the labs alone")
    add("--lab", type=int, metavar="N", help="take only the Nth lab, counting from 1")
    add("--drawers", action="store_true", help="open every drawer")
    add("--run", action="store_true", help="run every cell")
    add("--no-build", action="store_true", help="use the site that is already in the folder")
    add_step = partial(add, dest="steps", action="append", default=[])
    add_step("--set", type=step("set"), metavar="NAME=VALUE", help="move a slider, in every lab")
    add_step("--click", type=step("click"), metavar="LABEL", help="press a lab's button or switch")
    add_step("--wait", type=step("wait"), metavar="SECONDS", help="these three are done in order")
    return parser.parse_args()


def perform(lab: Locator, kind: str, text: str) -> bool:
    """Does one step, and says whether this lab has the control for it."""
    if kind == "wait":
        lab.page.wait_for_timeout(float(text) * 1000)
    elif kind == "set":
        name, _, value = text.partition("=")
        slider = lab.locator(f"input[type=range][name='{name}']")
        if not slider.count():
            return False
        print(f"  {name} is now {slider.evaluate(SLIDE, float(value))}")
    else:
        control = lab.get_by_role("button", name=text, exact=True)
        control = control.or_(lab.get_by_role("checkbox", name=text, exact=True))
        if not control.count():
            return False
        control.first.evaluate("(control) => control.click()")
        if text == "3D":
            lab.locator("canvas").first.wait_for()
    next_frame(lab.page)
    return True


def save_slices(page: Page, stem: Path) -> list[Path]:
    """Cuts the page into slices, and sets as many side by side as fit in a picture."""
    page.evaluate("scrollTo({ top: 0, behavior: 'instant' })")
    whole = Image.open(io.BytesIO(page.screenshot(full_page=True)))
    tops = range(0, whole.height, SLICE_HEIGHT)
    across = max(1, PICTURE_WIDTH // (whole.width + GUTTER))
    files = []
    for number, first in enumerate(range(0, len(tops), across), 1):
        columns = tops[first : first + across]
        height = min(SLICE_HEIGHT, whole.height - columns[0])
        picture = Image.new("RGB", (len(columns) * (whole.width + GUTTER) - GUTTER, height), "grey")
        for column, top in enumerate(columns):
            piece = whole.crop((0, top, whole.width, min(top + SLICE_HEIGHT, whole.height)))
            picture.paste(piece, (column * (whole.width + GUTTER), 0))
        files.append(stem.with_name(f"{stem.name}-{number}.png"))
        picture.save(files[-1], compress_level=1)
    return files


def shoot(page: Page, stem: Path, options: argparse.Namespace) -> None:
    page.add_style_tag(content=PIN_HEADER)
    if options.drawers:
        open_drawers(page)
    if options.run:
        for cell in page.locator("py-cell").all():
            print(f"  cell {cell.get_attribute('data-id')}: {run_cell(cell)}")
    unused = dict.fromkeys(options.steps)
    for number, lab in enumerate(ready_labs(page), 1):
        if options.lab not in (None, number):
            continue
        lab.scroll_into_view_if_needed()
        if lab.get_by_role("button", name="3D", exact=True, pressed=True).count():
            lab.locator("canvas").first.wait_for()
        for action in options.steps:
            if perform(lab, *action):
                unused.pop(action, None)
        file = stem.with_name(f"{stem.name}-lab{number}.png")
        lab.screenshot(path=file)
        print(f"  {file}")
        print("    readouts:", " | ".join(lab.locator("output").evaluate_all(READOUTS)))
        print("    status:", " ".join(lab.locator(".lab-status").all_inner_texts()))
    for kind, text in unused:
        print(f"  PROBLEM: no lab has a control for --{kind} {text}")
    if not (options.labs or options.lab):
        print(*(f"  {file}" for file in save_slices(page, stem)), sep="\n")
    if cause := sideways_overflow(page):
        print(f"  PROBLEM: {cause}")


def shoot_variants(browser: Browser, url: str, name: str, options: argparse.Namespace) -> None:
    for window, viewport in WINDOWS.items():
        for scheme in SCHEMES:
            variant = f"{window}-{scheme}"
            if not any(wanted in variant for wanted in options.only.split(",")):
                continue
            print(f"{name}, {variant}")
            with browser.new_context(viewport=viewport, color_scheme=scheme) as context:
                faults = Faults()
                faults.watch(context)
                page = context.new_page()
                try:
                    page.goto(url)
                    shoot(page, options.out / f"{name}-{variant}", options)
                except TimedOut as error:
                    print(f"  PROBLEM: {error.message}")
                for fault in faults.take():
                    print(f"  PROBLEM: {fault}")


def main() -> None:
    options = arguments()
    variants = [f"{window}-{scheme}" for window in WINDOWS for scheme in SCHEMES]
    for wanted in options.only.split(","):
        if not any(wanted in variant for variant in variants):
            sys.exit(f"--only {wanted} is no part of {', '.join(variants)}.")
    pages = [address_of(name) for name in options.pages]
    site = options.out / "site"
    if not options.no_build:
        try:
            # Not strict: a link into a page that was left out has no anchor to land on.
            build(site, pages=pages, strict=False)
        except BuildFailed as failure:
            sys.exit(str(failure))
    with Host(site) as host, chromium() as browser:
        for address in pages:
            shoot_variants(
                browser, host.url + url_path(address), address.replace("/", "-"), options
            )


if __name__ == "__main__":
    main()
