"""Paying, adding a late player, and recasting a seat."""

from typing import Any

from megagame.core.commands.seats import revoke
from megagame.core.kit import ledger
from megagame.core.kit.audiences import CONTROL, roles
from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Choice, Pick, Text, Whole, public
from megagame.core.kit.notices import notify
from megagame.core.kit.offers import player_seats
from megagame.core.kit.scene import Act, Scene
from megagame.core.models import Holder, Seat, Team
from megagame.core.packs import laying, sources
from megagame.decks.sheet import BadPack
from megagame.parts.roster import seating
from megagame.parts.roster.purses import has_purse, purse_of, purses, tell_owner
from megagame.parts.roster.terms import Terms


@command(
    "pay",  # The part puts its currency's name in front.
    who=has_purse,
    to=Pick(public(lambda act: purses().exclude(pk=act.player.purse_id))),
    amount=Whole(1),
    note=Text(80, optional=True),
)
def pay(act: Act, to: Holder, amount: int, note: str) -> str:
    """Pay anyone from your purse, in any phase."""
    purse, money = purse_of(act.player), Terms.of(act).currency
    assert money
    if amount > (left := ledger.value(purse, money)):
        raise Refused(f"You can't pay {amount}; {purse} has {money.counted(left)}.")
    by = "" if purse.name == act.player.name else f" by {act.player}"
    note = f": {note}" if note else ""
    ledger.transfer(act, money, amount, purse, to, f"Paid to {to}{by}{note}", f"From {purse}{note}")
    summary = f"{purse} paid {money.counted(amount)} to {to}{note or '.'}"
    if to.kind == Holder.BANK:
        notify(act, roles(CONTROL), summary, "log")
    else:
        tell_owner(act, to, summary)
    return summary


def _amend_roster(act: Act, **cells: Any) -> None:
    sheet = Terms.of(act).seats
    row = {name: value for name, value in cells.items() if name in sheet.columns}
    papers = sources.as_papers("Seat", {sheet.name: [row]})
    try:
        laying.apply(act, sources.for_game(act.game, papers))
    except BadPack as bad:
        raise Refused(" ".join(each.message for each in bad.problems)) from None


def roles_to_add(scene: Scene) -> dict[str, str]:
    terms = Terms.of(scene)
    return {
        name: name
        for name in (scene.system.roles if "role" in terms.seats.columns else [terms.role])
    }


@command(
    "seat.add",
    name=Text(80),
    role=Choice(roles_to_add),
    team=Pick(seating.teams, optional=True),
    player=Text(80, optional=True),
    email=Text(254, optional=True),
    discord=Text(80, optional=True),
    briefing=Text(2000, optional=True),
)
def add(
    act: Act,
    name: str,
    role: str,
    team: Team | None,
    player: str,
    email: str,
    discord: str,
    briefing: str,
    **numbers: int,
) -> str:
    """Add a late player. The numbers are for a role that has its own."""
    seating.check_name_is_free(act, name)
    own = numbers if role in Terms.of(act).purses else {}
    cells = {"name": name, "role": role, "team": team and team.code, "briefing": briefing}
    cast = {"player": player, "email": email, "discord": discord}
    _amend_roster(act, code=f"LATE-{act.entry.number}", **cast, **cells, **own)
    return f"{name} joins the game as {act.system.roles[role]}{f' of {team}' if team else ''}."


@command(
    "seat.recast",
    seat=Pick(player_seats),
    name=Text(80, optional=True),
    player=Text(80, optional=True),
    email=Text(254, optional=True),
    discord=Text(80, optional=True),
)
def recast(act: Act, seat: Seat, name: str, player: str, email: str, discord: str) -> str:
    """Give a seat to a new player, perhaps under a new name. No undo brings its old link back."""
    summary = f"Recast {seat}{f' as {name}' if name else ''}, with a new link."
    if (name := name or seat.name) != seat.name:
        seating.check_name_is_free(act, name)
    # Blanks too, or the new link would be sent to the old player.
    cast = {"player": player, "email": email, "discord": discord}
    rows = sources.of(act.game).get(Terms.of(act).seats.name, ())
    if not any(row["code"] == seat.code for row in rows):
        # It has left the pack, and plays on in this game alone.
        seating.rename(seat, name)
        seat.correct(**cast)
    elif (name, *cast.values()) != (seat.name, seat.player, seat.email, seat.discord):
        _amend_roster(act, code=seat.code, name=name, role=seat.role, **cast)
    revoke(act, seat)
    return summary
