"""Compares a cell's output in the browser with the build's, allowing for floating point alone."""

import json
import math
import re
from decimal import Decimal

NUMBER = re.compile(r"([-−]?\d+\.?\d*(?:e[-+]?\d+)?)")
# What should be zero comes out as 1e-16 on one machine and -3e-17 on another.
NOISE = 1e-9
# A chart keeps five digits of a series, and three of a landscape.
SERIES_TOLERANCE, TERRAIN_TOLERANCE = 2e-4, 2e-2


def same_number(ours, theirs):
    ours, theirs = (Decimal(text.replace("−", "-")) for text in (ours, theirs))
    if math.isclose(ours, theirs, rel_tol=1e-6, abs_tol=NOISE):
        return True
    # A value on the edge between two roundings may be printed as either.
    _, digits, exponent = ours.as_tuple()
    rounded = len(digits) >= 3 and exponent != 0 and exponent == theirs.as_tuple().exponent
    return rounded and abs(ours - theirs) <= Decimal(10) ** exponent


def same_text(ours, theirs):
    """Spaces do not count, because NumPy pads a column to its widest number."""
    ours, theirs = NUMBER.split(ours), NUMBER.split(theirs)
    return (
        len(ours) == len(theirs)
        and all(a.split() == b.split() for a, b in zip(ours[::2], theirs[::2], strict=True))
        and all(map(same_number, ours[1::2], theirs[1::2]))
    )


def chart_differences(ours, theirs, place="chart"):
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        for key in ours:
            yield from chart_differences(ours[key], theirs[key], f"{place}.{key}")
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            yield from chart_differences(*pair, f"{place}[{index}]")
    elif not same_value(
        ours, theirs, TERRAIN_TOLERANCE if "terrain" in place else SERIES_TOLERANCE
    ):
        yield f"{place} is stored as {ours!r:.80} but is {theirs!r:.80} in the browser"


def same_value(ours, theirs, tolerance):
    if isinstance(ours, int | float) and isinstance(theirs, int | float):
        return math.isclose(ours, theirs, rel_tol=tolerance, abs_tol=NOISE)
    if isinstance(ours, str) and isinstance(theirs, str):
        return same_text(ours, theirs)
    return ours == theirs


def difference(stored, fresh):
    """The first difference between two lists of (kind, content), or None."""
    kinds = [[kind for kind, _ in output] for output in (stored, fresh)]
    if kinds[0] != kinds[1]:
        return f"the stored output is {kinds[0]} but the browser's is {kinds[1]}: {fresh!r:.600}"
    for (kind, ours), (_, theirs) in zip(stored, fresh, strict=True):
        if kind == "chart":
            if found := next(chart_differences(json.loads(ours), json.loads(theirs)), None):
                return found
        elif not same_text(ours, theirs):
            return f"the stored output is\n{ours}\nbut the browser's is\n{theirs}"
    return None
