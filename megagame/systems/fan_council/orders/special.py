"""Special forces' operations. Each is made in the hex where the team ends its move."""

from decimal import Decimal

from megagame.systems.fan_council.models import Character, Faction, Unit
from megagame.systems.fan_council.orders import asks, spying
from megagame.systems.fan_council.orders.books import Books, Cost, need
from megagame.systems.fan_council.orders.kinds import Group, Plan, Stage
from megagame.systems.fan_council.play import forces, land, pacts, teams
from megagame.systems.fan_council.rules import combat, economy, elements, formations
from megagame.systems.fan_council.rules.numbers import plain

order = Group("Special operations", Stage.STRIKING)
TEAM = asks.unit("Team", lambda it: it.is_team and asks.is_ready(it) and not it.mending)
BONUS, DIE = asks.bonus(), asks.flag("If surrounded, die rather than surrender")


def _price(books: Books, name: str, team: Unit, bonus: int | None) -> Cost:
    cost = spying.price(books, name, bonus, f"{books.where(team)} {team.code}")
    cost.claims, cost.remark = (
        books.busy(team, at="special"),
        f"At {books.world.hex(books.where(team))}.",
    )
    return cost


def _enemy(books: Books, team: Unit) -> Faction | None:
    owner = books.world.owner_of(books.where(team))
    need(owner != books.faction, f"{team} will be in your own hex. Move it first.")
    return owner


class Strike:
    """An operation that is rolled for now."""

    def __init__(
        self, books: Books, team: Unit, enemy: Faction | None, bonus: int | None, die: bool
    ) -> None:
        self.books, self.world, self.team, self.enemy = books, books.world, team, enemy
        self.place = books.world.hex(team.at)
        forces.record(self.world, team, struck=team.at, bonus=bonus or 0, die=bool(die))

    def roll(self, chart: str, guard: Unit | None = None, modifier: int = 0) -> str | None:
        """Its result, or None if it fails."""
        books, world, team = self.books, self.world, self.team
        if guard and not self._gets_past(guard):
            books.tell(f"{team} was stopped by a team on guard.")
            teams.evade(world, team, self.enemy, books.dice)
            return None
        modifier -= spying.protection(world, guard)
        return teams.attempt(world, team, chart, self.enemy, books.dice, modifier)

    def _gets_past(self, guard: Unit) -> bool:
        world, tables = self.world, self.world.tables
        dealt = forces.fp(world, self.team) * tables.number("resolution", self.books.dice.roll())
        return dealt >= forces.fp(world, guard) * tables["interdiction_break_percent"]


@order(
    "Protect a VIP",
    Stage.GUARDING,
    standing=True,
    unit=TEAM,
    character=asks.character(),
    bonus=BONUS,
)
def protect_vip(books: Books, unit: Unit, character: Character, bonus: int | None) -> Plan:
    """In its hex, rolls against them have −2, and attackers must fight their way in."""
    yield _price(books, "protect_vip", unit, bonus)
    forces.record(books.world, unit, special="protect_vip", of=character.code, bonus=bonus or 0)
    if character.at != unit.at:
        books.tell(f"{character} is at {character.at}, where {unit} can't protect them.")


@order("Protect a hex’s improvements", Stage.GUARDING, standing=True, unit=TEAM, bonus=BONUS)
def protect_hex(books: Books, unit: Unit, bonus: int | None) -> Plan:
    """Saboteurs there have −2, and must fight their way in."""
    yield _price(books, "protect_hex", unit, bonus)
    forces.record(books.world, unit, special="protect_hex", bonus=bonus or 0)


def _lie_in_wait(
    books: Books, name: str, team: Unit, round: int | None, bonus: int | None, die: bool
) -> Plan:
    most = books.tables.whole("rounds_a_turn")
    need((round or 1) <= most, f"A turn has {most} rounds.")
    yield _price(books, name, team, bonus)
    forces.record(
        books.world, team, special=name, round=round or 1, bonus=bonus or 0, die=bool(die)
    )
    books.tell(f"{team} will strike if there is fighting at {team.at} this turn.")


ROUND = asks.amount("In round", blank="The first", places=0)


@order("Disrupt communications", unit=TEAM, amount=ROUND, bonus=BONUS, die=DIE)
def disrupt(books: Books, unit: Unit, amount: int | None, bonus: int | None, die: bool) -> Plan:
    """On 10 or more, from 5% to 20% of the enemy miss a round of the fighting in its hex."""
    return _lie_in_wait(books, "disrupt", unit, amount, bonus, die)


@order("Destroy supplies", unit=TEAM, amount=ROUND, bonus=BONUS, die=DIE)
def supplies(books: Books, unit: Unit, amount: int | None, bonus: int | None, die: bool) -> Plan:
    """On 12 or more, 15% of the enemy are out for the turn, and it tries again next round."""
    return _lie_in_wait(books, "supplies", unit, amount, bonus, die)


@order(
    "Sabotage",
    unit=TEAM,
    option=asks.one_of("Target", elements.IMPROVEMENTS, blank="Whatever offers, at +1"),
    bonus=BONUS,
    die=DIE,
)
def sabotage(books: Books, unit: Unit, option: str | None, bonus: int | None, die: bool) -> Plan:
    """An improvement is offline for 1d6 turns on 8, for 2d6 on 9, and destroyed on 10."""
    world, code = books.world, books.where(unit)
    there = land.found_in(world, code, *([option] if option else elements.IMPROVEMENTS))
    targets = need(
        [it for it in there if it.owner_id != books.faction.pk], f"{code} has no such target."
    )
    yield _price(books, "sabotage", unit, bonus)
    target = books.dice.pick(targets)
    strike = Strike(books, unit, world.factions.get(target.owner_id or ""), bonus, die)
    guard = spying.guards(world, strike.enemy, "protect_hex", code)
    if result := strike.roll(
        "sabotage", guard, 0 if option else books.tables.whole("any_target_bonus")
    ):
        harm = land.sabotage(world, target, result, books.dice)
        books.tell(harm)
        world.tell(strike.enemy, f"Sabotage. {harm}")


@order("Attack an enemy team", unit=TEAM, bonus=BONUS, die=DIE)
def attack_team(books: Books, unit: Unit, bonus: int | None, die: bool) -> Plan:
    """One round against a team in its hex. Whichever deals less must escape and evade."""
    yield _price(books, "attack_team", unit, bonus)
    world, tables, dice = books.world, books.tables, books.dice
    teams_here = (it for it in world.units.having("at", unit.at) if it.is_team)
    if not (
        others := [
            it for it in teams_here if not pacts.are_friends(world, it.faction_id, books.faction.pk)
        ]
    ):
        return books.tell(f"{unit} found no enemy team at {unit.at}.")
    other = dice.pick(others)
    enemy = world.factions[other.faction_id]
    forces.record(world, unit, struck=unit.at, die=bool(die))
    ours = combat.damage(forces.fp(world, unit), dice.roll() + (bonus or 0), tables)
    theirs = combat.damage(forces.fp(world, other), dice.roll(), tables)
    books.tell(f"{unit} dealt {plain(ours)} FP, and took {plain(theirs)}.")
    world.tell(
        enemy,
        f"A team attacked {other} at {unit.at}, and dealt {plain(ours)} FP for {plain(theirs)}.",
    )
    if ours > theirs:
        unit.fought = [*unit.fought, books.turn]
        teams.evade(world, other, books.faction, dice)
    elif ours < theirs:
        teams.evade(world, unit, enemy, dice)


@order("Incite a revolt", unit=TEAM, bonus=BONUS, die=DIE)
def revolt(books: Books, unit: Unit, bonus: int | None, die: bool) -> Plan:
    """On 10 or more the hex is terrorised, and from 1d6 to 8d6 FP of rebels rise on your side."""
    world, enemy = books.world, _enemy(books, unit)
    yield _price(books, "revolt", unit, bonus)
    strike = Strike(books, unit, enemy, bonus, die)
    if result := strike.roll("revolt"):
        size, place = books.dice.roll(int(Decimal(result))), strike.place
        rising = {"at": place.code, "arm": formations.GROUND, "movement": economy.STATIC}
        forces.raise_unit(world, books.faction, Decimal(size), name=f"Rebels of {place}", **rising)
        books.tell(f"{size} FP of rebels have risen at {place}, under your command.")
        land.terrorise(
            world, place.code, books.tables.whole("terror_turns"), f"{size} FP of rebels have risen"
        )


@order("Headhunting", unit=TEAM, bonus=BONUS, die=DIE)
def headhunting(books: Books, unit: Unit, bonus: int | None, die: bool) -> Plan:
    """On 8 the enemy there fights a quality lower this turn. On 12 its commander is killed too."""
    world = books.world
    yield _price(books, "headhunting", unit, bonus)
    here = (it for it in world.units.having("at", unit.at) if not it.is_team)
    if not (
        units := [
            it for it in here if not pacts.are_friends(world, it.faction_id, books.faction.pk)
        ]
    ):
        return books.tell(f"{unit} found no enemy units at {unit.at}.")
    enemy = world.factions[max(units, key=lambda it: forces.fp(world, it)).faction_id]
    strike = Strike(books, unit, enemy, bonus, die)
    if result := strike.roll("headhunting"):
        for each in units:
            each.shaken = True
        said = f"Headhunters struck {strike.place}: its units are a quality lower this turn."
        for faction in {books.faction.pk, *(it.faction_id for it in units)}:
            world.tell(world.factions[faction], said)
        if result == "commander_killed":
            asked = f"The commander of {enemy} at {strike.place} is killed. Say who that is."
            world.refer(books.faction, "Headhunting", asked, other=enemy)


@order("Terrorism", unit=TEAM, bonus=BONUS, die=DIE)
def terrorism(books: Books, unit: Unit, bonus: int | None, die: bool) -> Plan:
    """On 10 or more the hex yields nothing for three turns."""
    enemy = _enemy(books, unit)
    yield _price(books, "terrorism", unit, bonus)
    strike = Strike(books, unit, enemy, bonus, die)
    if strike.roll("terrorism"):
        books.tell(f"{strike.place} is terrorised.")
        land.terrorise(
            books.world, strike.place.code, books.tables.whole("terror_turns"), "An attack"
        )


@order(
    "Assassinate or kidnap",
    unit=TEAM,
    faction=asks.faction("A character of"),
    name=asks.line("Called"),
    option=asks.one_of("To", {"kill": "Kill", "kidnap": "Kidnap"}),
    bonus=BONUS,
    die=DIE,
)
def assassination(
    books: Books, unit: Unit, faction: Faction, name: str, option: str, bonus: int | None, die: bool
) -> Plan:
    """They must be in the team's hex. It takes 11; from 8 they are only hurt."""
    world = books.world
    yield _price(books, "assassination", unit, bonus)
    theirs = world.characters.having("faction_id", faction.pk)
    if (
        vip := spying.named((it for it in theirs if it.at == unit.at and not it.dead), name)
    ) is None:
        return books.tell(f"{unit} didn't find {name} at {unit.at}.")
    guard = spying.guards(world, faction, "protect_vip", vip.at, vip.code)
    if (result := Strike(books, unit, faction, bonus, die).roll("assassination", guard)) is None:
        return None
    if result == "taken":
        world.characters.set(vip, rides="")
        vip.dead, vip.captor_id = option == "kill", None if option == "kill" else books.faction.pk
        fate = "has been killed" if vip.dead else "has been kidnapped"
    elif turns := {"injured": 1, "badly_injured": books.dice.roll(1)}.get(result):
        vip.out_until = books.turn + turns
        fate = f"was attacked, and is out of action until turn {vip.out_until} ends"
    else:
        fate = "was attacked, and only scratched"
    for each in (books.faction, faction):
        world.tell(each, f"{vip} {fate}.")
