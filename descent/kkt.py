"""The Karush–Kuhn–Tucker conditions for: minimise J(w) subject to g(w) ≤ 0 and h(w) = 0."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from descent import arguments
from descent.arguments import Array, Function, call_for_number, call_for_vector
from descent.derivatives import slopes_and_errors
from descent.run import brief


@dataclass(frozen=True, eq=False, repr=False)
class KKTCheck:
    """`violations` says by how much each of the five conditions is missed; `failed` names those
    missed by more than the tolerance. `multipliers` has the inequalities' first."""

    multipliers: Array
    violations: dict[str, float]
    failed: list[str]

    @property
    def ok(self) -> bool:
        return not self.failed

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        lines = [
            f"{name}: {f'fails by {brief(amount)}' if name in self.failed else 'holds'}"
            for name, amount in self.violations.items()
        ]
        # Digits far below the largest multiplier are rounding noise, which varies by platform.
        noise = 1e-7 * np.abs(self.multipliers).max(initial=1)
        shown = np.where(np.abs(self.multipliers) > noise, self.multipliers, 0)
        return "\n".join([*lines, f"multipliers: {brief(shown)}"])


def check_kkt(
    grad: Function,
    w: ArrayLike,
    inequalities: Sequence[Function] = (),
    equalities: Sequence[Function] = (),
    *,
    multipliers: ArrayLike | None = None,
    tolerance: float = 1e-6,
) -> KKTCheck:
    """Test the point `w`, where the Lagrangian is J + Σμg + Σμh and `grad` is J's gradient.

    Unless `multipliers` are given, a wall that `w` has not reached gets 0, and the rest get the
    values that come closest to cancelling the gradient. The tolerance is absolute.

    Minimising (w − 3)² with w ≤ 1, the wall holds the point back with a multiplier of 4:

    >>> check_kkt(lambda w: 2 * (w - 3), 1, [lambda w: w - 1])
    stationarity: holds
    equality feasibility: holds
    inequality feasibility: holds
    non-negative multipliers: holds
    complementary slackness: holds
    multipliers: [4]
    >>> check_kkt(lambda w: 2 * (w - 3), 0, [lambda w: w - 1]).failed
    ['stationarity']
    """
    arguments.function("grad", grad)
    arguments.positive("tolerance", tolerance)
    at = arguments.point("w", w)
    gradient = arguments.finite("the gradient", call_for_vector("grad", grad, at)).ravel()
    g, h = _values("inequalities", inequalities, at), _values("equalities", equalities, at)
    normals = np.array([_normal(c, at) for c in (*inequalities, *equalities)]).reshape(-1, at.size)

    if multipliers is None:
        touching = np.flatnonzero(g >= -tolerance).tolist()
        mu = _estimate(gradient, normals, touching, len(g), tolerance)
    else:
        mu = np.atleast_1d(arguments.point("multipliers", multipliers))
        if len(mu) != len(normals):
            raise ValueError(f"there are {len(normals)} constraints but {len(mu)} multipliers")

    misses = {
        "stationarity": np.abs(gradient + mu @ normals),
        "equality feasibility": np.abs(h),
        "inequality feasibility": g,
        "non-negative multipliers": -mu[: len(g)],
        # μg = 0 means that one of the two is 0; a large μ must not magnify rounding in g.
        "complementary slackness": np.where(
            np.minimum(np.abs(mu[: len(g)]), np.abs(g)) > tolerance, np.abs(mu[: len(g)] * g), 0
        ),
    }
    violations = {name: float(miss.max(initial=0)) + 0.0 for name, miss in misses.items()}
    return KKTCheck(mu, violations, [name for name in violations if violations[name] > tolerance])


def _values(name: str, constraints: Sequence[Function], w: Array) -> Array:
    if callable(constraints):
        raise TypeError(f"{name} must be a list of functions, even when there is only one")
    values = np.zeros(len(constraints))
    for index, constraint in enumerate(constraints):
        label = f"{name}[{index}]"
        arguments.function(label, constraint)
        values[index] = arguments.finite(f"{label}(w)", call_for_number(label, constraint, w))
    return values


def _normal(constraint: Function, w: Array) -> Array:
    slopes, errors = slopes_and_errors(constraint, w, h=1e-5)
    arguments.finite("a constraint's slope", slopes)
    # A slope no larger than its own error is zero. Left in, a huge multiplier on it would
    # pass a point such as 0 under w³ ≤ 0, where no multiplier exists.
    return np.where(np.abs(slopes) > errors, slopes, 0.0)


def _estimate(
    gradient: Array, normals: Array, touching: list[int], inequalities: int, tolerance: float
) -> Array:
    def fit(walls: Sequence[int]) -> tuple[Array, int]:
        """The best multipliers on these walls and the equalities; how many are redundant."""
        used = [*walls, *range(inequalities, len(normals))]
        mu = np.zeros(len(normals))
        mu[used], _, rank, _ = np.linalg.lstsq(normals[used].T, -gradient, rcond=1e-9)
        return mu, len(used) - int(rank)

    closest, redundant = fit(touching)
    # Redundant walls allow many sets of multipliers. If any is non-negative, then so is one
    # that leaves the redundant walls out (Carathéodory's theorem).
    for left_out in range(min(redundant, len(touching)) + 1):
        for walls in combinations(touching, len(touching) - left_out):
            mu, _ = fit(walls)
            if np.abs(gradient + mu @ normals).max() > tolerance:
                if not left_out:
                    return closest
            elif (mu[:inequalities] >= -tolerance).all():
                return mu
    return closest
