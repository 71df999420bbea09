"""Real data small enough to train on in a page."""

from dataclasses import dataclass
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from descent.arguments import Array


@dataclass(frozen=True, eq=False, repr=False)
class Penguins:
    """One entry per bird. Lengths are in millimetres and mass is in grams."""

    species: NDArray[np.str_]
    bill_length: Array
    bill_depth: Array
    flipper_length: Array
    body_mass: Array

    @property
    def measurements(self) -> Array:
        """A row per bird: bill length, bill depth and flipper length."""
        return np.column_stack([self.bill_length, self.bill_depth, self.flipper_length])

    def __repr__(self) -> str:
        return f"Penguins({len(self.species)} birds: {', '.join(vars(self))})"


def penguins() -> Penguins:
    """The Palmer penguins (Kristen Gorman and the Palmer Station LTER; CC0).

    The rows are grouped by species, so shuffle them before holding some out.

    >>> birds = penguins()
    >>> birds.measurements.shape, float(birds.body_mass[0])
    ((342, 3), 3750.0)
    """
    text = (files("descent") / "data" / "penguins.csv").read_text(encoding="utf-8")
    species, *columns = zip(*(line.split(",") for line in text.splitlines()[1:]), strict=True)
    return Penguins(np.array(species), *np.array(columns, dtype=np.float64))
