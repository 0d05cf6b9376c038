"""Before the clock starts, a seat or a team that leaves the pack leaves the game."""

from megagame.core.kit.removal import wipe
from megagame.core.kit.scene import Act
from megagame.core.models import Holder, Seat, Team
from megagame.decks.pack import CheckedPack
from megagame.parts.roster.terms import Terms


def remove(act: Act, pack: CheckedPack) -> None:
    terms = Terms.of(act)
    gone = {cells["code"] for cells in pack.removed[terms.seats]}
    cast = list(Seat.objects.filter(game=act.game).select_related("purse", "team"))
    going = [seat for seat in cast if seat.code.upper() in gone]
    controls = [seat for seat in cast if seat.is_control]
    if going and all(seat in going for seat in controls):
        going.remove(controls[0])
        pack.defer(controls[0].name, "removing this seat", "someone must be Control")
    for seat in going:
        purse, own_team = seat.purse, None if seat.side else seat.team
        wipe(act, seat)
        if purse and purse.is_personal:
            wipe(act, purse)
        if own_team:
            wipe(act, own_team)
    codes = [cells["code"] for cells in pack.removed[terms.teams]] if terms.teams else []
    for team in Team.objects.filter(game=act.game, code__in=codes):
        _remove_team(act, pack, team, moving={row["code"] for row in pack[terms.seats]})


def _remove_team(act: Act, pack: CheckedPack, team: Team, moving: set[str]) -> None:
    """Its seats that are still in the pack are about to be put in other teams."""
    if team.seats.exclude(code__in=moving).exists():
        pack.defer(team.name, "removing this team", "it has a seat that is not in the pack")
        return
    for holder in Holder.objects.filter(team=team):
        if not holder.is_personal:
            wipe(act, holder)
    wipe(act, team)
