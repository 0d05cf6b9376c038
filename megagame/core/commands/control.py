"""Control's own tools: numbers, undo, announcements, seats and settings."""

from typing import NamedTuple

from django.db.models import QuerySet

from megagame.core import audiences, ledger, notices, passes
from megagame.core.command import command
from megagame.core.errors import Refused
from megagame.core.fields import Choice, Delta, Pick, Text, Whole
from megagame.core.models import Holder, Seat, Team
from megagame.core.scene import Act, Scene
from megagame.core.system import Setting, Tracker
from megagame.core.words import signed


def adjustable(scene: Scene) -> QuerySet[Holder]:
    return Holder.objects.exclude(kind=Holder.BANK).exclude(balances=None)


def trackers(scene: Scene) -> dict[str, Tracker]:
    return {tracker.name: tracker for tracker in scene.system.trackers}


@command(
    "tracker.adjust",
    holder=Pick(adjustable),
    tracker=Choice(trackers),
    delta=Delta(),
    reason=Text(),
)
def adjust(act: Act, holder: Holder, tracker: Tracker, delta: int, reason: str) -> str:
    """Change any number. Its holder sees the reason on their statement."""
    before, after = ledger.adjust(act, holder, tracker, delta, reason)
    if moved := after - before:
        told = f"{holder}: {signed(moved)} {tracker.label_after(moved)}, from Control. {reason}"
        notices.notify(act, holder.seats.all(), told)
    return f"{holder}: {tracker.label} {signed(after - before)}, from {before} to {after}. {reason}"


class Addressee(NamedTuple):
    key: str
    label: str


def addressees(scene: Scene) -> dict[str, Addressee]:
    names = {
        audiences.PUBLIC: "Everyone",
        **{audiences.team_key(t.pk): t.name for t in Team.objects.filter(game=scene.game)},
        **{audiences.seat_key(s.pk): s.name for s in Seat.objects.filter(game=scene.game)},
    }
    return {key: Addressee(key, name) for key, name in names.items()}


@command("announcement.send", to=Choice(addressees), text=Text(500), source=Text(60, optional=True))
def announce(act: Act, to: Addressee, text: str, source: str) -> str:
    """Tell everyone, a team or a seat, perhaps as someone else, such as "your board"."""
    notices.announce(act, to.key, to.label, text, source or "Control")
    return f"Announced to {to.label}: {text}"


@command(
    "seat.reissue",
    final="A revoked link never comes back. Hand out the seat's new one.",
    seat=Pick(lambda act: Seat.objects.all()),
)
def reissue(act: Act, seat: Seat) -> str:
    """Give a seat a new link and code, and sign out every device that holds it."""
    passes.issue(seat)
    return f"Reissued {seat}’s link."


@command(
    "setting.change",
    setting=Choice(lambda act: {setting.name: setting for setting in act.system.settings}),
    value=Whole(),
)
def change_setting(act: Act, setting: Setting, value: int) -> str:
    """Change a house rule. A phase's new length applies from its next start."""
    if not setting.least <= value <= setting.most:
        raise Refused(f"“{setting.label}” goes from {setting.least} to {setting.most}.")
    act.change_setting(setting, value)
    shown = ("off", "on")[value] if setting.most == 1 else value
    return f"Set “{setting.label}” to {shown}."
