"""A game in hand: its state, and the small changes that every move is made of."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from megagame.systems.metrorunner.rules.box import (
    ALPHA,
    BETA,
    COLOURS,
    THREE_CUBES,
    TWO_CUBES,
    Ability,
    Box,
    Illegal,
    Job,
    Space,
    Target,
)
from megagame.systems.metrorunner.rules.paying import Payment, Price
from megagame.systems.metrorunner.rules.state import Runner, State
from megagame.systems.metrorunner.rules.wording import things_in_words

# It is told what the shuffle is for.
Shuffle = Callable[[str, Iterable[str]], list[str]]

BY_TRACK, BY_JOBS, BY_DECK = "track", "jobs", "deck"
ENDINGS = {
    BY_TRACK: "A marker has crossed the end-game line",
    BY_JOBS: "A ninth job has been completed",
    BY_DECK: "The job deck is empty",
}
UNLOCKS = {
    ALPHA: "alpha hacks",
    BETA: "beta hacks",
    TWO_CUBES: "2 cubes from agents",
    THREE_CUBES: "3 cubes from agents",
}


@dataclass
class Play:
    box: Box
    state: State
    shuffle: Shuffle
    # By colour, what to call each player.
    names: Mapping[str, str] = field(default_factory=dict)
    # What has happened, as anyone may be told it.
    story: list[str] = field(default_factory=list)
    # Something has come to light that was hidden.
    revealed: bool = False

    @cached_property
    def loop(self) -> Sequence[Space]:
        return self.box.loop(len(self.state.runners))

    def name(self, runner: Runner) -> str:
        return self.names.get(runner.colour) or runner.colour.title()

    def say(self, runner: Runner, what: str) -> None:
        self.story.append(f"{self.name(runner)} {what}.")

    def hand(self, runner: Runner, but: str = "") -> list[Job]:
        return [self.box.jobs[code] for code in runner.hand if code != but]

    def abilities(self, runner: Runner) -> dict[str, Ability]:
        """By the job that gives each."""
        return {code: it for code in runner.completed if (it := self.box.jobs[code].ability)}

    def upgrades(self, runner: Runner) -> list[str]:
        return [
            upgrade
            for name, track in self.box.tracks.items()
            for upgrade, step in track.upgrades.items()
            if runner.markers[name] >= step
        ]

    def talent(self, runner: Runner) -> str:
        return self.box.characters[runner.character].manipulation

    def target(self, stack: int) -> Target:
        return self.box.network[self.state.stacks[stack][0]]

    def price(self, runner: Runner, job: Job) -> Price:
        return Price.of(job, self.abilities(runner).values())

    def trigger_end(self, why: str) -> None:
        if not self.state.ending:
            self.state.ending = why
            self.story.append(f"{ENDINGS[why]}, which triggers the end of the game.")

    def shuffled(self, cards: Iterable[str]) -> list[str]:
        self.state.shuffles += 1
        return self.shuffle(f"shuffle {self.state.shuffles}", cards)

    def take(self, things: Iterable[str]) -> list[str]:
        """From the supply, as far as it has them."""
        taken = []
        for each in things:
            if self.state.supply[each]:
                self.state.supply[each] -= 1
                taken.append(each)
        return taken

    def give_back(self, runner: Runner, things: Sequence[str]) -> None:
        if lacking := Counter(things) - Counter(runner.stock):
            raise Illegal(f"You are {things_in_words(lacking.elements())} short.")
        for each in things:
            runner.stock[each] -= 1
            self.state.supply[each] += 1

    def place(self, cube: str, district: str) -> bool:
        """On a resource space, if the supply has one."""
        placed = self.take([cube])
        self.state.resources[district] = sorted(
            self.state.resources[district] + placed, key=COLOURS.index
        )
        return bool(placed)

    def advance(self, markers: dict[str, int], name: str) -> bool:
        """One step, unless it is on the last."""
        track = self.box.tracks[name]
        moves = markers[name] < track.last
        markers[name] += moves
        return moves

    def check_line(self, markers: Mapping[str, int]) -> None:
        if any(markers[name] >= track.line for name, track in self.box.tracks.items()):
            self.trigger_end(BY_TRACK)

    def top_job(self) -> str:
        code = self.state.deck.pop(0)
        self.revealed = True
        if not self.state.deck:
            self.trigger_end(BY_DECK)
        return code

    def refill_offer(self) -> None:
        offer = self.state.offer
        offer[:] = [code or (self.top_job() if self.state.deck else "") for code in offer]

    def discard(self, runner: Runner, code: str) -> None:
        if code not in runner.hand:
            raise Illegal("That job isn't in your hand.")
        runner.hand.remove(code)
        (self.state.boxed if self.box.jobs[code].starting else self.state.deck).append(code)

    def cycle(self, stack: int) -> None:
        cards = self.state.stacks[stack]
        cards.append(cards.pop(0))
        self.revealed = True

    def cheapest(self, runner: Runner, price: Price, but: str = "") -> Payment | None:
        return price.cheapest(runner.cubes, self.hand(runner, but))

    def pay(self, runner: Runner, price: Price, paid: Payment | None, but: str = "") -> str:
        """With no payment named, in the cheapest way. Returns the end of a sentence about it."""
        if (paid := paid or self.cheapest(runner, price, but)) is None:
            raise Illegal(cannot_afford(runner, price))
        if paid.discard and paid.discard == but:
            raise Illegal("A job can't be discarded to pay for itself.")
        price.check(paid)
        self.give_back(runner, paid.cubes)
        if paid.discard:
            self.discard(runner, paid.discard)
        spent = [*paid.cubes, *["job"] * bool(paid.discard)]
        return f", paying {things_in_words(spent)}" if spent else ""


def cannot_afford(runner: Runner, price: Price) -> str:
    held = things_in_words(runner.cubes) if runner.cubes else "no cubes"
    return f"That costs {things_in_words(price.cubes)}, and you have {held}."
