"""A chart as data, and the choice of who draws it."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Span = tuple[float, float]
Kind = Literal["line", "points", "path", "best"]


class Axis(NamedTuple):
    label: str
    log: bool = False
    limits: Span | None = None


class Series(NamedTuple):
    kind: Kind
    name: str
    x: Array
    y: Array


class Terrain(NamedTuple):
    """The loss on a square grid that spans both axes' limits, lowest row first."""

    heights: Array
    levels: Array


class Chart(NamedTuple):
    title: str
    x: Axis
    y: Axis
    series: list[Series]
    terrain: Terrain | None = None
    equal: bool = False


# Whoever sets this receives the charts, in place of Matplotlib.
receiver: ContextVar[Callable[[Chart], None] | None] = ContextVar("receiver", default=None)


def show(chart: Chart) -> None:
    if receive := receiver.get():
        receive(chart)
    else:
        from descent.plot.drawing import draw

        draw(chart)
