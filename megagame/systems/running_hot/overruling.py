"""Control moves any card, and changes the cast."""

from typing import Any

from django.db.models import QuerySet

from facilities.models import Installation
from megagame.core import ledger, passes, sources
from megagame.core.command import command
from megagame.core.commands.tending import check_name_is_free, player_seats
from megagame.core.errors import Refused
from megagame.core.fields import Pick, Reference, Text, Whole, one_of
from megagame.core.models import Holder, Seat, Team
from megagame.core.panel import Data, Look, panel
from megagame.core.scene import Act
from megagame.decks.sheet import BadPack
from megagame.world import cards, roles
from megagame.world.commands import purses, tell_owner
from megagame.world.models import Copy
from megagame.world.sheets import ROSTER
from research import technologies
from research.decks import RESEARCH_CARD
from research.models import Storage

STARTING = {"credits": 5, "brawn": 2, "hack": 2, "charisma": 3, "body": 5}


def held(act: Act) -> QuerySet[Copy]:
    return Copy.objects.exclude(holder__owner="")


@command("card.move", card=Reference(held), to=Pick(lambda act: purses()))
def move(act: Act, card: Copy, to: Holder) -> str:
    """Take a card from wherever it is and give it to anyone. The bank takes it out of play."""
    was = card.holder
    installed, stored = (
        model.objects.filter(copy=card).first() for model in (Installation, Storage)
    )
    place = installed or stored
    if to == was and not place:
        raise Refused(f"{to} has that already.")
    if place and place.facility.busy:
        raise Refused(f"Runners are inside {place.facility}. Stop the run first, or wait.")
    if card.card.kind == RESEARCH_CARD and act.clock.phase == "action":
        raise Refused("Research cards are on the table until Action ends.")

    if isinstance(stored, Storage):
        technologies.steal(act, stored, to)
    else:
        if installed:
            installed.delete()
        cards.hand_over(card, to, card.form if card.card.kind == technologies.TECHNOLOGY else "")
    if to != was:
        tell_owner(act, to, f"Control gave {card} to {to}.", "")
    tell_owner(act, was, f"Control took {card} from {place.facility if place else was}.", "")
    return f"Moved {card} from {place.facility if place else was} to {to}."


def _amend_roster(act: Act, **cells: Any) -> None:
    try:
        sources.apply(
            act, sources.for_game(act.game, sources.as_papers("Seat", {ROSTER.name: [cells]}))
        )
    except BadPack as bad:
        raise Refused(" ".join(each.message for each in bad.problems)) from None


@command(
    "seat.add",
    name=Text(80),
    role=one_of(*roles.ROLES),
    team=Pick(lambda act: Team.objects.all(), optional=True),
    briefing=Text(2000, optional=True),
    **{name: Whole(0, 30, default=value) for name, value in STARTING.items()},  # type: ignore[arg-type]
)
def add(act: Act, name: str, role: str, team: Team | None, briefing: str, **numbers: int) -> str:
    """Add a late player. The numbers are for a runner or freelancer."""
    check_name_is_free(act, name)
    own = numbers if role in roles.RUNNING_ROLES else {}
    _amend_roster(
        act,
        code=f"LATE-{act.entry.number}",
        name=name,
        role=role,
        team=team and team.code,
        briefing=briefing,
        **own,
    )
    return f"{name} joins the game as {roles.ROLES[role]}{f' of {team}' if team else ''}."


def _rename(act: Act, seat: Seat, name: str) -> None:
    if any(row["code"] == seat.code for row in sources.of(act.game)[ROSTER.name]):
        _amend_roster(act, code=seat.code, name=name, role=seat.role)
    else:
        # It has left the pack, and plays on in this game alone.
        Seat.objects.filter(pk=seat.pk).update(name=name)
        Holder.objects.filter(pk=seat.purse_id or "", kind=roles.RUNNER).update(name=name)


@command("seat.recast", seat=Pick(player_seats), name=Text(80, optional=True))
def recast(act: Act, seat: Seat, name: str) -> str:
    """Give a seat to a new player, perhaps under a new name. No undo brings its old link back."""
    if name and name != seat.name:
        check_name_is_free(act, name)
        _rename(act, seat, name)
    passes.issue(seat)
    return f"Recast {seat}{f' as {name}' if name else ''}, with a new link."


@panel("running_hot/late_player")
def late_player(look: Look) -> Data:
    return {
        "roles": [{"id": role, "name": label} for role, label in roles.ROLES.items()],
        "teams": list(Team.objects.filter(game=look.game).values("id", "name")),
        "numbers": [{"name": name, "value": value} for name, value in STARTING.items()],
    }


@panel("running_hot/any_card")
def any_card(look: Look) -> Data:
    everyone = purses().filter(game=look.game).exclude(kind=Holder.BANK)
    holder = everyone.filter(pk=look.query.get("holder")).first()
    copies = Copy.objects.filter(holder=holder).select_related(
        "card", "installation__facility", "storage__facility"
    )

    def where(copy: Copy) -> str:
        place = getattr(copy, "installation", None) or getattr(copy, "storage", None)
        return ", ".join(
            filter(None, [copy.card.kind, copy.form, place and f"in {place.facility}"])
        )

    return {
        "holders": list(everyone.values("id", "name")),
        "holder": holder and holder.name,
        "bank": ledger.bank(look.scene).pk,
        "cards": [
            {"id": each.pk, "name": each.card.name, "kind": where(each)}
            for each in copies.order_by("card__kind", "card__name")
        ],
    }
