"""A linear model with a squared loss: the landscape on which everything can be worked out."""

import numpy as np
from numpy.typing import ArrayLike

from descent import arguments, curvature
from descent.arguments import Array, Reduction, Rows


class LeastSquares:
    """J(w) = Σr² + ridge·‖w‖², with residuals r = Xw − y and no ½.

    `X` has a row per example; a flat list is one feature. With `intercept`, the first weight is
    a constant term, which is not penalised. `reduction="mean"` puts the mean of r² for its sum.

    >>> tailor = LeastSquares([1, 2, 3], [2, 5, 7])
    >>> tailor.loss(0), float(tailor.grad(0)), tailor.hessian
    (78.0, -66.0, array([[28.]]))
    >>> tailor.best_weights.round(3), round(tailor.safe_rate, 4)
    (array([2.357]), 0.0714)
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        *,
        intercept: bool = False,
        ridge: float = 0.0,
        reduction: Reduction = "sum",
    ) -> None:
        arguments.one_of("reduction", reduction, "sum", "mean")
        self.X = arguments.table("X", X)
        self.y = arguments.targets(y, len(self.X))
        self.intercept = intercept
        self.ridge = arguments.non_negative("ridge", ridge)
        self.reduction = reduction
        self.design = self._with_ones(self.X)
        self.examples: int = self.design.shape[0]
        self.size: int = self.design.shape[1]
        self._penalties = np.full(self.size, self.ridge)
        if intercept:
            self._penalties[0] = 0

    def __repr__(self) -> str:
        return f"LeastSquares(examples={self.examples}, weights={self.size})"

    def predict(self, w: ArrayLike, X: ArrayLike | None = None) -> Array:
        """ŷ for each row of `X`, or of the training data."""
        w = arguments.weights(w, self.size)
        if X is None:
            return self.design @ w
        return self._with_ones(arguments.table("X", X, columns=self.X.shape[1])) @ w

    def residuals(self, w: ArrayLike) -> Array:
        return self.predict(w) - self.y

    def loss(self, w: ArrayLike) -> float:
        w = arguments.weights(w, self.size)
        r = self.residuals(w)
        return float(r @ r / self._divisor + (self._penalties * w) @ w)

    def grad(self, w: ArrayLike, rows: Rows | None = None) -> Array:
        """∇J = 2Xᵀr + 2·ridge·w, in the shape of `w`.

        Given `rows`, it uses only those examples. With a sum, the batches of one pass add up to
        the whole gradient; with a mean, each batch is an unbiased estimate of it.
        """
        vector = arguments.weights(w, self.size)
        X, y = (self.design, self.y) if rows is None else (self.design[rows], self.y[rows])
        if X.ndim != 2 or len(X) == 0:
            raise ValueError("rows must be a list of at least one row number")
        share = len(X) / self.examples
        total: Array = 2 * (X.T @ (X @ vector - y) / self._divisor)
        total += 2 * share * self._penalties * vector
        return (total / share if self.reduction == "mean" else total).reshape(np.shape(w))

    @property
    def hessian(self) -> Array:
        """H = 2XᵀX + 2·ridge·I, the same at every w."""
        return 2 * (self.design.T @ self.design / self._divisor + np.diag(self._penalties))

    @property
    def curvatures(self) -> Array:
        """The eigenvalues of H, smallest first. Forming XᵀX would lose half of their digits."""
        matrix, _ = self._stacked()
        singular = np.linalg.svd(matrix, compute_uv=False)[::-1]
        noise = max(matrix.shape) * np.finfo(np.float64).eps * singular[-1]
        return np.where(singular > noise, 2 * singular**2, 0.0)

    @property
    def kappa(self) -> float:
        """λmax / λmin; ∞ if columns are dependent or there are more weights than examples."""
        return curvature.condition_number(self.curvatures)

    @property
    def safe_rate(self) -> float:
        return curvature.safe_rate(self.curvatures)

    @property
    def best_rate(self) -> float:
        return curvature.best_rate(self.curvatures)

    def steps_needed(self, lr: float, cut: float = 100) -> int | float:
        return curvature.steps_needed(self.curvatures, lr, cut)

    @property
    def best_weights(self) -> Array:
        """The minimiser. If there are many, the shortest: the one that descent from 0 finds."""
        return np.asarray(np.linalg.lstsq(*self._stacked())[0], dtype=np.float64)

    @property
    def best_loss(self) -> float:
        return self.loss(self.best_weights)

    @property
    def _divisor(self) -> int:
        return self.examples if self.reduction == "mean" else 1

    def _with_ones(self, X: Array) -> Array:
        return np.column_stack([np.ones(len(X)), X]) if self.intercept else X

    def _stacked(self) -> tuple[Array, Array]:
        """A and b with J(w) = ‖Aw − b‖²: the penalty is one extra row per weight."""
        root = np.sqrt(self._divisor)
        return (
            np.vstack([self.design / root, np.diag(np.sqrt(self._penalties))]),
            np.concatenate([self.y / root, np.zeros(self.size)]),
        )
