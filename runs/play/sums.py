"""Dice pools and strengths, each with its working."""

from dataclasses import dataclass
from typing import NamedTuple

from megagame.core.kit.sheets import name_key
from megagame.core.kit.words import count
from megagame.running_hot_base.wording.effects import Amount, named
from megagame.running_hot_base.wording.equipment import Kind
from runs import rules, settings
from runs.models import Edge
from runs.play.table import RunState

# Far beyond real play. It keeps a mistyped card or number from stalling the server.
MOST_DICE = 100
ROLL_KINDS = (Kind.SKILL, Kind.DICE, Kind.SUCCESSES, Kind.REROLL, Kind.STRENGTH)


class Part(NamedTuple):
    label: str
    amount: int


def total(parts: list[Part]) -> int:
    return max(0, min(MOST_DICE, sum(part.amount for part in parts)))


@dataclass(frozen=True)
class Pool:
    parts: list[Part]
    sides: int
    bonus: int
    rerolls: int

    @property
    def dice(self) -> int:
        return total(self.parts)

    def beats(self, strength: int) -> float:
        return rules.win_chance(self.dice, self.sides, strength, self.bonus, self.rerolls)

    def reaches(self, successes: int) -> float:
        return rules.chance_of(successes, self.dice, self.sides, self.bonus, self.rerolls)


def _pool(
    table: RunState, skills: tuple[str, ...], rolled_for: tuple[str, ...], halve: bool
) -> Pool:
    parts, leader = [], table.leader
    for runner in sorted(table.runners, key=lambda each: each != leader):
        gear = [
            edge
            for edge in table.awake(Kind.SKILL, *rolled_for)
            if edge.seat_id == runner.id and edge.what in skills
        ]
        skill = max(0, runner.total(*skills) + sum(edge.amount for edge in gear))
        label = f"{runner.name}: {' + '.join(map(str.title, skills))} {skill}"
        label += f" with {', '.join(edge.source for edge in gear)}" if gear else ""
        if runner != leader and halve:
            label += ", a quarter (Wounded)" if runner.wounds else ", halved"
            skill = rules.helper_dice(skill, runner.wounds > 0)
        parts.append(Part(label, skill))
    parts += [Part(edge.source, edge.amount) for edge in table.awake(Kind.DICE, *rolled_for)]
    bonus, rerolls = (
        sum(edge.amount for edge in table.awake(kind, *rolled_for))
        for kind in (Kind.SUCCESSES, Kind.REROLL)
    )
    return Pool(parts, rules.sides(leader.wounds), bonus, rerolls)


def challenge_pool(table: RunState, skill: str) -> Pool:
    return _pool(table, (skill,), (skill, table.installation.kind), halve=True)


def access_pool(table: RunState, attempt: str) -> Pool:
    halve = attempt == "copy" or bool(table.scene.setting(settings.HELPERS_HALVED))
    return _pool(table, ("brawn", "hack"), (attempt,), halve)


def strength(
    table: RunState, skill: str, printed: Amount, as_runners_know: bool = False
) -> list[Part]:
    now = table.quantities(as_runners_know)
    boosts = table.installation.boosts
    extras = [
        *(Part(f"For {named(q)}", now[q] * times) for q, times in printed.terms),
        Part(f"{count(now['passed'], 'Active card')} passed", rules.depth_strength(now["passed"])),
        Part(count(now["alerts"], "Alert"), rules.alert_strength(now["alerts"])),
        Part(count(boosts, "Boost"), boosts),
        *(
            Part(e.source, e.amount)
            for e in table.awake(Kind.STRENGTH, skill, table.installation.kind)
        ),
    ]
    return [Part("Printed", printed.base), *(part for part in extras if part.amount)]


def beater(table: RunState) -> Edge | None:
    """Gear that beats this card without a roll: for choice, one that isn't used up."""
    title = name_key(table.card.name)
    able = (edge for edge in table.awake(Kind.BEAT) if name_key(edge.what) in ("", title))
    return min(able, key=lambda edge: edge.once, default=None)


def used_by_roll(table: RunState, skills: tuple[str, ...], *rolled_for: str) -> list[Edge]:
    """The one-roll edges that counted in a roll of these skills."""
    return [
        edge
        for kind in ROLL_KINDS
        for edge in table.awake(kind, *rolled_for)
        if edge.once
        and (kind is not Kind.SKILL or edge.what in skills)
        and (kind is not Kind.STRENGTH or not table.run.won)
    ]
