"""One test for each fault. A strength of 1 or more names the fault; less is only a hint of it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from descent.workbench.curve import Curve
from descent.workbench.report import figure
from descent.workbench.trend import Level, Trend, clear_gap

ENOUGH = 8  # values, to speak of a trend
TINY = 1e-300


@dataclass(frozen=True)
class Evidence:
    """A range of steps to mark on the training or validation curve of one run."""

    first: float
    last: float
    text: str
    curve: str = "train"
    run: int = 0


@dataclass(frozen=True)
class Symptom:
    kind: str
    strength: float
    evidence: list[Evidence]


def symptoms(train: Curve, validation: Curve | None) -> Iterator[Symptom]:
    trend = Trend.of(train)
    if runaway := _runaway(train, trend):
        yield runaway
        # The two differ only in how far over the limit the rate is.
        yield Symptom("unstable" if runaway.kind == "blow-up" else "blow-up", 0.6, runaway.evidence)
        return
    if len(trend) < ENOUGH:
        return
    held_out = Trend.of(validation) if validation else None
    yield max(_climb(trend), _swings(trend), key=lambda symptom: symptom.strength)
    if held_out and len(held_out) >= 4:
        yield _overfitting(trend, held_out)
    yield _flat(trend)
    yield _crawl(trend, held_out)


def _change(trend: Trend, before: Level, after: Level) -> str:
    return f"from {figure(before.value - trend.shift)} to {figure(after.value - trend.shift)}"


def _runaway(train: Curve, trend: Trend) -> Symptom | None:
    """A loss that ends as ∞ or NaN, or passes a thousand times its start."""
    broken = not np.isfinite(train.values[-1])
    start = float(trend.values[0]) if len(trend) else 0.0
    huge = np.flatnonzero(trend.values > 1000 * start) if start > 0 else []
    if len(huge):
        at, step = int(huge[0]), float(trend.steps[huge[0]])
        text = f"the loss passes a thousand times its first value, {figure(start - trend.shift)}"
    elif broken:
        at = len(trend)
        step = float(train.steps[np.flatnonzero(np.isfinite(train.values)).max(initial=-1) + 1])
        text = f"the loss becomes {figure(train.values[-1])} and never recovers"
    else:
        return None
    lowest = int(trend.values[:at].argmin()) if at else 0
    sudden = at <= 5 or (lowest <= 1 and at <= len(train) / 50)
    first = train.steps[0] if sudden else trend.steps[lowest]
    return Symptom("blow-up" if sudden else "unstable", 10, [Evidence(float(first), step, text)])


def _climb(trend: Trend) -> Symptom:
    """The loss ends clearly above an earlier level."""
    stretches = trend.stretches()
    end = stretches[-1]
    low = max([trend.between(0, 1), *stretches[:-1]], key=lambda level: clear_gap(end, level, 4))
    # A wobble at the bottom is not a climb, so the whole fall is part of the yardstick.
    yardstick = 0.15 * low.value + 0.01 * max(0, trend.opening().value - low.value)
    evidence = Evidence(low.first, end.last, f"the loss climbs {_change(trend, low, end)}")
    return Symptom("unstable", clear_gap(end, low, 4) / (yardstick + TINY), [evidence])


def _swings(trend: Trend) -> Symptom:
    """After its fall the loss leaps back up, by more than its earlier noise would allow."""
    values, opening = trend.values, trend.opening().value
    window = max(5, len(trend) // 24)
    best = Symptom("unstable", 0, [])
    for first in range(window, len(trend) - 1, window):
        before, ahead = values[first - window : first], values[first : first + window]
        usual, peak = float(np.median(before)), int(ahead.argmax())
        scatter = float(np.abs(np.diff(values[max(0, first - 3 * window) : first])).mean())
        allowed = 10 * min(scatter, usual) + 0.3 * usual + 0.03 * opening
        strength = (float(ahead[peak]) - float(before.max())) / (allowed + TINY)
        if strength > best.strength:
            heights = [figure(value - trend.shift) for value in (usual, ahead[peak])]
            text = f"the loss leaps from about {heights[0]} to {heights[1]}"
            steps = trend.steps[first - 1], trend.steps[first + peak]
            best = Symptom("unstable", strength, [Evidence(*steps, text)])
    return best


def _overfitting(trend: Trend, held_out: Trend) -> Symptom:
    end = held_out.level(0.8, 1)
    earlier = [held_out.between(at, at + 1) for at in range(min(12, len(held_out) // 2))]
    low = max(earlier + held_out.stretches()[:-1], key=lambda level: clear_gap(end, level, 2))
    turn = min(int(np.searchsorted(trend.steps, low.first)), len(trend) - 2)
    then, now = trend.between(turn, turn + max(1, (len(trend) - turn) // 10)), trend.level(0.8, 1)
    yardstick = 0.05 * low.value + 0.002 * held_out.values[0] + TINY
    strength = clear_gap(end, low, 2) / yardstick if clear_gap(then, now, 1) > 0 else 0
    rises = f"the held-out loss rises {_change(held_out, low, end)}"
    falls = f"the training loss falls {_change(trend, then, now)}"
    evidence = [Evidence(low.first, end.last, rises, "validation")]
    return Symptom("overfitting", strength, [*evidence, Evidence(then.first, now.last, falls)])


def _flat(trend: Trend) -> Symptom:
    start, end = trend.level(0, 0.1), trend.level(0.75, 1)
    if clear_gap(trend.opening(), end) > max(0, start.value - end.value):
        start = trend.opening()
    drop = abs(start.value - end.value) / (start.value + TINY)
    # If noise could hide a real fall, this is only a hint.
    most = 3.0 if start.error < 0.2 * start.value else 0.9
    evidence = Evidence(start.first, end.last, f"the loss only goes {_change(trend, start, end)}")
    return Symptom("flat", min(most, 0.1 / (drop + 1e-9)) if start.value else 0, [evidence])


def _crawl(trend: Trend, held_out: Trend | None) -> Symptom:
    """A quick drop, then a slide that is nearly straight and so is far from over."""
    start, early, end = trend.opening(), trend.level(0.1, 0.2), trend.level(0.75, 1)
    quick = clear_gap(start, early, 0) / (abs(start.value - end.value) + TINY)
    noisy = end.error > 0.003 * end.value
    # Mini-batch noise can hide a slide that the held-out loss, on fixed rows, still shows.
    judged = held_out if held_out and len(held_out) >= ENOUGH and noisy else trend
    second, third, fourth = (judged.level(at / 4, (at + 1) / 4) for at in (1, 2, 3))
    straightness = (third.value - fourth.value) / (abs(second.value - third.value) + TINY)
    slide = clear_gap(second, fourth) / (second.value + TINY)
    strength = min(quick / 0.3, straightness / 0.75, slide / 0.003, 3)
    drops = f"the loss drops quickly {_change(trend, start, early)}"
    slides = f"it slides {_change(judged, second, fourth)}, with little sign of levelling off"
    curve = "train" if judged is trend else "validation"
    evidence = [Evidence(start.first, early.last, drops)]
    return Symptom(
        "crawl", strength, [*evidence, Evidence(second.first, fourth.last, slides, curve)]
    )


def disagreement(trains: list[Curve]) -> Symptom:
    """Runs that have settled, at heights further apart than noise or more training explains."""
    trends = {run: Trend.of(curve) for run, curve in enumerate(trains)}
    ends = {run: trend.level(0.8, 1) for run, trend in trends.items() if len(trend) >= ENOUGH}
    best = Symptom("inconsistent", 0, [])
    heights = {run: end.value - trends[run].shift for run, end in ends.items()}
    lowest = min(heights, key=heights.__getitem__, default=0)
    for run, end in ends.items():
        trend = trends[run]
        gap = clear_gap(end, ends[lowest]) - trend.shift + trends[lowest].shift
        still_falling = max(0, clear_gap(trend.level(0.6, 0.8), end, 1))
        fall = abs(trend.opening().value - end.value)
        strength = gap / (0.1 * end.value + 0.01 * fall + 2 * still_falling + TINY)
        if strength > best.strength:
            evidence = [
                Evidence(ends[at].first, ends[at].last, f"it ends at {figure(heights[at])}", run=at)
                for at in (run, lowest)
            ]
            best = Symptom("inconsistent", strength, evidence)
    return best
