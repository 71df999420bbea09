"""One lesson, with a lab and its cells, in the system's Firefox."""

import os
import shutil

import pytest

from tests.browser.checks.cells import PIECES
from tests.browser.checks.labs import WORK_THE_CONTROLS
from tests.browser.checks.outputs import difference
from tests.browser.firefox import firefox
from tools.reader import OVERFLOW

LAB = "document.querySelector('course-lab')"
CELL = "document.querySelector('py-cell')"
EXERCISE = "document.querySelector('py-cell[data-kind=exercise]')"


@pytest.fixture(scope="module")
def lesson(site, tmp_path_factory):
    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Firefox on PATH or in FIREFOX")
    with firefox(path, tmp_path_factory.mktemp("profile")) as tab:
        tab.goto(f"{site}gradients/loss/")
        yield tab
        assert tab.errors == []


def output_of(tab, cell):
    return tab.evaluate(f"({PIECES})([...{cell}.querySelector('.cell-output').children])")


def ending(tab, cell):
    tab.wait_for(f"['done', 'error'].includes({cell}.dataset.state)")
    return tab.evaluate(f"{cell}.dataset.state")


def run(tab, cell):
    tab.evaluate(f"{cell}.querySelector('[data-action=run]').click()")
    return ending(tab, cell)


def test_the_lesson_has_its_fonts_and_fits(lesson):
    assert "Firefox" in lesson.evaluate("navigator.userAgent")
    loaded = "[...document.fonts].filter((f) => f.status === 'loaded').map((f) => f.family).join()"
    for family in ("Course Serif", "KaTeX_Math"):
        lesson.wait_for(f"{loaded}.includes('{family}')")
    assert lesson.evaluate(f"({OVERFLOW})()") is None


def test_the_lab_answers_a_key_and_survives_its_controls(lesson):
    lesson.wait_for(f"{LAB}.dataset.state === 'ready'")
    picture = f"{LAB}.querySelector('.lab-pictures').innerHTML"
    lesson.evaluate(f"{LAB}.querySelector('input[type=range]').focus()")
    before = lesson.evaluate(picture)
    lesson.press("End")
    assert lesson.evaluate(picture) != before
    assert lesson.evaluate(f"({WORK_THE_CONTROLS})({LAB})") == []


def test_the_cell_gives_its_stored_output_and_runs_an_edit(lesson):
    stored = output_of(lesson, CELL)
    lesson.evaluate(f"{CELL}.querySelector('.cell-output').replaceChildren()")
    assert run(lesson, CELL) == "done"
    assert difference(stored, output_of(lesson, CELL)) is None
    lesson.wait_for(f"{CELL}.querySelector('cell-chart svg path')")

    lesson.evaluate(f"{CELL}.code = ''")
    lesson.wait_for(f"{CELL}.querySelector('.cm-content')")
    lesson.evaluate(f"{CELL}.querySelector('.cm-content').focus()")
    # This import is fetched on demand.
    lesson.press(*"from numpy import random; print(random.default_rng(0).integers(100))")
    lesson.press("Shift+Enter")
    assert ending(lesson, CELL) == "done"
    assert output_of(lesson, CELL) == [["text", "85\n"]]


def test_the_exercise_fails_as_handed_out_and_passes_when_solved(lesson):
    for verdict in ("failed", "passed"):
        assert run(lesson, EXERCISE) == "done"
        assert lesson.evaluate(f"{EXERCISE}.dataset.checkResult") == verdict
        lesson.evaluate(f"{EXERCISE}.code = {EXERCISE}.dataset.solution")
