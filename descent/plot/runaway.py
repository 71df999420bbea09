"""Keeps a run that blows up from flattening the runs beside it."""

import numpy as np

from descent.plot.chart import Series, Span

# How far above the other runs a runaway is followed, on a log axis.
HEADROOM = 1e3
MARGIN = 0.04


def loss_limits(series: list[Series], log: bool) -> Span | None:
    """Limits that a runaway leaves through the top, or None if every run may be shown whole."""
    falling = [one.y for one in series if one.y[-1] <= one.y[0]]
    if len(falling) in (0, len(series)):
        return None
    everything = np.concatenate([one.y for one in series])
    tame = np.concatenate([*falling, [one.y[0] for one in series]])
    everything, tame = (v[np.isfinite(v) & ((v > 0) | (not log))] for v in (everything, tame))
    if tame.size == 0:
        return None
    low, high = float(everything.min()), float(tame.max())
    reach = high - low
    view = (low / 2, high * HEADROOM) if log else (low - MARGIN * reach, high + reach)
    return view if 0 < reach < np.inf and view[1] < everything.max() else None
