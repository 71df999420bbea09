"""The library against values computed independently, with SymPy and exact fractions."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import descent
from descent import GD, AdaGrad, LeastSquares, MinMax, Standardise, Whiten, descend

FACTS = json.loads((Path(__file__).parents[1] / "data/facts.json").read_text(encoding="utf-8"))


def holds(name, value):
    assert_allclose(np.squeeze(value), FACTS[name]["value"], rtol=1e-9, atol=1e-12, err_msg=name)


def test_the_tailor():
    fit = LeastSquares([1, 2, 3], [2, 5, 7])
    run = descend(fit.grad, 0, GD(0.02), 5, fit.loss)
    holds("loss.residuals_at_0", fit.residuals(0))
    holds("loss.w_star", fit.best_weights)
    holds("loss.j_star", fit.best_loss)
    holds("loss.curvature", fit.hessian)
    holds("loss.eta_limit", fit.safe_rate)
    holds("p3.eta_one_step", fit.best_rate)
    holds("p3.w_trace", run.path)
    holds("p3.loss_trace", run.losses)
    holds("p3.slope_trace", [fit.grad(w) for w in run.path])


def test_overflow():
    fit = LeastSquares([200], [7])
    run = descend(fit.grad, 1, GD(0.001), 200, fit.loss)
    holds("start.residual_trace", [fit.residuals(w) for w in run.path[:4]])
    holds("start.eta_limit", fit.safe_rate)
    holds("start.overflow_step_loss", run.diverged_at)
    holds("start.overflow_step_weight", descend(fit.grad, 1, GD(0.001), 200).diverged_at)
    holds("start.nan_step", np.isnan(run.path).argmax())


def test_memorising():
    X, y = [[61, 2, 3, 0.1, 1], [40, 0, 4, 0.5, 1], [68, 0, 10, 1, 1]], [59, 40, 70]
    fit, ridge = LeastSquares(X, y), LeastSquares(X, y, ridge=1)
    holds("memorise.min_norm_weights", fit.best_weights)
    holds("memorise.min_norm_unseen", fit.predict(fit.best_weights, [50, 1, 6, 0.3, 1]))
    holds("p8.free_parameters", np.sum(fit.curvatures == 0))
    holds("memorise.ridge1_weights", ridge.best_weights)
    rivals = [1, 0, 0, 0, 0], [0, 12, 5, 0, 20], ridge.best_weights
    holds("memorise.ridge1_objectives", [ridge.loss(w) for w in rivals])


def test_scaling():
    column = [30, 50, 70, 90, 110]
    standard, min_max = Standardise(column), MinMax(column)
    holds("scaling.mean_sd", [standard.offset, standard.scale])
    holds("scaling.z", standard.transform(column))
    holds("scaling.minmax", min_max.transform(column))
    holds("p1.new_value", [min_max.transform(130), standard.transform(130)])


def test_valleys():
    quartic = np.poly1d([1, 1], r=True) * np.poly1d([2, 4], r=True)
    run = descend(quartic.deriv(), 0.5, GD(0.02), 4, quartic)
    holds("p9.x_trace", run.path)
    holds("p9.value_trace", run.losses)
    holds("valleys.hop_from_minus_2", descend(quartic.deriv(), -2, GD(0.02), 2000).path[[1, -1]])


def test_the_canyon():
    hessian = np.diag([2, 8])
    run = descend(lambda w: hessian @ w, [10, 10], GD(0.24), 6, lambda w: w @ hessian @ w / 2)
    holds("canyon.trace", run.path)
    holds("canyon.loss_trace", run.losses)
    holds("canyon.eta_limit", descent.safe_rate(hessian))
    holds("canyon.kappa", descent.condition_number(hessian))
    holds("canyon.best_eta", descent.best_rate(hessian))


GUNS_AND_BUTTER, HAPPINESS = [[0.1, 25], [0.8, 10], [0.4, 10]], [7, 1, 4]
STANDARDISED = Standardise(GUNS_AND_BUTTER).transform(GUNS_AND_BUTTER)


@pytest.mark.parametrize(("units", "X"), [("raw", GUNS_AND_BUTTER), ("std", STANDARDISED)])
def test_units(units, X):
    fit = LeastSquares(X, HAPPINESS)
    holds(f"units.hessian_{units}", fit.hessian)
    holds(f"units.eigenvalues_{units}", fit.curvatures)
    holds(f"units.kappa_{units}", fit.kappa)
    holds(f"units.eta_limit_{units}", fit.safe_rate)
    holds(f"units.steps_100x_{units}", fit.steps_needed(0.9 * fit.safe_rate))
    holds(f"units.best_weights_{units}", fit.best_weights)
    holds(f"units.best_loss_{units}", fit.best_loss)


def test_other_changes_of_units():
    divided = Standardise(GUNS_AND_BUTTER, centre=False).transform(GUNS_AND_BUTTER)
    fit = LeastSquares(divided, HAPPINESS)
    holds("units.scale_only", [fit.kappa, fit.best_loss])
    fits = [LeastSquares(X, HAPPINESS, intercept=True) for X in (GUNS_AND_BUTTER, STANDARDISED)]
    holds("units.kappa_with_intercept", [fit.kappa for fit in fits])
    whiten = Whiten(STANDARDISED)
    turned = STANDARDISED @ whiten.rotation, whiten.transform(STANDARDISED)
    holds("units.kappa_rotated_whitened", [LeastSquares(X, HAPPINESS).kappa for X in turned])


@pytest.mark.parametrize(
    ("name", "gradients"),
    [("small", [0.001, 0.001, 0.003, 0.002, 0.1]), ("large", [10.8, 20.9, 31.7, 12.1, 0.1])],
)
def test_adagrad(name, gradients):
    step = AdaGrad(lr=1, eps=0).stepper()
    holds(f"adagrad.steps_{name}", [-step(0, g) for g in gradients])
