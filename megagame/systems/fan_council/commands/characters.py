"""Characters: making them up, what may be done to them, and individual combat."""

from django.db.models import Q, QuerySet

from megagame.core.kit import notices
from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Choice, Flag, Pick, Text, Whole, one_of, public, scoped
from megagame.core.kit.scene import Act
from megagame.parts.messages import threads
from megagame.systems.fan_council.commands.dealing import MOST_OFFERS, new_code
from megagame.systems.fan_council.commands.giving import faction_of
from megagame.systems.fan_council.commands.orders import is_player
from megagame.systems.fan_council.models import Character, Faction, Pact
from megagame.systems.fan_council.operations.story import as_text
from megagame.systems.fan_council.play import land, pacts
from megagame.systems.fan_council.play.world import World, audience_of
from megagame.systems.fan_council.rules import duels, hexes

MOST_CHARACTERS = 500
LINK = "war/panel-duels"
FATES = {"injure": "injured", "kill": "killed", "release": "released"}
WEAPON = one_of(*duels.WEAPONS, optional=True)


@command(
    "campaign.add_character",
    who=is_player,
    name=Text(80),
    hex=Text(12),
    vip=Flag(default=False),
    build=one_of(*duels.BUILDS, optional=True),
)
def add_character(act: Act, name: str, hex: str, vip: bool, build: str | None) -> str:
    """Make up a character, in a hex that you hold or have a unit in."""
    world = World(act, known_to=(faction := faction_of(act)).pk)
    code, ours = hexes.code_of(hex) or "", Character.objects.filter(faction=faction)
    if world.owners.get(code) != faction.pk and not world.units.having("at", code):
        raise Refused("A character starts in a hex that you hold, or have a unit in.")
    if name.casefold() in (it.name.casefold() for it in ours):
        raise Refused(f"You have a character called {name}.")
    if len(ours) >= MOST_CHARACTERS:
        raise Refused(f"A faction has {MOST_CHARACTERS} characters at most.")
    made = {"name": " ".join(name.split()), "at": code, "vip": vip, "build": build or ""}
    taken = {it.code for it in ours}
    code = next(it for n in range(1, 999) if (it := f"{faction.team.code[:30]}-C{n}") not in taken)
    Character.objects.create(game=act.game, code=code, faction=faction, **made)
    return f"{faction} has a new character, {name}."


def _strangers(act: Act) -> dict[str, Character]:
    if act.overrules:
        return {}
    world = World(act)
    return {it.pk: it for it in pacts.in_the_power_of(world, faction_of(act))}


@scoped
def _own(act: Act) -> QuerySet[Character]:
    return Character.objects.filter(faction__team=act.viewer.team_id, dead=False).order_by("code")


@command(
    "campaign.fate",
    who=is_player,
    character=Choice(lambda act: {it.pk: it for it in _own(act)} | _strangers(act)),
    fate=one_of(*FATES),
    text=Text(200, optional=True),
)
def fate(act: Act, character: Character, fate: str, text: str) -> str:
    """Injure or kill your own character, or a helpless one in your power; or free a prisoner."""
    faction, turn = faction_of(act), act.clock.turn
    is_prisoner = character.captor_id == faction.pk
    if fate == "release" and not is_prisoner:
        raise Refused(f"{character} isn't your prisoner.")
    if not (character.faction == faction or is_prisoner or character.out_until >= turn):
        raise Refused(f"{character} isn't helpless. Challenge them instead.")
    if fate == "release":
        character.change(captor=None)
    elif fate == "kill":
        character.change(dead=True, captor=None, rides="")
    else:
        character.change(injuries=[*character.injuries[-9:], [text or "injured", turn]])
    said = f"{character} has been {FATES[fate]}. {text}".strip()
    notices.notify(act, audience_of(character.faction), said, "faction")
    return f"{faction}: {said}"


def _check_fit(act: Act, character: Character) -> None:
    if character.dead or character.out_until >= act.clock.turn:
        raise Refused(f"{character} is in no state to fight.")


@command(
    "campaign.challenge",
    who=is_player,
    character=Pick(_own),
    opponent=Choice(_strangers, optional=True),
    faction=Pick(public(lambda act: Faction.objects.order_by("team__order")), optional=True),
    weapon=WEAPON,
    special=Whole(-3, 3, default=0),
)
def challenge(
    act: Act,
    character: Character,
    opponent: Character | None,
    faction: Faction | None,
    weapon: str | None,
    special: int,
) -> str:
    """Begin individual combat with a character in your power, or challenge a faction's champion.

    A `special` modifier for your character needs their agreement, so it goes only with a challenge.
    """
    own, other = faction_of(act), opponent.faction if opponent else faction
    _check_fit(act, character)
    if other in (None, own) or character.captor_id:
        raise Refused("Choose a character who is free, and an opponent or another faction.")
    assert other
    if opponent and (special or (opponent.at != character.at and not opponent.captor_id)):
        raise Refused(f"That takes a character at {opponent.at}, and no special modifier.")
    waiting = Pact.objects.filter(maker=own, kind=pacts.DUEL, state=Pact.State.OFFERED)
    if len(waiting) >= MOST_OFFERS or any(
        it.terms["character"] == character.code for it in waiting
    ):
        raise Refused(f"{character} is still waiting for an answer.")
    terms = {
        "character": character.code,
        "opponent": opponent and opponent.code,
        "weapon": weapon or "",
        "special": special,
        "hex": character.at,
    }
    armed = "with a firearm" if weapon == duels.FIREARM else f"with a {weapon} weapon"
    how = (armed if weapon else "unarmed") + f", at {special:+}" * bool(special)
    does = f"attacks {opponent}" if opponent else f"challenges {other}"
    text = f"{character} of {own}, {how}, {does} at {character.at}"
    fields = {"kind": pacts.DUEL, "maker": own, "other": other, "terms": terms, "text": text}
    Pact.objects.create(game=act.game, code=new_code(act, own), **fields)
    notices.notify(act, audience_of(other), f"{text}.", LINK)
    return f"{text}."


@scoped
def _challenges(act: Act) -> QuerySet[Pact]:
    ours = Q(maker__team=act.viewer.team_id) | Q(other__team=act.viewer.team_id)
    return Pact.objects.filter(ours, kind=pacts.DUEL, state=Pact.State.OFFERED).order_by("code")


@command(
    "campaign.duel",
    who=is_player,
    challenge=Pick(_challenges),
    character=Pick(_own, optional=True),
    weapon=WEAPON,
    avoid=Flag(default=False),
)
def duel(
    act: Act, challenge: Pact, character: Character | None, weapon: str | None, avoid: bool
) -> str:
    """Answer a challenge. `avoid` declines or withdraws it; a cornered VIP rolls for that."""
    world, terms = World(act, rolling=f"duel {challenge.code}"), challenge.terms
    cornered, is_ours = terms["opponent"], challenge.maker == faction_of(act)
    one, other = (
        world.characters.get(it or "")
        for it in (terms["character"], cornered or (character and character.code))
    )
    challenge.change(state=Pact.State.OVER)
    if (
        (avoid and (is_ours or not cornered))
        or one is None
        or one.dead
        or (cornered and (other is None or other.dead))
    ):
        notices.notify(
            act,
            audience_of(challenge.maker, challenge.other),
            said := f"There is no fight: {challenge}.",
        )
        return said
    if is_ours or other is None or (not cornered and other.at != one.at):
        raise Refused(f"The other faction answers, with a character at {one.at}.")
    if avoid and not (other.vip and not other.captor_id):
        raise Refused("Only a VIP who is free can try to avoid it.")
    fighters = (
        duels.Fighter(one.name, one.build, terms["weapon"], terms["special"]),
        duels.Fighter(other.name, other.build, weapon or ""),
    )
    lines = [f"{challenge}.", *_fight(world, (one, other), fighters, bool(cornered), avoid)]
    thread = threads.start(
        act,
        f"[RP] Turn {world.turn}, {one} vs {other} - {one.at}",
        to=audience_of(challenge.maker, challenge.other),
    )
    threads.say(act, thread, "\n".join(map(as_text, lines)), "The rules")
    fates = [f"{it} is dead." for it in (one, other) if it.dead]
    result = " ".join([f"{one} against {other}: {lines[-1]}", *fates])
    challenge.change(terms=terms | {"thread": thread.pk, "result": result, "turn": world.turn})
    world.write(act)
    return result


def _slips_away(world: World) -> bool:
    dice, rolls = world.dice("duel"), (0, 0)
    while rolls[0] == rolls[1]:
        rolls = dice.roll(), dice.roll()
    return rolls[0] > rolls[1]


def _fight(
    world: World,
    people: tuple[Character, Character],
    fighters: tuple[duels.Fighter, duels.Fighter],
    is_cornered: bool,
    avoids: bool,
) -> list[str]:
    captor, quarry = people
    if avoids and _slips_away(world):
        return [f"{quarry} wins the initiative, and avoids the fight."]
    lines = [*duels.fight(*fighters, world.dice("duel"))]
    for person, fighter in zip(people, fighters, strict=True):
        person.injuries = [*person.injuries, *([it, world.turn] for it in fighter.injuries)][-10:]
        person.dead = fighter.is_dead
    lines.append(f"{duels.victor(*fighters).name} wins.")
    if is_cornered and fighters[1].is_out and not quarry.dead:
        quarry.captor_id = captor.faction_id
        world.characters.set(quarry, rides="")
        lines.append(f"{quarry} is taken prisoner.")
    elif (
        is_cornered and quarry.vip and not (quarry.dead or quarry.captor_id) and _slips_away(world)
    ):
        quarry.at = (
            land.nearest_friendly(world, world.factions[quarry.faction_id], quarry.at) or quarry.at
        )
        world.characters.set(quarry, rides="")
        lines.append(f"{quarry} wins the initiative, and escapes.")
    return lines
