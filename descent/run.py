"""The descent loop, and the record that it leaves."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from descent import arguments
from descent.arguments import Array, Function, call_for_number, call_for_vector
from descent.optimizers import Optimizer


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """Row t of `path` holds the weights after t steps; `losses[t]` is the loss there.

    `losses` is empty if no loss was given. `diverged_at` is the first step at which a weight or
    the loss is ∞ or NaN, and None if there is none.
    """

    path: Array
    losses: Array
    diverged_at: int | None

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    def __repr__(self) -> str:
        parts = [f"{self.steps} step{'' if self.steps == 1 else 's'}"]
        if self.diverged_at is not None:
            parts.append(f"diverged at step {self.diverged_at}")
        else:
            parts.append(f"ended at {brief(self.path[-1])}")
            if len(self.losses):
                first, last = self.losses[0], self.losses[-1]
                change = "fell" if last < first else "rose" if last > first else "went"
                parts.append(f"loss {change} from {brief(first)} to {brief(last)}")
        return f"Run({', '.join(parts)})"


def brief(values: ArrayLike) -> str:
    """Four significant digits of the first few values, the same on every platform."""
    shown = [f"{value + 0.0:.4g}" for value in np.ravel(values)[:7].tolist()]
    if np.ndim(values) == 0:
        return shown[0]
    return f"[{', '.join([*shown[:6], '…'] if len(shown) > 6 else shown)}]"


def descend(
    grad: Function,
    start: ArrayLike,
    optimizer: Optimizer,
    steps: int,
    loss: Function | None = None,
    *,
    project: Function | None = None,
) -> Run:
    """Take `steps` steps from `start`, which is one number or a flat list of weights.

    `project`, if given, moves the start and each new point back into the allowed set.

    >>> from descent import GD
    >>> run = descend(lambda w: 2 * w, 8, GD(lr=0.25), 3, loss=lambda w: w**2)
    >>> run.path
    array([8., 4., 2., 1.])
    >>> run
    Run(3 steps, ended at 1, loss fell from 64 to 1)

    Divergence is a result. Once a weight has overflowed, the remaining rows are NaN.

    >>> descend(lambda w: 2 * w, 8, GD(lr=1000), 100, loss=lambda w: w**2)
    Run(100 steps, diverged at step 47)
    """
    arguments.function("grad", grad)
    for name, optional in (("loss", loss), ("project", project)):
        if optional is not None:
            arguments.function(name, optional)
    if not isinstance(optimizer, Optimizer):
        given = getattr(optimizer, "__name__", None) or repr(optimizer)
        raise TypeError(f"optimizer must be an optimizer object such as GD(lr=0.1), not {given}")
    w = arguments.point("start", start)
    path = np.full((arguments.count("steps", steps) + 1, *w.shape), np.nan)
    losses = np.full(0 if loss is None else len(path), np.nan)
    step = optimizer.stepper()
    diverged_at = None

    with np.errstate(all="ignore"):
        for t in range(len(path)):
            if t > 0:
                w = np.asarray(step(w, _gradient(grad, w)))
            if project is not None and np.isfinite(w).all():
                w = call_for_vector("project", project, w)
            path[t] = w
            if not np.isfinite(w).all():
                return Run(path, losses, t if diverged_at is None else diverged_at)
            if loss is not None:
                losses[t] = _loss(loss, w)
                if diverged_at is None and not math.isfinite(losses[t]):
                    diverged_at = t
    return Run(path, losses, diverged_at)


# Where NumPy overflows to ∞, Python's floats and `math` raise. Both mean divergence.
def _gradient(grad: Function, w: Array) -> Array:
    try:
        return call_for_vector("grad", grad, w)
    except OverflowError:
        return np.full_like(w, np.nan)


def _loss(loss: Function, w: Array) -> float:
    try:
        return call_for_number("loss", loss, w)
    except OverflowError:
        return math.inf
