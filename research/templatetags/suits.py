"""How a suit looks. One of a pack's own has its first letters for a shape."""

from zlib import crc32

from django import template

from megagame.parts.roster.terms import COLOURS

ICONS = {"cog": "cog", "brain": "brain", "leaf": "leaf", "maths": "sigma", "wild": "sparkles"}

register = template.Library()


@register.filter
def suit_icon(suit: str) -> str:
    return ICONS.get(suit, "")


@register.filter
def suit_class(suit: str) -> str:
    return suit if suit in ICONS else f"own-suit {COLOURS[crc32(suit.encode()) % len(COLOURS)]}"
