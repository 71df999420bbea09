"""What must hold for any cell."""

from playwright.sync_api import expect

from tests.browser.checks.outputs import difference
from tools.reader import next_frame, run_cell

PIECES = """(blocks) => blocks.map((block) =>
  block.dataset.chart ? ["chart", block.dataset.chart] : ["text", block.textContent])"""


def output_of(cell):
    return cell.locator(".cell-output > *").evaluate_all(PIECES)


def report_of(cell):
    return "\n".join(cell.locator("> :not(.cell-code)").all_text_contents())


def run_to_the_end(cell, code=None):
    state = run_cell(cell, code)
    assert state == "done", f"the cell ended as {state}: {report_of(cell)}"


def check_cell(cell):
    stored = output_of(cell)
    # Emptied, so that output left over from the build cannot pass for the browser's.
    cell.locator(".cell-output").evaluate("(output) => output.replaceChildren()")
    cell.scroll_into_view_if_needed()
    run_to_the_end(cell)
    found = difference(stored, output_of(cell))
    assert found is None, found
    for chart in cell.locator("cell-chart").all():
        chart.scroll_into_view_if_needed()
        expect(chart.locator("svg").first, "the chart is not drawn").to_be_visible()

    if cell.get_attribute("data-kind") == "exercise":
        result = cell.get_attribute("data-check-result")
        assert result == "failed", f"as handed out, the exercise's check gave {result}"
        run_to_the_end(cell, cell.get_attribute("data-solution"))
        result = cell.get_attribute("data-check-result")
        assert result == "passed", f"the solution was told: {report_of(cell)}"
    next_frame(cell.page)
