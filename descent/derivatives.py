"""Slopes from finite differences, the gradient check, and Newton's step."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from descent import arguments
from descent.arguments import Array, Function, call_for_number, call_for_vector
from descent.run import brief

_EPSILON = float(np.finfo(np.float64).eps)


def _either_side(f: Callable[[Array], Any], w: Array, h: float) -> tuple[Array, Array, Array]:
    """`f` just above and just below each weight in turn, and the gap between the two."""
    nudges = arguments.positive("h", h) * np.maximum(1, np.abs(w.ravel()))
    gaps = (w.ravel() + nudges) - (w.ravel() - nudges)
    if not gaps.all():
        raise ValueError(f"h = {h} is too small: adding it does not change the weight")
    moves = np.diag(nudges).reshape(-1, *w.shape)
    above, below = ([f(np.asarray(w + sign * move)) for move in moves] for sign in (1, -1))
    return np.array(above), np.array(below), gaps


def slopes_and_errors(f: Function, w: Array, h: float) -> tuple[Array, Array]:
    """Central differences of `f`, flat, and a generous estimate of each one's own error."""
    middle = call_for_number("loss", f, w)
    above, below, gaps = _either_side(lambda v: call_for_number("loss", f, v), w, h)
    slopes = (above - below) / gaps
    # Longer steps disagree by about the error. Where rounding happens to hide that, the size
    # of f and the bend in it still show how small a slope can be told from zero.
    spread = np.abs([numeric_gradient(f, w, k * h).ravel() - slopes for k in (2, 3, 5)]).max(axis=0)
    floor = 20 * _EPSILON * abs(middle) + 1e-4 * np.abs(above - 2 * middle + below)
    return slopes, 10 * spread + floor / gaps


def numeric_gradient(loss: Function, w: ArrayLike, h: float = 1e-6) -> Array:
    """(J(w + h) − J(w − h)) / 2h for each weight in turn; h grows with a weight larger than 1.

    >>> numeric_gradient(lambda w: w[0] ** 2 + 4 * w[1] ** 2, [1, 1]).round(6)
    array([2., 8.])
    """
    arguments.function("loss", loss)
    at = arguments.point("w", w)
    above, below, gaps = _either_side(lambda v: call_for_number("loss", loss, v), at, h)
    return ((above - below) / gaps).reshape(at.shape)


def numeric_hessian(grad: Function, w: ArrayLike, h: float = 1e-6) -> Array:
    """The matrix of second derivatives, from central differences of the gradient.

    >>> numeric_hessian(lambda w: [2 * w[0] + w[1], w[0] + 8 * w[1]], [1, 1]).round(6)
    array([[2., 1.],
           [1., 8.]])
    """
    arguments.function("grad", grad)
    at = arguments.point("w", w)
    above, below, gaps = _either_side(lambda v: call_for_vector("grad", grad, v).ravel(), at, h)
    rows = (above - below) / gaps[:, None]
    return (rows + rows.T) / 2


@dataclass(frozen=True, eq=False, repr=False)
class GradientCheck:
    """`wrong` lists the weights whose `given` slope differs from the `numeric` one."""

    given: Array
    numeric: Array
    wrong: list[int]

    @property
    def ok(self) -> bool:
        return not self.wrong

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        if self.ok:
            return "The gradient agrees with the loss."
        first = self.wrong[0]
        return (
            f"The gradient is wrong for {len(self.wrong)} of {self.given.size} weights. For "
            f"w[{first}] it gives {brief(self.given.flat[first])}, but the slope of the loss is "
            f"{brief(self.numeric.flat[first])}."
        )


def check_gradient(
    grad: Function, loss: Function, w: ArrayLike, *, tolerance: float = 1e-5, h: float = 1e-6
) -> GradientCheck:
    """Compare `grad` with finite differences of `loss`, weight by weight.

    Check away from a minimum: there a gradient with a wrong factor is zero too.

    >>> check_gradient(lambda w: w, lambda w: w @ w, [0, 3])
    The gradient is wrong for 1 of 2 weights. For w[1] it gives 3, but the slope of the loss is 6.
    """
    arguments.function("grad", grad)
    arguments.function("loss", loss)
    at = arguments.point("w", w)
    given = call_for_vector("grad", grad, at)
    slopes, errors = slopes_and_errors(loss, at, h)
    numeric = arguments.finite("the slope of loss", slopes.reshape(at.shape))
    allowed = arguments.non_negative("tolerance", tolerance) * np.abs(slopes) + errors
    agrees = np.abs(given.ravel() - slopes) <= allowed
    return GradientCheck(given, numeric, np.flatnonzero(~agrees).tolist())


def newton_step(gradient: ArrayLike, hessian: ArrayLike) -> Array:
    """The move −H⁻¹∇J, to be added to w. It lands on the minimum of a convex quadratic.

    It heads for the flat point of the quadratic model, even a maximum or a saddle.

    >>> newton_step([20, 80], [[2, 0], [0, 8]])
    array([-10., -10.])
    """
    g = arguments.point("gradient", gradient)
    H = np.atleast_2d(arguments.finite("hessian", hessian))
    if H.shape != (g.size, g.size):
        raise ValueError(f"hessian must be {g.size} by {g.size}, not of shape {H.shape}")
    # Scaling rows and columns first means that awkward units alone never count as singular.
    size = np.sqrt(np.abs(H).max(axis=1))
    if not size.all() or np.linalg.matrix_rank(H / np.outer(size, size)) < g.size:
        raise ValueError("the Hessian is singular: with no curvature, Newton's step has no length")
    return np.asarray(np.linalg.solve(H, -g.ravel()), dtype=np.float64).reshape(g.shape)
