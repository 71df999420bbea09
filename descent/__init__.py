"""The mathematics of the course: the same code runs in the build, in cells and in your Python."""

from descent.curvature import best_rate, condition_number, curvatures, safe_rate, steps_needed
from descent.least_squares import LeastSquares
from descent.optimizers import GD, AdaGrad, Adam, AdamW, Momentum, Optimizer, RMSProp
from descent.run import Run, descend
from descent.schedules import Cosine, InverseSqrt, InverseTime, StepDecay, WarmUp

__all__ = [
    "GD",
    "AdaGrad",
    "Adam",
    "AdamW",
    "Cosine",
    "InverseSqrt",
    "InverseTime",
    "LeastSquares",
    "Momentum",
    "Optimizer",
    "RMSProp",
    "Run",
    "StepDecay",
    "WarmUp",
    "best_rate",
    "condition_number",
    "curvatures",
    "descend",
    "safe_rate",
    "steps_needed",
]
