"""Line charts, as the numbers that the chart component draws."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string

WIDTH, HEIGHT, LEFT, TOP = 300, 130, 30, 10
DASHES = ("", "6 3", "2 3", "9 3 2 3", "1 5", "12 4")


def lines(
    title: str, labels: Sequence[object], series: Sequence[tuple[str, str, Sequence[float]]]
) -> dict[str, Any]:
    """Each series is a name, a colour and a value for each label."""
    values = [value for *_, each in series for value in each]
    low, high = min([0, *values]), max([1, *values])

    def x(place: int) -> float:
        return round(LEFT + WIDTH * place / max(1, len(labels) - 1), 1)

    def y(value: float) -> float:
        return round(TOP + HEIGHT * (high - value) / (high - low), 1)

    every = -(-len(labels) // 10)
    return {
        "title": title,
        "across": [
            {"x": x(place), "label": label}
            for place, label in enumerate(labels)
            if not place % every
        ],
        "up": [
            {"y": y(value), "label": value}
            for value in sorted({round(low), round((low + high) / 2), round(high)})
        ],
        "series": [
            {
                "name": name,
                "colour": colour,
                "dashes": DASHES[place % len(DASHES)],
                "values": list(each),
                "points": " ".join(f"{x(at)},{y(value)}" for at, value in enumerate(each)),
            }
            for place, (name, colour, each) in enumerate(series)
        ],
    }


def bars(hits: Counter[str], of: Counter[str]) -> list[dict[str, Any]]:
    return [
        {"name": name, "hits": hits[name], "of": n, "percent": round(100 * hits[name] / n)}
        for name, n in of.items()
    ]


def report(template: str, context: Mapping[str, Any]) -> str:
    """A page that carries its own styles, so that it can be opened from a disk."""
    sheets = (settings.ASSETS / f"static/css/{name}.css" for name in ("base", "layout", "pieces"))
    css = "".join(each.read_text(encoding="utf-8") for each in sheets)
    return render_to_string(template, {"css": css, **context})
