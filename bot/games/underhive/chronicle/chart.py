"""Where the lines and labels of the ratings chart go. The template draws them as SVG."""

from collections.abc import Mapping, Sequence
from itertools import count
from math import ceil
from typing import Any

WIDTH, HEIGHT = 360, 220
LEFT, RIGHT, TOP, BOTTOM = 38, 14, 10, 24
MOST_LABELS = 8


def plot(labels: Sequence[str], ratings: Sequence[Mapping[int, int]]) -> dict[str, Any]:
    """Return the chart's coordinates. `ratings` has, for each label, every gang's rating then."""
    values = [value for moment in ratings for value in moment.values()] or [0]
    steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    step: int = next(step for step in steps if 5 * step >= max(values) - min(values))
    low, high = min(values) // step * step, (max(values) // step + 1) * step

    def x(at: int) -> float:
        share = at / (len(labels) - 1) if len(labels) > 1 else 0.5
        return round(LEFT + 8 + share * (WIDTH - LEFT - RIGHT - 8), 1)

    def y(value: int) -> float:
        return round(HEIGHT - BOTTOM - (value - low) / (high - low) * (HEIGHT - TOP - BOTTOM), 1)

    points: dict[int, list[tuple[float, float]]] = {}
    for at, moment in enumerate(ratings):
        for gang, value in moment.items():
            points.setdefault(gang, []).append((x(at), y(value)))
    every = ceil(len(labels) / MOST_LABELS) or 1
    return {
        "width": WIDTH,
        "height": HEIGHT,
        "left": LEFT,
        "levels": [(y(value), f"{value:,}") for value in range(low, high + 1, step)],
        "labels": [(x(at), labels[at]) for at in range(len(labels) - 1, -1, -every)],
        "points": points,
    }
