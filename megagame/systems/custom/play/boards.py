"""A game's holders, numbers and hands, read into memory."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress

from megagame.core.kit import ledger
from megagame.core.kit.audiences import seat_key, team_key
from megagame.core.kit.models import Balance, Clock, Game, Holder, Seat, Team
from megagame.core.kit.panel import Look, shared
from megagame.core.kit.scene import Scene
from megagame.parts.cards.models import Copy
from megagame.systems.custom.design.whole import Design, Terms
from megagame.systems.custom.formulas.board import Atlas, Board, Snag, Thing
from megagame.systems.custom.formulas.lexicon import EVERYONE, PLACE, TEAM, Face, Named, family
from megagame.systems.custom.formulas.scope import HANDS
from megagame.systems.custom.models import Place

CARD = "card"


def design_of(where: Scene | Look | Game) -> Design:
    return Terms.of(where).design


def read_atlas(scene: Scene) -> Atlas:
    game, chart = scene.game, design_of(scene).map
    teams = dict(Team.objects.filter(game=game).values_list("id", "code"))
    seats = {
        it[0]: it[1:] for it in Seat.objects.filter(game=game).values_list("purse", "id", "code")
    }
    places = {
        it[0]: it[1:]
        for it in Place.objects.filter(game=game).values_list("holder", "code", "known_to")
    }
    rows = Holder.objects.filter(game=game).exclude(kind=Holder.BANK)
    things, team_ids, sides = [], {}, dict[str | None, Thing]()
    for pk, name, sort, team_id in rows.values_list("id", "name", "kind", "team"):
        if pk in seats:
            thing = Thing(pk, Named(sort, seats[pk][1], name), key=seat_key(seats[pk][0]))
        elif pk in places:
            code, known_to = places[pk]
            is_public = code in chart.sites and EVERYONE in chart.sites[code].seen_by.words
            thing = Thing(
                pk, Named(sort, code, name), known_to=None if is_public else frozenset(known_to)
            )
        elif family(sort) == TEAM:
            thing = sides[team_id] = Thing(
                pk, Named(sort, teams[team_id], name), key=team_key(team_id)
            )
        else:
            thing = Thing(pk, Named(sort, "", name))
        things.append(thing)
        team_ids[thing] = team_id
    atlas = Atlas(things)
    for thing, team_id in team_ids.items():
        thing.side = sides.get(team_id)
        if thing.family == PLACE:
            near = (
                atlas.by_code.get((PLACE, it)) for it in chart.neighbours.get(thing.named.code, ())
            )
            thing.near = [*filter(None, near)]
    return atlas


def read_hands(scene: Scene) -> Mapping[str, list[Face]]:
    cards, hands = design_of(scene).cards, defaultdict(list)
    held = Copy.objects.filter(game=scene.game).exclude(holder__kind=Holder.BANK)
    for holder_id, code in held.values_list("holder", "card__code"):
        hands[holder_id].append(cards[code].face)
    return hands


def read(scene: Scene) -> Board:
    """One of its own, which may be changed."""
    numbers = ledger.all_values(scene)
    return Board(read_atlas(scene), numbers, scene.clock.turn, lambda: read_hands(scene))


@shared
def atlas(look: Look) -> Atlas:
    look.watch(Holder, Place)
    return read_atlas(look.scene)


@shared
def board(look: Look) -> Board:
    """It changes with any number, so few pushed panels can afford it."""
    look.watch(Balance, Copy)
    hands = read_hands(look.scene) if design_of(look).cards else {}
    return Board(atlas(look), ledger.all_values(look.scene), look.clock.turn, lambda: hands)


@shared
def derived(look: Look) -> dict[str, dict[str, int | None]]:
    """Only a change to what some formula reads works them out again."""
    found: dict[str, dict[str, int | None]] = {}
    measures = design_of(look).lexicon.measures
    read = {name for each in measures.values() for name in each.reads}
    look.follow(Balance, *(read & measures.keys()))
    look.watch(Clock, *[Copy] * (HANDS in read))
    for name, measure in measures.items():
        for thing in atlas(look).of_sorts(measure.sorts) if measure.formula else ():
            found.setdefault(thing.id, {})[name] = None
            with suppress(Snag, RecursionError):
                found[thing.id][name] = board(look.aside()).units(thing, measure)
    return found
