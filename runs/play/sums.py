"""Dice pools and strengths, each with its working."""

from collections.abc import Sequence
from dataclasses import dataclass

from facilities.standing import Part
from megagame.core.kit.sheets import name_key
from megagame.core.kit.words import count
from megagame.running_hot_base.wording.effects import Lock
from megagame.running_hot_base.wording.perks import FOR_A_ROLL, Kind
from megagame.running_hot_base.wording.terms import Amount, named
from runs import rules, settings
from runs.models import Edge, Step
from runs.play.table import RunState
from runs.rules.consequence import MOST_DICE
from runs.rules.odds import Faces
from runs.rules.outcome import picked_out
from runs.rules.runner import Runner
from runs.rules.tables import SUCCESS

# These can still change a roll that has been lost. The rest wait for the next one.
SECOND_CHANCES = (Kind.REROLL, Kind.SUCCESSES, Kind.FACE, Kind.FACES, Kind.BEAT)
BEFORE_THE_ROLL = (Kind.SKILL, Kind.DICE, Kind.SIDES, Kind.STRENGTH)
# In a run's `spent`, before the id of the seat that an access was spent for.
ACCESS = "access/"


def total(parts: list[Part]) -> int:
    return max(0, min(MOST_DICE, sum(part.amount for part in parts)))


@dataclass(frozen=True)
class Pool:
    parts: list[Part]
    sides: int
    bonus: int
    rerolls: int
    faces: Faces

    @property
    def dice(self) -> int:
        return total(self.parts)

    def beats(self, strength: int) -> float:
        return rules.win_chance(
            self.dice, self.sides, strength, self.bonus, self.rerolls, self.faces
        )

    def reaches(self, successes: int) -> float:
        return rules.chance_of(
            successes, self.dice, self.sides, self.bonus, self.rerolls, self.faces
        )


def _gear(table: RunState, kind: Kind, crew: Sequence[Runner], *rolled_for: str) -> list[Edge]:
    """Whoever doesn't roll can't lend their gear."""
    rolling = {None, *(each.id for each in crew)}
    return [edge for edge in table.awake(kind, *rolled_for) if edge.seat_id in rolling]


def _pool(
    table: RunState,
    crew: Sequence[Runner],
    skills: tuple[str, ...],
    rolled_for: tuple[str, ...],
    halve: bool,
) -> Pool:
    """The first of the crew rolls, and the rest help."""

    def amounts(kind: Kind) -> list[int]:
        return [edge.amount for edge in _gear(table, kind, crew, *rolled_for)]

    parts = []
    for runner in crew:
        gear = [
            edge
            for edge in table.awake(Kind.SKILL, *rolled_for)
            if (edge.seat_id or crew[0].id) == runner.id and edge.what in skills
        ]
        skill = max(0, runner.total(*skills) + sum(edge.amount for edge in gear))
        label = f"{runner.name}: {' + '.join(map(str.title, skills))} {skill}"
        label += f" with {', '.join(edge.source for edge in gear)}" if gear else ""
        if runner != crew[0] and halve:
            label += ", a quarter (Wounded)" if runner.hurt else ", halved"
            skill = rules.helper_dice(skill, runner.hurt > 0)
        parts.append(Part(label, skill))
    parts += [Part(edge.source, edge.amount) for edge in _gear(table, Kind.DICE, crew, *rolled_for)]
    sides = max(amounts(Kind.SIDES), default=rules.sides(crew[0].hurt))
    faces = Faces(max(1, SUCCESS - sum(amounts(Kind.FACES))), tuple(amounts(Kind.FACE)))
    return Pool(parts, sides, sum(amounts(Kind.SUCCESSES)), sum(amounts(Kind.REROLL)), faces)


def _led_by(table: RunState, seat_id: str) -> list[Runner]:
    return sorted(table.runners, key=lambda each: each.id != seat_id)


def lone_rollers(table: RunState) -> list[Runner]:
    """Those who could be the one that this card calls on to roll alone, if it does."""
    if not (table.challenge and (who := table.challenge.who)):
        return []
    if already := [each for each in table.runners if each.id == table.encounter.roller]:
        return already
    runners = [*map(table.with_gear, table.runners)] if "equipment" in who.by else table.runners
    return picked_out(who, runners, table.run.leader_id)


def rollers(table: RunState) -> Sequence[Runner | None]:
    """None is the whole group."""
    whole_group: list[Runner | None] = [None]
    return lone_rollers(table) or whole_group


def _challengers(table: RunState, alone: Runner | None = None) -> list[Runner]:
    return [alone] if alone else lone_rollers(table)[:1] or _led_by(table, table.run.leader_id)


def challenge_pool(table: RunState, skill: str, alone: Runner | None = None) -> Pool:
    return _pool(
        table, _challengers(table, alone), (skill,), (skill, table.installation.kind), halve=True
    )


def spender(table: RunState) -> str:
    """The seat whose access is being spent: the leader's, unless each runner has their own."""
    present = [each.id for each in _led_by(table, table.run.leader_id)]
    if not table.scene.setting(settings.OWN_ACCESS):
        return table.run.leader_id
    done = [each.removeprefix(ACCESS) for each in table.run.spent if each.startswith(ACCESS)]
    due = (
        done[-1:] if table.run.step == Step.TECHNOLOGY else [it for it in present if it not in done]
    )
    return next((each for each in due if each in present), table.run.leader_id)


def access_pool(table: RunState, attempt: str) -> Pool:
    halve = attempt == "copy" or bool(table.scene.setting(settings.HELPERS_HALVED))
    return _pool(table, _led_by(table, spender(table)), ("brawn", "hack"), (attempt,), halve)


def _on_this_card(table: RunState, edge: Edge) -> bool:
    return name_key(edge.what) in ("", name_key(table.card.name))


def strength(
    table: RunState, skill: str, printed: Amount, as_runners_know: bool = False
) -> list[Part]:
    now, card = table.quantities(as_runners_know), table.installation
    standing = table.standing.parts(Kind.STRENGTH, card.kind, table.directed)
    if as_runners_know:
        standing = [Part("The owner’s upgrades", sum(part.amount for part in standing))]
    edges = table.awake(Kind.STRENGTH, skill, card.kind)
    extras = [
        *(Part(f"For {named(q)}", now[q] * times) for q, times in printed.terms),
        Part(f"{count(now['passed'], 'Active card')} passed", rules.depth_strength(now["passed"])),
        Part(count(now["alerts"], "Alert"), rules.alert_strength(now["alerts"])),
        Part(count(card.boosts, "Boost"), card.boosts),
        *standing,
        *(Part(edge.source, edge.amount) for edge in edges if _on_this_card(table, edge)),
    ]
    return [Part("Printed", printed.base), *(part for part in extras if part.amount)]


def is_hidden(table: RunState) -> bool:
    """The runners must roll before they learn more of this card than its skill."""
    here = table.encounter
    return bool(table.locked(Lock.HIDDEN_NEXT)) and not (here.skill or here.stage)


def beater(table: RunState) -> Edge | None:
    """Gear that beats this card without a roll: for choice, one that isn't used up."""
    able = (
        edge
        for edge in table.awake(Kind.BEAT, table.installation.kind)
        if _on_this_card(table, edge)
    )
    return min(able, key=lambda edge: edge.once, default=None)


def used_by_roll(table: RunState, skills: tuple[str, ...], *rolled_for: str) -> list[Edge]:
    """The one-roll edges that counted in a roll of these skills."""
    crew = table.runners if table.run.won else _challengers(table)
    return [
        edge
        for kind in FOR_A_ROLL
        for edge in _gear(
            table, kind, table.runners if kind is Kind.STRENGTH else crew, *rolled_for
        )
        if edge.once
        and (kind is not Kind.SKILL or edge.what in skills)
        and (kind is not Kind.STRENGTH or not table.run.won)
    ]
