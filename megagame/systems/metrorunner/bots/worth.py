"""What things are worth to one runner, in points at the end of the game. All of it is a guess."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import permutations

from megagame.parts.turn_order.order import Order
from megagame.systems.metrorunner.rules import box, scoring
from megagame.systems.metrorunner.rules.box import COLOURS, Job
from megagame.systems.metrorunner.rules.paying import Payment
from megagame.systems.metrorunner.rules.play import Play
from megagame.systems.metrorunner.rules.state import Runner

# In a usual round: the best marker's steps, the busiest runner's jobs, and each runner's draws.
STEPS, JOBS, DRAWS = 0.9, 0.55, 0.4
# The most that it gives to trigger the end when ahead, or to put it off when behind.
ENDING = 3.0
LEFTOVER = 1 / scoring.LEFTOVERS_FOR_A_POINT
SPARE_CUBE, WANTED_CUBE = 0.45, 1.15
CREDIT, BRUTE_FORCE = 0.85, 0.7
# For each round that is left.
ABILITY, UPGRADE = 0.1, 0.03
# By the jobs in hand, what one more is worth.
ANOTHER_JOB = (2.4, 1.55, 0.8, 0.5, 0.4, 0.1)
# By the jobs that a slot lacks for a contract, the chance that it gets them.
CHANCES = (1, 0.55, 0.3, 0.15)
HOME_JOB = 1.0


def rounds_left(play: Play, order: Order) -> int:
    """After this one, by whichever ending looks nearest."""
    if order.last_round:
        return order.last_round - order.round
    state, tracks = play.state, play.box.tracks
    markers = [it.markers for it in (*state.runners, state.rogue) if it]
    steps = min(tracks[name].line - at for each in markers for name, at in each.items())
    jobs = box.SLOTS * box.JOBS_IN_A_SLOT - max(len(it.completed) for it in state.runners)
    rounds = min(steps / STEPS, jobs / JOBS, len(state.deck) / DRAWS / order.players)
    return 1 + int(rounds + order.place / order.players)


class Worth:
    def __init__(self, play: Play, me: Runner, rounds_left: int) -> None:
        self.play, self.me, self.rounds_left = play, me, rounds_left
        self.room = box.SLOTS * box.JOBS_IN_A_SLOT - len(me.completed)
        # How far it can count on making use of anything but points.
        self.future = min(1.0, rounds_left / 3) if self.room else 0.0
        self._slots: dict[str, tuple[float, int]] = {}
        self._hopes: dict[tuple[str, ...], list[float]] = {}

    def _in_time(self, worth: float) -> float:
        return LEFTOVER + (worth - LEFTOVER) * self.future

    def lacking(self, job: Job, cubes: Iterable[str]) -> Counter[str]:
        return Counter(self.play.price(self.me, job).cubes) - Counter(cubes)

    def promise(self, job: Job) -> float:
        """Of a job card, once the cubes that it lacks have been found."""
        lacking = self.lacking(job, self.me.cubes).total()
        return self.job(job)[0] - SPARE_CUBE * len(job.cost) - WANTED_CUBE * lacking

    @cached_property
    def plans(self) -> list[Job]:
        return sorted(self.play.hand(self.me), key=self.promise, reverse=True)

    @cached_property
    def _needs(self) -> dict[str, list[float]]:
        """By colour, what its first cube is worth, its second, and so on."""
        needs: dict[str, list[float]] = {colour: [] for colour in box.COLOURS}
        for place, job in enumerate(self.plans[: min(self.room, 3)]):
            for colour in self.play.price(self.me, job).cubes:
                if colour != box.ANY:
                    needs[colour].append(WANTED_CUBE - 0.2 * place)
        return needs

    def _cube(self, colour: str, nth: int) -> float:
        needs = self._needs[colour]
        return self._in_time(needs[nth] if nth < len(needs) else SPARE_CUBE)

    def best_cube(self, held: Counter[str], among: Iterable[str] = COLOURS) -> str:
        return max(among, key=lambda it: (self._cube(it, held[it]), -held[it]))

    def step(self, name: str, at: int) -> float:
        track = self.play.box.tracks[name]
        if at >= track.last:
            return 0
        if not self.rounds_left:
            return track.points[at + 1] - track.points[at]
        far = min(track.last, at + 1 + self.rounds_left // 2)
        to_unlock = sum(step > at for step in track.upgrades.values())
        slope = (track.points[far] - track.points[at]) / (far - at)
        return slope + UPGRADE * self.rounds_left * to_unlock / 2

    def gains(self, things: Iterable[str]) -> float:
        me, total = self.me, 0.0
        held, markers, hand = Counter(me.cubes), dict(me.markers), len(me.hand)
        extras = Counter(c for kind, c in self.play.abilities(me).values() if kind == box.GAIN)
        for each in things:
            if each in box.TRACKS:
                total += self.step(each, markers[each])
                markers[each] += 1
            elif each == box.JOB:
                playable = hand < min(self.room, JOBS * self.rounds_left)
                total += self._in_time(ANOTHER_JOB[min(hand, 5) if playable else -2])
                hand += 1
            elif each == box.CREDIT_OR_CUBES:
                total += max(self.gains([box.CREDIT]), self.gains([box.CUBE] * 2))
            elif each in (box.CREDIT, box.BRUTE_FORCE):
                total += CREDIT if each == box.CREDIT else self._in_time(BRUTE_FORCE)
            else:
                colour = self.best_cube(held) if each == box.CUBE else each
                for _ in range(1 + extras.pop(colour, 0)):
                    full = held.total() >= box.MOST_CUBES
                    total += self._cube(colour, held[colour]) - full * self._in_time(SPARE_CUBE)
                    held[colour] += 1
        return total

    def ending(self, things: Sequence[str], job: Job | None = None) -> float:
        """Of triggering the end, if gaining these, or completing that job, would do so."""
        state, tracks, at = self.play.state, self.play.box.tracks, self.me.markers
        after = {name: min(it.last, at[name] + things.count(name)) for name, it in tracks.items()}
        crosses = any(after[name] >= it.line for name, it in tracks.items())
        empties = things.count(box.JOB) >= len(state.deck)
        if state.ending or not (crosses or empties or (job and self.room == 1)):
            return 0
        if state.rogue:
            # Alone, every further turn is more points.
            return -ENDING / 2
        steps = sum(it.points[after[name]] - it.points[at[name]] for name, it in tracks.items())
        lead = self._lead + steps + (job.points if job else 0)
        return max(-ENDING, min(ENDING, lead / 2))

    @cached_property
    def _lead(self) -> int:
        totals = {it.colour: it.total for it in scoring.scores(self.play.box, self.play.state)}
        return totals.pop(self.me.colour) - max(totals.values())

    def cost(self, paid: Payment) -> float:
        held, total = Counter(self.me.cubes), 0.0
        for colour in paid.cubes:
            held[colour] -= 1
            total += self._cube(colour, held[colour])
        return total + bool(paid.discard) * self.card

    @property
    def card(self) -> float:
        """What is lost with the least useful job in hand."""
        return self._in_time(ANOTHER_JOB[min(len(self.me.hand), 6) - 1])

    def job(self, job: Job) -> tuple[float, int]:
        """Of completing it, with the best slot for that."""
        if job.district not in self._slots:
            self._slots[job.district] = self._best_slot(job.district)
        placed, slot = self._slots[job.district]
        steps = sum(self.step(each, self.me.markers[each]) for each in job.advances)
        lasting = ABILITY * self.rounds_left if job.ability and self.room > 1 else 0
        home = HOME_JOB * (job.district == self.me.colour)
        return job.points + steps + self._roughly(job.rewards) + lasting + home + placed, slot

    def _roughly(self, rewards: Sequence[str]) -> float:
        """Without asking what the hand needs, which depends on this."""
        steps = sum(self.step(it, self.me.markers[it]) for it in rewards if it in box.TRACKS)
        others = sum(1 + (it == box.CREDIT_OR_CUBES) / 2 for it in rewards if it not in box.TRACKS)
        return steps + others * self._in_time(CREDIT)

    def _best_slot(self, district: str) -> tuple[float, int]:
        slots = scoring.slots_of(self.play.box, self.me)
        bonuses, before = self.play.box.boards[self.me.colour].bonuses, self._contracts(slots)

        def tucked(at: int) -> float:
            after = [[*each, district] if place == at else each for place, each in enumerate(slots)]
            return self._contracts(after) - before + self._roughly(bonuses[at])

        free = (at for at, each in enumerate(slots) if len(each) < box.JOBS_IN_A_SLOT)
        return max(((tucked(at), at) for at in free), default=(0, 0))

    def _contracts(self, slots: scoring.Slots) -> float:
        """Those that are fulfilled, and a share of those that still could be."""
        contracts = scoring.contracts_of(self.play.box, self.play.state)

        def hope(slot: Sequence[str], tokens: Sequence[str], points: int) -> float:
            if not (lacking := scoring.lacking(slot, tokens)):
                return points
            return points * CHANCES[lacking] * self.future * (lacking + len(slot) <= 3)

        for slot in {*map(tuple, slots)} - self._hopes.keys():
            self._hopes[slot] = [*(hope(slot, *each) for each in contracts), 0, 0]
        hopes = [self._hopes[tuple(slot)] for slot in slots]
        orders = permutations(range(max(len(contracts), len(slots))), len(slots))
        return max(hopes[0][a] + hopes[1][b] + hopes[2][c] for a, b, c in orders)
