"""Individual combat: the best of seven rolls."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from megagame.systems.fan_council.rules.dice import Dice

ROLLS, FATAL = 7, 10
BUILDS = {"elemental": 2, "protomech": -1, "pilot": -2}
FIREARM = "firearm"
WEAPONS = {"simple": 1, "deadly": 2, "powered": 3, FIREARM: 1}
INJURIES = (
    *("a broken nose", "cracked ribs", "a broken jaw", "a broken arm (+1 Gunnery)"),
    *("a broken leg (+1 Piloting)", "concussion (+1 Gunnery and Piloting)"),
)


@dataclass
class Fighter:
    name: str
    build: str = ""
    weapon: str = ""
    # What the players have agreed, or a GM has ruled.
    special: int = 0
    wins: int = 0
    # Hits in a row.
    streak: int = 0
    injuries: list[str] = field(default_factory=list)
    is_out: bool = False
    is_dead: bool = False


def modifier(fighter: Fighter, other: Fighter) -> int:
    unarmed = BUILDS.get(fighter.build, 0)
    if fighter.weapon == FIREARM:
        return WEAPONS[FIREARM] + fighter.special
    if other.weapon == FIREARM:
        return (0 if fighter.weapon else min(unarmed, 0)) + fighter.special
    return max(unarmed, WEAPONS.get(fighter.weapon, unarmed)) + fighter.special


def _hit(winner: Fighter, loser: Fighter, dice: Dice) -> Iterator[str]:
    winner.streak, loser.streak = winner.streak + 1, 0
    if winner.streak >= 2:
        loser.injuries.append(INJURIES[dice.roll(1) - 1])
        yield f"{loser.name} suffers {loser.injuries[-1]}."
    if winner.streak >= 3:
        loser.is_out = (roll := dice.roll(1)) in (1, 6)
        yield f"On a {roll}, {loser.name} {'is knocked out' if loser.is_out else 'stays up'}."
    if winner.streak >= 4:
        loser.is_dead = (roll := dice.roll()) >= FATAL
        loser.is_out |= loser.is_dead
        yield f"On a roll of {roll}, {loser.name} {'dies' if loser.is_dead else 'lives'}."


def fight(one: Fighter, other: Fighter, dice: Dice) -> Iterator[str]:
    """All seven rolls, unless somebody is knocked out. It marks the fighters as it goes."""
    for number in range(1, ROLLS + 1):
        rolls = [0, 0]
        while rolls[0] == rolls[1]:
            rolls = [dice.roll(1) + modifier(one, other), dice.roll(1) + modifier(other, one)]
        winner, loser = (one, other) if rolls[0] > rolls[1] else (other, one)
        winner.wins += 1
        yield f"Roll {number}: {rolls[0]} to {rolls[1]}, for {winner.name}."
        yield from _hit(winner, loser, dice)
        # A firearm fires on until it misses. Those hits hurt, but win nothing.
        while winner.weapon == FIREARM and not loser.is_out:
            if (shot := dice.roll(1) + modifier(winner, loser)) <= min(rolls):
                break
            yield f"{winner.name} fires again, and hits with {shot}."
            yield from _hit(winner, loser, dice)
        if loser.is_out:
            return


def victor(one: Fighter, other: Fighter) -> Fighter:
    return max(one, other, key=lambda it: (not it.is_out, it.wins))
