"""Whom the table is waiting for. Their banners and everyone's "Waiting for" both come from here."""

from collections.abc import Iterator
from typing import NamedTuple

from megagame.core.kit import audiences
from megagame.core.kit.models import Seat
from megagame.core.kit.panel import Look, seats, shared
from megagame.core.kit.system import Wait
from megagame.core.kit.words import listed
from megagame.systems.verge import table
from megagame.systems.verge.conflicts import Fight
from megagame.systems.verge.models import Ask, Conflict, Side, Spotlight, Step

GOES = {
    Step.ACTIVATING: "activate a helper or pass",
    Step.AMPLIFYING: "amplify or pass",
    Step.EFFECTS: "take an effect",
}


class Owed(NamedTuple):
    """A move that play is held up for."""

    key: str
    by: list[Seat]
    # As it follows "Waiting for Ann to".
    move: str
    link: str = table.CONFLICT
    # Any one of them may make it.
    either: bool = False
    question: str = ""

    @property
    def waiting(self) -> str:
        return f"Waiting for {listed(self.by, 'or' if self.either else 'and')} to {self.move}"


def _answer(ask: Ask, cast: dict[str, Seat]) -> Owed:
    asker, key = cast[ask.asker_id], f"ask-{ask.pk}"
    by = [cast[pk] for pk in ask.waiting]
    return Owed(key, by, f"answer {asker}", f"table/{key}", question=f"{asker} {ask.wish}.")


def _in_the_conflict(fight: Fight, cast: dict[str, Seat]) -> Owed:
    conflict, step = fight.conflict, Step(fight.conflict.step)
    key, sides = f"{step}-{conflict.pk}", fight.seats
    gm = [each for each in cast.values() if each.is_control]
    if step == Step.OVER:
        return Owed(key, [fight.narrator.seat], "narrate how it all turns out", "table")
    if len(sides) < 2:
        return Owed(f"defender-{conflict.pk}", gm, "name a defender")
    if step == Step.SIGNAL:
        undecided = [each.seat for each in fight.sides if each.frequency is None]
        return Owed(key, undecided, "choose a signal")
    if conflict.current_id:
        return Owed(f"{key}-{conflict.moves}", [cast[conflict.current_id]], GOES[step])
    if step == Step.ACTIVATING:
        return Owed(key, sides, "roll", either=True)
    return Owed(key, gm, "say that the dice stand")


@shared
def owed(look: Look) -> list[Owed]:
    """Answers first. Whoever has asked for one is waiting, and so isn't waited for."""
    look.watch(Ask, Conflict, Side, Spotlight)
    if look.clock.status == "finished" or (now := table.spotlight(look.scene)) is None:
        return []
    cast, asks = seats(look), list(Ask.objects.filter(game=look.game))
    if fight := Fight.now(look.scene):
        move = _in_the_conflict(fight, cast)
    else:
        # It is played anywhere on the tab, so no banner lies over the network meanwhile.
        move = Owed(f"scene-{now.pk}", [now.focus], "play the scene", "table")
    free = [each for each in move.by if all(ask.asker_id != each.pk for ask in asks)]
    return [*(_answer(ask, cast) for ask in asks), *([move._replace(by=free)] if free else [])]


def waits(look: Look) -> Iterator[Wait]:
    for each in owed(look):
        audience = audiences.seats(*(seat.pk for seat in each.by))
        yield Wait(audience, each.question or f"Over to you: {each.move}.", each.link, each.key)
