"""Everything on the table in one run, read once and shared by the rules and the pages."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import Flag, auto
from typing import Any

from django.utils.functional import cached_property

from facilities import protection, staff
from facilities.models import Facility, Installation
from facilities.services import layout
from facilities.settings import NO_DIRECTING
from facilities.standing import Standing
from megagame.core.kit import dice, ledger, notices
from megagame.core.kit.models import Holder, Seat
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Setting, Tracker
from megagame.parts import cards
from megagame.parts.cards.models import Card
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.lingo import Talents
from megagame.running_hot_base.roles import RUNNING_ROLES, SECURITY
from megagame.running_hot_base.trackers import BODY, CREDITS, TAGS, WOUNDS
from megagame.running_hot_base.wording import read_challenge
from megagame.running_hot_base.wording.perks import Kind
from megagame.running_hot_base.wording.terms import Challenge
from megagame.running_hot_base.wording.whole_cards import Reading
from runs import equipment, rules, settings
from runs.models import Edge, Encounter, Event, Member, Pending, Run, Status, Step
from runs.rules.outcome import group_quantities
from runs.rules.runner import Item, Runner

# Kinds of edge, besides perks. A rule waits for its moment: its seat owns it or, in one that a
# protection card left, is its "that runner". The next two name installations. An ending is End the
# Run: for its seat alone or, with none, for all once those are settled.
LOCK, RULE, LATER, GONE, SWAP, ENDING = "lock", "rule", "later", "gone", "swap", "ending"
TIMED: dict[str, Setting] = {
    Step.ACTIVATE: settings.DECISION,
    Step.CHARGE: settings.DECISION,
    Step.CHOICE: settings.DECISION,
    Step.DECLARE: settings.DECLARING,
}


class Hearers(Flag):
    RUNNERS = auto()
    SECURITY = auto()
    BOTH = RUNNERS | SECURITY


def runners_at(seats: Iterable[Seat]) -> list[Runner]:
    seats = list(seats)
    numbers = ledger.values(seat.purse_id for seat in seats)
    return [runner_at(seat, numbers[seat.purse_id or ""]) for seat in seats]


def stats(scene: Scene) -> list[Tracker]:
    return [WOUNDS, TAGS, BODY, *Talents.of(scene).skills]


def runner_at(seat: Seat, numbers: Mapping[str, int]) -> Runner:
    named: dict[str, Any] = {name: numbers.get(name, 0) for name in Runner.NAMED}
    others = tuple(sorted(each for each in numbers.items() if each[0] not in named))
    return Runner(seat.pk, seat.name, gang=seat.team_id, others=others, **named)


def group_alerts(scene: Scene, size: int, tags: int) -> int:
    relief, widening = map(scene.setting, (settings.BIG_GROUP_RELIEF, settings.WIDENING_ALERTS))
    return rules.starting_alerts(size, tags, relief, bool(widening))


class RunState:
    def __init__(self, scene: Scene, run: Run) -> None:
        self.scene, self.run, self.lingo = scene, run, Talents.of(scene).lingo

    def reread(self) -> None:
        """After a write to the runners, their edges or the encounter."""
        for name in ("members", "everyone", "edges", "encounters", "stack", "questions"):
            self.__dict__.pop(name, None)

    @cached_property
    def members(self) -> list[Member]:
        return list(self.run.members.select_related("seat__purse", "seat__team"))

    def member(self, seat_id: str | None) -> Member | None:
        return next((each for each in self.members if each.seat_id == seat_id), None)

    @cached_property
    def everyone(self) -> dict[str, Runner]:
        numb = self.awake(Kind.NUMB)
        return {
            each.id: replace(
                each, numb=sum(edge.amount for edge in numb if edge.seat_id in (each.id, None))
            )
            for each in runners_at(member.seat for member in self.members)
        }

    def with_gear(self, runner: Runner) -> Runner:
        held = cards.held(self.purse(runner.id).pk, EQUIPMENT).exclude(form=equipment.IN_PLAY)
        return replace(
            runner, gear=tuple(Item(it.pk, str(it), it.form == equipment.EQUIPPED) for it in held)
        )

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members if member.state == Member.State.IN]

    @property
    def runners(self) -> list[Runner]:
        return [self.everyone[member.seat_id] for member in self.present]

    @property
    def leader(self) -> Runner:
        return self.everyone[self.run.leader_id]

    def purse(self, seat_id: str) -> Holder:
        member = self.member(seat_id)
        assert member
        assert member.seat.purse
        return member.seat.purse

    @property
    def facility(self) -> Facility:
        assert self.run.facility
        return self.run.facility

    @cached_property
    def standing(self) -> Standing:
        return Standing.of(self.scene, self.facility.owner)

    @property
    def directed(self) -> bool:
        """Someone makes Security's decisions here."""
        everywhere = self.scene.setting(NO_DIRECTING) and not self.facility.is_plot
        return bool(everywhere) or self.facility.director_id is not None

    @cached_property
    def directors(self) -> list[Seat]:
        """Who decides against this turn's run, or did until the facility stood down."""
        facility = self.facility
        if self.scene.setting(NO_DIRECTING):
            return [*staff.of(facility.owner, SECURITY), *filter(None, [facility.director])]
        return [*filter(None, [facility.director if facility.sealed else facility.last_director])]

    def is_directed_by(self, seat_id: str | None) -> bool:
        return any(each.pk == seat_id for each in self.directors)

    @property
    def hired_gun(self) -> Seat | None:
        """A runner who is directing here, and spends their own Credits after the budget."""
        director = self.facility.director
        return director if director and director.role in RUNNING_ROLES else None

    @cached_property
    def installed(self) -> list[Installation]:
        return layout(self.facility)

    @cached_property
    def stack(self) -> list[Installation]:
        """In the order that these runners meet them."""
        stack = list(self.installed)
        for swap in sorted(self.awake(SWAP), key=lambda edge: edge.amount):
            a, b = map(int, swap.what.split())
            stack[a], stack[b] = stack[b], stack[a]
        return stack

    def is_gone(self, card: Installation) -> bool:
        """It has left play, though it stays in its slot until the run ends."""
        return any(edge.what == card.pk for edge in self.awake(GONE))

    @cached_property
    def events(self) -> list[Event]:
        """The story so far, for pages. The rules only add to it."""
        return list(self.run.events.all())

    @cached_property
    def questions(self) -> list[Pending]:
        """Those that the run waits for."""
        return list(self.run.pending.filter(holds_up=True).select_related("seat"))

    @cached_property
    def encounters(self) -> list[Encounter]:
        return list(self.run.encounters.all())

    @property
    def encounter(self) -> Encounter:
        return self.encounters[-1]

    @property
    def is_at_a_card(self) -> bool:
        return self.run.status == Status.RUNNING and not self.run.won and bool(self.encounters)

    @property
    def installation(self) -> Installation:
        return self.stack[self.encounter.position]

    @property
    def card(self) -> Card:
        return self.installation.copy.card

    @property
    def protection(self) -> Reading:
        return protection.read(self.card)

    @property
    def challenge(self) -> Challenge | None:
        """Of a card with two, the one that is due."""
        whole = self.protection.challenge or read_challenge(
            self.encounter.declared_challenge, self.lingo
        )
        return whole and replace(whole.stages[self.encounter.stage], who=whole.who)

    @cached_property
    def edges(self) -> list[Edge]:
        return list(self.run.edges.all())

    def awake(self, kind: str, *rolled_for: str) -> list[Edge]:
        """The edges of a kind that count now, in a roll for these things."""
        counting = (e for e in self.edges if e.kind == kind and not e.asleep)
        return [edge for edge in counting if edge.against in ("", *rolled_for)]

    def locked(self, *locks: str) -> Edge | None:
        return next((edge for edge in self.awake(LOCK) if edge.what in locks), None)

    @property
    def own_funds(self) -> int:
        purse = self.hired_gun and self.hired_gun.purse
        return max(0, ledger.value(purse, CREDITS)) if purse else 0

    @property
    def funds(self) -> int:
        return self.run.alert_credits + ledger.value(self.facility.budget, CREDITS) + self.own_funds

    def quantities(self, as_runners_know: bool = False) -> dict[str, int]:
        """As they are before this card's roll."""
        now = group_quantities(self.runners, self.run.leader_id) | {"alerts": self.run.alerts}
        if not self.is_at_a_card:
            return now
        here = self.encounter.position
        known = self.stack[: here + 1] if as_runners_know else self.stack
        # This card counts even while Security is still deciding, since that is what it would be.
        active = [
            it for it in known if (it.active or it is self.installation) and not self.is_gone(it)
        ]
        counters = protection.counters(self.installation.copy, self.protection.boxes)
        return (
            now
            | counters
            | {
                "active": len(active),
                "active_physical": sum(each.kind == "physical" for each in active),
                "active_cyber": sum(each.kind == "cyber" for each in active),
                "passed": sum(each in active for each in self.stack[:here]),
                # It is counted as it is activated.
                "met": max(0, counters["met"] - (self.run.step != Step.ACTIVATE)),
            }
        )


class Play(RunState):
    """The table during a command."""

    def __init__(self, act: Act, run: Run) -> None:
        super().__init__(act, run)
        self.act = act
        self.story: list[str] = []

    def say(self, text: str, told: Hearers = Hearers.BOTH, rolled: Data | None = None) -> None:
        self.story.append(text)
        Event.objects.create(
            game=self.act.game,
            run=self.run,
            order=len(self.run.events.values_list("id")),
            text=text,
            dice=rolled,
            for_runners=Hearers.RUNNERS in told,
            for_security=Hearers.SECURITY in told,
        )

    def tell(self, text: str, *seats: Seat) -> None:
        """Put it in the inboxes of these seats or, with none named, of the runners present."""
        to = seats or [member.seat for member in self.present]
        notices.notify(self.act, to, text, f"now/run-{self.run.pk}")

    @property
    def watching(self) -> Hearers:
        """Once the runners are in, only a Security who is directing here sees what they do."""
        return Hearers.RUNNERS if self.run.won and not self.directed else Hearers.BOTH

    def summary(self) -> str:
        where = f" at {self.facility}" if self.run.facility else ""
        return f"{self.run}{where}: {' '.join(self.story)}"

    def note(self, item: Data) -> None:
        if item not in self.run.noted:
            self.run.change(noted=[*self.run.noted, item])

    def touch(self) -> None:
        self.run.change(tick=self.run.tick + 1)

    def wait_at(self, step: Step) -> None:
        if step == self.run.step:
            return
        decide_by = None
        if setting := TIMED.get(step):
            decide_by = self.act.now + 1000 * self.act.setting(setting)
        self.run.change(step=step, since=self.act.now, decide_by=decide_by)

    def roll(self, number: int, sides: int) -> list[int]:
        self.run.change(rolls=self.run.rolls + 1)
        return dice.roll(self.act.game, f"{self.run.key}/{self.run.rolls}", number, sides)

    def raise_alerts(self, number: int) -> None:
        run = self.run
        run.change(
            alerts=max(0, run.alerts + number), alert_credits=max(0, run.alert_credits + number)
        )

    def add(self, source: str, kind: str, **fields: object) -> None:
        Edge.objects.create(game=self.act.game, run=self.run, source=source, kind=kind, **fields)
        self.reread()

    def spend(self, word: str) -> None:
        self.run.change(spent=[*self.run.spent, word])

    def drop(self, edges: Iterable[Edge]) -> None:
        Edge.objects.filter(pk__in=[edge.pk for edge in edges]).delete()
        self.reread()
