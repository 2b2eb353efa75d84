"""Line charts are computed as coordinates for the page's inline SVG."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 44, 444, 10, 230  # of the plotting area, inside a 460 by 268 picture


class Chart(NamedTuple):
    title: str
    x: str
    lines: dict[str, str]  # a name, and the points of its polyline
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def chart(title: str, rows: Sequence[Mapping[str, float]], x: str) -> Chart:
    """Plot a line against `x` for every other key of the rows. Both axes start at 0."""
    names = [name for name in next(iter(rows), {}) if name != x]
    xs = _ticks(max((row[x] for row in rows), default=0))
    ys = _ticks(max((row[name] for row in rows for name in names), default=0))

    def across(value: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * value / xs[-1], 1)

    def up(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * value / ys[-1], 1)

    drawn = rows if len(rows) > 1 else [*rows, *rows]  # a lone point shows as a dot
    lines = {name: " ".join(f"{across(row[x])},{up(row[name])}" for row in drawn) for name in names}
    return Chart(title, x, lines, [(across(v), f"{v:g}") for v in xs], [(up(v), f"{v:g}") for v in ys])


def _ticks(largest: float) -> list[float]:
    """Return round values from 0 that reach `largest` in at most seven steps."""
    largest = largest if largest > 0 else 1
    unit = 10 ** math.floor(math.log10(largest / 7))
    step = next(unit * factor for factor in (1, 2, 5, 10) if 7 * unit * factor >= largest)
    return [step * number for number in range(math.ceil(largest / step) + 1)]
