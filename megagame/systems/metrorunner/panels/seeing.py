"""The game as panels read it, and its pieces as plain data."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import wraps

from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.panel import Data, Look, Panel, panel, seats, shared
from megagame.parts.turn_order.panels import whose_turn
from megagame.systems.metrorunner import table
from megagame.systems.metrorunner.models import Table
from megagame.systems.metrorunner.rules import box, openings, scoring
from megagame.systems.metrorunner.rules.paying import Price
from megagame.systems.metrorunner.rules.play import Play, cannot_afford
from megagame.systems.metrorunner.rules.state import Runner
from megagame.systems.metrorunner.rules.wording import things_in_words

ABILITIES = {
    box.GAIN: "When you gain {0}, gain one more.",
    box.SUBSTITUTE: "One {0} cube may pay for any other, in a job.",
    box.DISCOUNT: "Jobs cost one {0} cube fewer.",
}


@shared
def _on_the_table(look: Look) -> tuple[Play, int] | None:
    look.watch(Table)
    row = table.row_of(look.scene)
    return (table.play_of(look.scene, row, seats(look).values()), row.step) if row else None


@shared
def _scores(look: Look) -> list[scoring.Score]:
    found = _on_the_table(look)
    return scoring.scores(found[0].box, found[0].state) if found else []


class View:
    """One viewer's look at a game that has begun. It holds every secret, so choose from it."""

    def __init__(self, look: Look, play: Play, step: int) -> None:
        self.look, self.play, self.step = look, play, step
        self.box, self.state = play.box, play.state
        colour = look.seat.code if look.viewer.seat_id else None
        self.me = next((each for each in play.state.runners if each.colour == colour), None)

    @property
    def current(self) -> Runner | None:
        seat = seats(self.look).get(whose_turn(self.look) or "")
        return self.state.runner(seat.code) if seat else None

    @property
    def scores(self) -> list[scoring.Score]:
        """As they stand. Nothing secret counts."""
        return _scores(self.look)

    @property
    def is_over(self) -> bool:
        return self.look.clock.status == "finished"

    def why_not(self, rule: openings.Rule | None = None) -> str:
        """Why this viewer can't make that kind of move now, or any."""
        if self.is_over:
            return "The game is over."
        if self.me is None or self.current is not self.me:
            return "It isn’t your turn."
        if not self.look.clock.running:
            return "The game is paused."
        return openings.why_not(self.play, self.me, rule) if rule else ""

    def number(self, name: str, below: int) -> int | None:
        """From the query, where it counts from 1."""
        return {str(each + 1): each for each in range(below)}.get(self.look.query.get(name, ""))

    def pawn(self, runner: Runner) -> Data:
        return {"colour": runner.colour, "name": self.play.name(runner)}

    def district(self, colour: str) -> Data:
        name = self.box.boards[colour].name if colour in self.box.boards else "Freelance"
        return {"colour": colour, "name": name}

    def job(self, code: str) -> Data:
        job = self.box.jobs[code]
        return {
            "code": code,
            "name": job.name,
            "district": self.district(job.district),
            "cost": bits(job.cost),
            "rewards": bits([*job.rewards, *job.advances]),
            "ability": ability(job.ability),
            "points": job.points,
            "starting": job.starting,
            "text": job.text,
        }

    def payment(self, price: Price, but: str = "") -> Data:
        """The viewer's cubes and cards, with the cheapest way to pay picked out."""
        assert self.me
        if (paid := self.play.cheapest(self.me, price, but)) is None:
            return {"cannot": cannot_afford(self.me, price)}
        return {
            "price": len(price.cubes),
            "cubes": ticked(self.me.cubes, paid.cubes),
            "cards": [
                {"code": each.code, "name": each.name, "ticked": each.code == paid.discard}
                for each in self.play.hand(self.me, but)
            ],
        }


def ticked(cubes: Iterable[str], chosen: Iterable[str]) -> list[Data]:
    left, shown = Counter(chosen), []
    for each in cubes:
        shown.append({"colour": each, "ticked": left[each] > 0})
        left[each] -= 1
    return shown


def bits(things: Iterable[str]) -> Data:
    """A row of symbols, and what they say."""
    listed = list(things)
    said = things_in_words(listed).replace("their", "your")
    return {"kinds": [each.replace(" ", "-") for each in listed], "said": said}


def ability(of: box.Ability | None) -> Data | None:
    return {**of._asdict(), "said": ABILITIES[of.kind].format(of.colour)} if of else None


def shown(name: str, per: Per = Per.GAME) -> Callable[[Callable[[View], Data]], Panel]:
    """A panel that has nothing to show until the game has begun."""

    def declare(build: Callable[[View], Data]) -> Panel:
        @wraps(build)
        def once_begun(look: Look) -> Data:
            found = _on_the_table(look)
            return build(View(look, *found)) if found else {}

        return panel(f"metrorunner/{name}", EVERYONE, per)(once_begun)

    return declare
