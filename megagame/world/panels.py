from megagame.core.audiences import EVERYONE, Per
from megagame.core.models import Holder
from megagame.core.panel import Data, Look, panel
from megagame.core.panels import numbers
from megagame.world import roles
from megagame.world.commands import purses

HEADINGS = {
    roles.WORLD: "The city",
    roles.CORPORATION: "Corporations",
    roles.GANG: "Gangs",
    roles.RUNNER: "Runners",
    roles.PRESS: "Press",
    roles.GOVERNMENT: "Government",
}


def tables(holders: list[Data]) -> list[Data]:
    """Holders of a kind have the same trackers, so each kind makes one table."""
    return [
        {"kind": kind, "heading": heading, "columns": rows[0]["numbers"], "rows": rows}
        for kind, heading in HEADINGS.items()
        if (rows := [holder for holder in holders if holder["kind"] == kind])
    ]


@panel("world/my_numbers", EVERYONE, Per.SEAT)
def my_numbers(look: Look) -> Data:
    def purse(holder: Holder) -> bool:
        return holder.pk == look.seat.purse_id

    mine = [number for holder in numbers.holders(look, purse) for number in holder["numbers"]]
    if look.seat.role == roles.RESEARCH:
        mine[1:] = numbers.holders(look, purse, aside=True)[0]["numbers"]
    return {"numbers": mine}


@panel("world/city", EVERYONE)
def city(look: Look) -> Data:
    return {"tables": tables(numbers.public_holders(look))}


@panel("world/gang", roles.RUNNERS, Per.TEAM)
def gang(look: Look) -> Data:
    team = look.viewer.team_id
    mates = numbers.holders(look, lambda each: (each.team_id, each.kind) == (team, roles.RUNNER))
    return {"tables": tables(mates if team else [])}


@panel("world/board")
def board(look: Look) -> Data:
    return {"tables": tables(numbers.holders(look, lambda each: each.kind in HEADINGS))}


@panel("world/pay", EVERYONE)
def pay(look: Look) -> Data:
    """One list for all, the viewer's own purse included, or memory would grow as seats squared."""
    payees = purses().filter(game=look.game).select_related("team")
    groups: dict[str, list[Data]] = {}
    for holder in sorted(payees, key=lambda each: [*HEADINGS, Holder.BANK].index(each.kind)):
        group = HEADINGS.get(holder.kind, "Control")
        if holder.kind == roles.RUNNER:
            group = holder.team.name if holder.team else "Freelancers"
        groups.setdefault(group, []).append({"id": holder.pk, "name": holder.name})
    return {"groups": [{"name": name, "payees": rows} for name, rows in groups.items()]}
