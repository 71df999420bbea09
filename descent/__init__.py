"""The mathematics of the course: the same code runs in the build, in cells and in your Python."""

from importlib import import_module
from typing import Any

from descent import plot
from descent.curvature import best_rate, condition_number, curvatures, safe_rate, steps_needed
from descent.datasets import penguins
from descent.derivatives import check_gradient, newton_step, numeric_gradient, numeric_hessian
from descent.kkt import check_kkt
from descent.least_squares import LeastSquares
from descent.network import Network
from descent.optimizers import GD, AdaGrad, Adam, AdamW, Momentum, Optimizer, RMSProp
from descent.projections import ball, box, half_space
from descent.run import Run, descend
from descent.scaling import Centre, MinMax, Standardise, Whiten
from descent.schedules import Cosine, InverseSqrt, InverseTime, StepDecay, WarmUp
from descent.stochastic import batches, descend_in_batches
from descent.sweeps import sweep

__all__ = [
    "GD",
    "AdaGrad",
    "Adam",
    "AdamW",
    "Centre",
    "Cosine",
    "InverseSqrt",
    "InverseTime",
    "LeastSquares",
    "MinMax",
    "Momentum",
    "Network",
    "Optimizer",
    "RMSProp",
    "Run",
    "Standardise",
    "StepDecay",
    "WarmUp",
    "Whiten",
    "ball",
    "batches",
    "best_rate",
    "box",
    "check_gradient",
    "check_kkt",
    "condition_number",
    "curvatures",
    "descend",
    "descend_in_batches",
    "half_space",
    "newton_step",
    "numeric_gradient",
    "numeric_hessian",
    "penguins",
    "plot",
    "safe_rate",
    "steps_needed",
    "sweep",
]

# The workbench loads on first use, so that a lesson's cell does not pay for it.
_WORKBENCH = {
    "InputError": "report",
    "conditioning": "landscape",
    "diagnose": "diagnosis",
    "parse_loss": "expression",
    "playground": "race",
    "read_losses": "logs",
    "read_table": "table",
}


def __getattr__(name: str) -> Any:
    if name not in _WORKBENCH:
        raise AttributeError(f"module 'descent' has no attribute {name!r}")
    return getattr(import_module(f"descent.workbench.{_WORKBENCH[name]}"), name)
