"""Which links and codes work after a game is replaced. None that was reissued may come back."""

from collections.abc import Callable
from dataclasses import dataclass

from megagame.core.kit.scene import Act
from megagame.core.models import Entry, Game, Pass, Seat


@dataclass
class Links:
    """One copy of a game's passes, with its seats' codes and when it last reissued a link."""

    passes: list[Pass]
    codes: dict[str, str]
    reissued: int

    @classmethod
    def of(cls, game: Game, held: list[Pass]) -> "Links":
        times = Entry.objects.filter(game=game, revokes=True).values_list("at", flat=True)
        codes = dict(Seat.objects.filter(game=game).values_list("pk", "code"))
        return cls(held, codes, max(times, default=0))


def settle(act: Act, here: Links, backed_up: Links) -> None:
    """The passes here stand, unless the backup is from a computer that has reissued one since."""
    successors = _successors(here, backed_up)
    moved = {each.pk for each in successors.values()}
    standing, lapsed = [each for each in here.passes if each.pk not in moved], []
    for old in backed_up.passes:
        if backed_up.reissued > here.reissued:
            standing.append(old)
        elif current := successors.get(old.pk):
            current.seat_id = old.seat_id
            standing.append(current)
        elif backed_up.reissued == here.reissued:
            standing.append(old)
        else:
            lapsed.append(old.seat_id)

    for pk in moved - {each.pk for each in standing}:
        Pass.objects.filter(pk=pk).delete()
    were_here = {each.pk for each in here.passes}
    Pass.objects.bulk_update([each for each in standing if each.pk in moved], ["seat"], 500)
    Pass.objects.bulk_create([each for each in standing if each.pk not in were_here], 500)
    for seat_id in backed_up.codes.keys() & lapsed:
        Pass.issue(Seat.objects.get(pk=seat_id), free=act.system.host_plays)
    act.entry.revokes = here.reissued > backed_up.reissued


def _successors(here: Links, backed_up: Links) -> dict[str, Pass]:
    """For each pass in the backup, the one that its player holds here.

    In 0.1.0, a reset made a late player's seat again, with a new id and the same code.
    """
    found: dict[str, Pass] = {}
    free = list(here.passes)
    keys: list[Callable[[Pass, Links], str]] = [
        lambda each, _: each.seat_id,
        lambda each, _: each.pk,
        lambda each, links: links.codes.get(each.seat_id, each.pk),
    ]
    for key in keys:
        by_key = {key(each, here): each for each in free}
        for old in backed_up.passes:
            if old.pk not in found and (current := by_key.pop(key(old, backed_up), None)):
                found[old.pk] = current
        free = list(by_key.values())
    return found
