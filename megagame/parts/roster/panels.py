from megagame.core.kit import numbers
from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.panel import Data, Look, panel
from megagame.core.models import Holder
from megagame.parts.roster import seating
from megagame.parts.roster.commands import roles_to_add
from megagame.parts.roster.purses import purses
from megagame.parts.roster.terms import Terms


def own_numbers(look: Look, aside: bool = False) -> list[Data]:
    mine = numbers.of(look, filter(None, [numbers.by_id(look, look.seat.purse_id)]), aside)
    return [number for holder in mine for number in holder["numbers"]]


@panel("parts/roster/my_numbers", EVERYONE, Per.SEAT)
def my_numbers(look: Look) -> Data:
    # One more wouldn't fit across a phone, and it is among the public numbers.
    unpinned = [each.name for each in look.scene.system.trackers if each.rolls_up]
    mine = [each for each in own_numbers(look) if each["tracker"] not in unpinned]
    if look.seat.role in Terms.of(look).pins_aside:
        mine[1:] = own_numbers(look, aside=True)
    return {"numbers": mine}


@panel("parts/roster/city", EVERYONE)
def public_numbers(look: Look) -> Data:
    return {"tables": numbers.tables(look, numbers.public_holders(look))}


@panel("parts/roster/board", large=True)
def board(look: Look) -> Data:
    holders, finder = numbers.narrowed(look)
    return {"tables": numbers.tables(look, holders), "finder": finder}


@panel("parts/roster/pay", EVERYONE)
def pay(look: Look) -> Data:
    """One list for all, the viewer's own purse included, or memory would grow as seats squared."""
    terms, headings = Terms.of(look), look.scene.system.holder_kinds
    assert terms.currency
    payees = purses().filter(game=look.game).select_related("team")
    groups: dict[str, list[Data]] = {}
    for holder in sorted(payees, key=lambda each: [*headings, Holder.BANK].index(each.kind)):
        group = headings.get(holder.kind, "Control")
        if holder.is_personal and holder.kind not in terms.team_trackers:
            group = holder.team.name if holder.team else terms.loners
        groups.setdefault(group, []).append({"id": holder.pk, "name": holder.name})
    return {
        "command": f"{terms.currency.name}.pay",
        "currency": terms.currency.label,
        "groups": [{"name": name, "payees": rows} for name, rows in groups.items()],
    }


@panel("parts/roster/late_player")
def late_player(look: Look) -> Data:
    labels = look.scene.system.roles
    return {
        "roles": [{"id": role, "name": labels[role]} for role in roles_to_add(look.scene)],
        "teams": list(seating.teams(look.scene).values("id", "name")),
        "numbers": [
            {"name": tracker.name, "label": tracker.label, "value": value}
            for tracker, value in Terms.of(look).late_numbers.items()
        ],
    }
