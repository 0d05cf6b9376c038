"""Telling a corporation's seats what has been done to it."""

from megagame.core.kit import notices
from megagame.core.kit.models import Holder, Seat
from megagame.core.kit.scene import Act


def of(owner: Holder, *roles: str) -> list[Seat]:
    """Those in these roles or, with none named, all of them. The bank has none."""
    return [each for each in owner.seats.all() if not roles or each.role in roles]


def overruled(act: Act, owner: Holder, summary: str, *roles: str) -> str:
    """Pass a command's summary on to the owner, if it was Control who changed their facilities."""
    if act.overrules:
        notices.notify(act, of(owner, *roles), f"Control: {summary}", "sites")
    return summary
