"""A bot's next move. It weighs each space within reach by the best action there."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from megagame.parts.turn_order.order import Order
from megagame.systems.metrorunner.bots.worth import CREDIT, SPARE_CUBE, Worth, rounds_left
from megagame.systems.metrorunner.rules import boosts, box, gains, grid, hacking, loop, turn
from megagame.systems.metrorunner.rules.manipulations import ANYONES
from megagame.systems.metrorunner.rules.paying import Price
from megagame.systems.metrorunner.rules.play import Play
from megagame.systems.metrorunner.rules.solver import Steps
from megagame.systems.metrorunner.rules.state import Runner

# A share of the best that could be done next turn counts towards a space.
FORESIGHT = 0.35
# A hack that is worth less than this is worth cycling a card for.
POOR_HACK = 4.0
# The chance that the card which a cycle shows can be hacked.
LUCK = 0.7


class Move(NamedTuple):
    """A function of the rules, by name, and its arguments."""

    name: str
    fields: dict[str, Any]
    worth: float = 0


class Mind:
    def __init__(self, play: Play, me: Runner, order: Order) -> None:
        self.play, self.me, self.turn = play, me, play.state.turn
        self.worth = Worth(play, me, rounds_left(play, order))

    def next_move(self) -> Move:
        if self.turn.owed:
            return self._draw() if self.turn.owed[0] == box.JOB else self._choose()
        if not self.turn.moved:
            return self._ride()
        actions = self._actions(self.me.space, self.me.cubes)
        if turn.actions_left(self.turn):
            return self._prepared(max(actions, key=_worth))
        if self._can(boosts.STRONG_ARM) and any(it.worth > 2.6 * self._credit for it in actions):
            return Move("strong_arm", {})
        if self._can(boosts.VIRAL) and self._credits > min(3, self.worth.rounds_left + 1):
            track = max(boosts.lower_tracks(self.me), key=lambda it: self.worth.gains([it]))
            if self.worth.gains([track]) + self.worth.ending([track]) > self._credit:
                return Move("viral_marketing", {"track": track})
        cubes, jobs = turn.least_missed(self.play, self.me)
        worst = [each.code for each in self.worth.plans[::-1][: len(jobs)]] if jobs else []
        return Move("end_turn", {"cubes": cubes, "jobs": worst})

    @property
    def _credits(self) -> int:
        return self.me.stock[box.CREDIT]

    @property
    def _credit(self) -> float:
        return CREDIT if self.worth.rounds_left else CREDIT / 2

    def _can(self, boost: str) -> bool:
        return not boosts.why_not(self.play, self.me, boost)

    def _choose(self) -> Move:
        worth, options = self.worth, gains.options(self.play, self.turn.owed[0])
        cubes = [each for each in options if each != box.CREDIT]
        if not cubes or (box.CREDIT in options and worth.gains([box.CUBE] * 2) - 0.3 < CREDIT):
            return Move("choose", {"thing": box.CREDIT})
        return Move("choose", {"thing": worth.best_cube(Counter(self.me.cubes), cubes)})

    def _draw(self) -> Move:
        jobs, options = self.play.box.jobs, gains.options(self.play, box.JOB)
        seen = {*options, *self.me.hand}.union(*(it.completed for it in self.play.state.runners))
        unseen = [job for code, job in jobs.items() if code not in seen and not job.starting]
        hopes = sorted(map(self.worth.promise, unseen)) or [0]
        usual, best_of_four = hopes[len(hopes) // 2], hopes[len(hopes) * 4 // 5]
        promises = {it: self.worth.promise(jobs[it]) if it else usual for it in options}
        best = max(promises, key=promises.__getitem__)
        gain = (best_of_four - promises[best]) * self.worth.future
        if gain > self._credit and self.play.state.deck and self._can(boosts.CRASH):
            return Move("crash_job_boards", {})
        return Move("draw", {"job": best})

    def _ride(self) -> Move:
        me, taken = self.me, self.play.state.occupied(self.me)
        ahead, ways = loop.ahead(len(self.play.loop), me.space, taken), []
        for to in ahead:
            if (paid := self.play.cheapest(me, turn.fare(self.play, me, to))) is None:
                break
            left = [*(Counter(me.cubes) - Counter(paid.cubes)).elements()]
            worth = self._stop(to, left, paid.discard) - self.worth.cost(paid)
            ways.append(Move("move", {"to": to}, worth))
        for to in (me.space, *ahead[loop.FREE_SPACES :]) if self._can(boosts.CAR) else ():
            worth = self._stop(to, me.cubes) - 1.6 * self._credit
            ways.append(Move("move", {"to": to, "car": True}, worth))
        return max(ways, key=_worth)

    def _stop(self, space: int, cubes: list[str], discarded: str = "") -> float:
        best = max(self._actions(space, cubes, discarded), key=_worth)
        loop_, done = self.play.loop, best.fields.get("job")
        soon = {it for step in (1, 2, 3) for it in loop_[(space + step) % len(loop_)].districts}
        ready = (
            self.worth.promise(job)
            for job in self.worth.plans
            if job.code not in (done, discarded) and job.district in (*soon, box.FREELANCE)
            if self.worth.lacking(job, cubes).total() <= (0 if done else 1)
        )
        return best.worth + FORESIGHT * self.worth.future * max(ready, default=0)

    def _actions(self, at: int, cubes: list[str], discarded: str = "") -> Iterator[Move]:
        play, worth, space = self.play, self.worth, self.play.loop[at]
        if space.action not in self.turn.actions:
            if space.action == box.HACK:
                spare = cubes or len(self.me.hand) > bool(discarded)
                yield next(it for it, cost in self._hacks if spare or not cost)
            elif rewards := turn.location_rewards(play, self.me, space):
                yield Move("visit", {}, worth.gains(rewards) + worth.ending(rewards))
        for district in () if self.turn.cycled else space.districts:
            lying = play.state.resources[district]
            if f"{turn.COLLECT} {district}" not in self.turn.actions:
                yield Move("collect", {"district": district}, worth.gains([district, *lying]))
            if worth.room and f"{turn.COMPLETE} {district}" not in self.turn.actions:
                yield from self._jobs(district, cubes, discarded, worth.gains(lying))

    def _jobs(self, district: str, cubes: list[str], discarded: str, also: float) -> Iterator[Move]:
        hand = self.play.hand(self.me, but=discarded)
        for job in (each for each in hand if each.district in (district, box.FREELANCE)):
            others = [each for each in hand if each != job]
            if paid := self.play.price(self.me, job).cheapest(cubes, others):
                worth, slot = self.worth.job(job)
                spent = SPARE_CUBE * len(paid.cubes) + bool(paid.discard) * self.worth.card
                worth += self.worth.ending([*job.rewards, *job.advances], job)
                fields = {"job": job.code, "slot": slot, "district": district}
                yield Move("complete", fields, worth + also - spent * self.worth.future)

    @cached_property
    def _hacks(self) -> list[tuple[Move, int]]:
        """The best first, each with the cubes that it costs."""
        play, me, worth = self.play, self.me, self.worth
        tiles, force = tuple(play.state.tiles), bool(me.stock[box.BRUTE_FORCE])
        skills = play.talent(me), tuple(play.upgrades(me)), force
        paid = play.cheapest(me, Price.any(1))
        cube = worth.cost(paid) if paid else 0
        # Failing is always allowed, and before the cycle it stands for the card not yet seen.
        hope = 0 if self.turn.cycled else LUCK * worth.gains(play.target(0).rewards[hacking.CORE])
        hacks = [(Move("hack", {"stack": 0, "steps": ()}, min(hope, POOR_HACK)), 0)]
        for stack, cards in enumerate(play.state.stacks):
            for (done, forced, cost), steps in _ways(play.box, cards[0], tiles, *skills).items():
                rewards = [it for each in done for it in play.target(stack).rewards[each]]
                spent = cost * cube + forced * worth.gains([box.BRUTE_FORCE])
                net = worth.gains(rewards) + worth.ending(rewards) - spent
                hacks.append((Move("hack", {"stack": stack, "steps": steps}, net), cost))
        return sorted(hacks, key=lambda it: -it[0].worth)

    def _prepared(self, action: Move) -> Move:
        """Before a poor hack, it looks under the other card."""
        if action.name == "hack" and action.worth <= POOR_HACK and not self.turn.cycled:
            return Move("cycle", {"stack": 1 - action.fields["stack"]})
        return action


@lru_cache(maxsize=64)
def _ways(
    pack: box.Box, code: str, tiles: grid.Tiles, talent: str, upgrades: Sequence[str], force: bool
) -> dict[tuple[Sequence[str], bool, int], Steps]:
    """The steps, by the hacks that they complete, whether they use brute force, and their cost.

    A full search of three manipulations is slow, so it tries one more step on each free hack.
    With no free hack, it tries brute force after each single manipulation.
    """
    card, places = pack.network[code], hacking.FORCING if force else {}
    starts = hacking.solutions(tiles, talent, card, upgrades, hacking.FREE)
    ways: dict[tuple[Sequence[str], bool, int], Steps] = {}
    for steps in [*starts.values()] or [(each,) for each in ANYONES]:
        attempt = hacking.Attempt(tiles, talent)
        for step in steps:
            attempt.take(step)
        tries: dict[Steps, grid.Tiles] = {(): attempt.tiles}
        tries |= {(it,): change(attempt.tiles) for it, change in ANYONES.items() if starts}
        for it, place in places.items():
            if attempt.tiles[place] != grid.SKULL:
                tries[it,] = grid.forcing(attempt.tiles, place)
        for more, after in tries.items():
            if done := hacking.completed(after, card, upgrades):
                forced = any(it in places for it in more)
                cost = max(0, len(steps) + len(more) - forced - hacking.FREE)
                ways.setdefault((done, forced, cost), (*steps, *more))
    return ways


def _worth(move: Move) -> float:
    return move.worth
