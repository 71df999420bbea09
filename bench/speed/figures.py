"""Medians, percentiles, and the table in which they are reported."""

import math
import statistics
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Row(NamedTuple):
    """`met` is None for a figure that has no target."""

    measure: str
    result: str
    target: str = ""
    met: bool | None = None


def against(measure: str, value: float, limit: float, form: str, detail: str = "") -> Row:
    """A figure that should be at most `limit`. `form` writes both, as in "{:.0f} ms"."""
    result = form.format(value) + (f" ({detail})" if detail else "")
    return Row(measure, result, f"≤ {form.format(limit)}", value <= limit)


def medians(rounds: int, *trials: Callable[[], float]) -> list[float]:
    """The trials take turns, so that a slow spell of the machine falls on all of them."""
    results = [[trial() for trial in trials] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*results, strict=True)]


def percentile(values: Iterable[float], percent: int) -> float:
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]


def table(rows: list[Row]) -> str:
    verdicts = {True: "yes", False: "**no**", None: ""}
    lines = [f"| {r.measure} | {r.result} | {r.target} | {verdicts[r.met]} |" for r in rows]
    return "\n".join(["| Measure | Result | Target | Met |", "|---|---|---|---|", *lines])
