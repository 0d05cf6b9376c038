"""Filling in a form at random, with a little sense."""

from collections.abc import Sequence
from typing import Any

from megagame.core.kit.bots import Bot
from megagame.core.kit.panel import Data

NAMES = ("Anvil", "Comet", "Ember", "Falcon", "Granite", "Harrier", "Lantern", "Thistle")


def filled(bot: Bot, asks: list[Data], hexes: Sequence[str] = ()) -> dict[str, Any]:
    """What may be left blank mostly is."""
    wanted = (it for it in asks if not it["blank"] or bot.chance(0.25))
    return {it["name"]: value for it in wanted if (value := _answer(bot, it, hexes))}


def _answer(bot: Bot, ask: Data, hexes: Sequence[str]) -> Any:
    match ask["widget"]:
        case "menu":
            return next((it["id"] for it in bot.some(ask["rows"])), "")
        case "ticks" | "formations":
            rows = [row for group in bot.some(ask["groups"]) for row in bot.some(group["rows"], 2)]
            return [it["id"] for it in rows]
        case "hex" | "path":
            return next(iter(bot.some(hexes)), "")
        case "number" | "whole":
            return str(bot.rng.randint(1, 3))
        case "flag":
            return True
    return bot.rng.choice(NAMES)


def as_query(fields: dict[str, Any]) -> dict[str, str]:
    return {name: "|".join(it) if isinstance(it, list) else str(it) for name, it in fields.items()}
