"""Turns what a caller passes into series, or says what is wrong with it."""

from collections.abc import Mapping
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from descent.plot.chart import Array, Kind, Series, Span


class RunLike(Protocol):
    @property
    def path(self) -> Any: ...
    @property
    def losses(self) -> Any: ...
    @property
    def diverged_at(self) -> int | None: ...


Limits = Span | None
Curve = ArrayLike | tuple[ArrayLike, ArrayLike]
Values = Curve | Mapping[Any, Curve]


def named(things: Any) -> list[tuple[str, Any]]:
    if not isinstance(things, Mapping):
        return [("", things)]
    if not things:
        raise ValueError("There is nothing to plot: the dict is empty.")
    return [(str(name), thing) for name, thing in things.items()]


def numbers(values: Any, what: str) -> Array:
    if values is None:
        raise TypeError(f"{what} is None. Is a function missing its return?")
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise TypeError(f"{what} must hold only numbers, in rows of equal length.") from error
    if array.size == 0:
        raise ValueError(f"There is nothing to plot: {what} is empty.")
    return array


def vector(values: Any, what: str) -> Array:
    array = numbers(values, what)
    if array.size != max(array.shape, default=1):
        raise ValueError(
            f"{what} must be one list of numbers, but its shape is {array.shape}. "
            'To plot several, use a dict: {"first": ..., "second": ...}.'
        )
    return array.ravel()


def limits(given: Limits, what: str, log: bool = False) -> Limits:
    if given is None:
        return None
    ends = vector(given, what)
    if len(ends) != 2 or not np.isfinite(ends).all() or ends[0] >= ends[1]:
        raise ValueError(f"{what} must be two finite numbers, (low, high), but it is {given}.")
    if log and ends[0] <= 0:
        raise ValueError(f"{what} must be above zero on a log axis, but it is {given}.")
    return float(ends[0]), float(ends[1])


def curves(kind: Kind, shared_x: ArrayLike, values: Values) -> list[Series]:
    series = []
    for name, curve in named(values):
        has_own_x = isinstance(curve, tuple) and len(curve) == 2
        # Two plain numbers are two heights if x has two entries, and otherwise one point.
        if has_own_x and np.ndim(curve[0]) == 0 and np.size(shared_x) == 2:
            has_own_x = False
        given_x, given_y = curve if has_own_x else (shared_x, curve)
        x, y = vector(given_x, "x"), vector(given_y, _called("y", name))
        if len(x) != len(y):
            raise ValueError(f"x has {len(x)} values but {_called('y', name)} has {len(y)}.")
        series.append(Series(kind, name, x, y))
    return series


def loss_curve(name: str, run: Any) -> Series:
    losses = getattr(run, "losses", run)
    if hasattr(run, "losses") and (losses is None or len(losses) == 0):
        raise ValueError("This run recorded no losses. Give descend the loss: loss=...")
    y = vector(losses, _called("the list of losses", name))
    return Series("line", _legend(name, run), np.arange(len(y), dtype=float), y)


def walk(name: str, run: Any) -> Series:
    what = _called("the path", name)
    steps = numbers(getattr(run, "path", run), what)
    if steps.ndim != 2 or steps.shape[1] != 2:
        raise ValueError(
            f"{what} must have a row of two weights for each step, but its shape is {steps.shape}."
        )
    return Series("path", _legend(name, run), steps[:, 0], steps[:, 1])


def _called(what: str, name: str) -> str:
    return f'{what} for "{name}"' if name else what


def _legend(name: str, run: Any) -> str:
    step = getattr(run, "diverged_at", None)
    if step is None:
        return name
    return f"{name} (diverged at step {step})" if name else f"diverged at step {step}"
