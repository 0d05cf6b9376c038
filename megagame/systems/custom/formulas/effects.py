"""Compiles effects, which change a board."""

from collections.abc import Callable
from dataclasses import replace

from megagame.core.kit import ledger
from megagame.core.kit.sheets import fold
from megagame.core.kit.words import whose
from megagame.systems.custom.formulas import values
from megagame.systems.custom.formulas.board import (
    Deed,
    Move,
    Snag,
    Thing,
    Working,
    in_units,
    rounded,
    within_bounds,
)
from megagame.systems.custom.formulas.functions import FUNCTIONS, Call, each_of
from megagame.systems.custom.formulas.lexicon import (
    CONTROL,
    EVERYONE,
    PLACE,
    SEAT,
    TEAM,
    WORLD,
    Measure,
    family,
    unknown,
)
from megagame.systems.custom.formulas.names import holder_of
from megagame.systems.custom.formulas.parsing import Node, Unreadable, branches, plain_name, word
from megagame.systems.custom.formulas.scope import HANDS, NUMBER, Scope, expect, expect_thing

Effect = Callable[[Working], None]

# A deed's verbs. Its `what` is the text, the place's id, the deck, or the card's code.
TELL, SHOW, DRAW, GIVE, DISCARD, OWN = "tell", "show", "draw", "give", "discard", "own"
MOST_CARDS, MOST_DEEDS = 20, 5000


def compiled(scope: Scope, node: Node) -> Effect:
    return COMPILERS[node.data](scope, node)


def _in_turn(scope: Scope, node: Node) -> Effect:
    effects = [compiled(scope, each) for each in branches(node)]

    def run(working: Working) -> None:
        for each in effects:
            each(working)

    return run if effects[1:] else effects[0]


def _branch(scope: Scope, node: Node) -> Effect:
    test, *ways = branches(node)
    holds, (so, *otherwise) = values.number(scope, test), [compiled(scope, it) for it in ways]

    def run(working: Working) -> None:
        if holds(working):
            so(working)
        elif otherwise:
            otherwise[0](working)

    return run


def _loop(scope: Scope, node: Node) -> Effect:
    kind, *test, body = branches(node)
    group = scope.lexicon.group(plain_name(kind) or scope.source(kind))
    inner = scope.inside(group, quiet=False)
    wanted = values.number(scope.inside(group), test[0]) if test else None
    effect = compiled(inner, body)

    def run(working: Working) -> None:
        # Chosen first, so that what it does to one doesn't change whom else it is for.
        for each in [*each_of(working, group, wanted)]:
            working.spend(20)
            working.its.append(each)
            effect(working)
            working.its.pop()

    return run


def _changeable(measure: Measure) -> Measure:
    if measure.tracker.formula:
        raise Unreadable(f"{measure.tracker.label} has a formula, so no effect can change it.")
    return measure


def _assignment(scope: Scope, node: Node) -> Effect:
    left, sign, right = branches(node)
    changed, how = values.compiled(replace(scope, quiet=True), left), word(sign)
    if how == "=" and fold(word(branches(left)[-1])) == "owner" and changed.holder:
        return _hand_over(scope, changed.holder, right)
    if not (changed.measure and (holder := changed.holder)):
        raise Unreadable(f"“{changed.source}” can't be changed: only a tracker or an owner can.")
    measure = _changeable(changed.measure)
    value = values.matching(scope, right, measure if how == "=" else None)
    amount, source = expect(value, NUMBER), value.source

    def run(working: Working) -> None:
        thing = holder(working)
        working.afresh()
        found, held = amount(working), working.board.units(thing, measure)
        if how == "*=":
            wanted = rounded(held * found)
        else:
            units = in_units(measure, found)
            wanted = units if how == "=" else held + units if how == "+=" else held - units
        move(
            working,
            thing,
            measure,
            within_bounds(measure, wanted) - held,
            working.shown(source, found),
        )

    return run


def move(working: Working, thing: Thing, measure: Measure, delta: int, shown: str = "") -> None:
    secrets = frozenset(working.secrets)
    working.board.move(Move(thing, measure, delta, working.reason, shown, secrets, working.veiled))


def _hand_over(scope: Scope, place: Callable[[Working], Thing], to: Node) -> Effect:
    owner = values.compiled(scope, to)
    if owner.type != frozenset():
        expect_thing(owner, TEAM)

    def run(working: Working) -> None:
        if (team := owner.run(working)) and team.family != TEAM:
            raise Snag(f"{team} isn't a team, so it can't own a place.")
        working.board.hand_to(place(working), team)

    return run


def _transfer(call: Call) -> Effect:
    """As much of it as the one has and the other can take."""
    call.takes(4, 4, "tracker, amount, from, to")
    measure = _changeable(call.scope.lexicon.measure(call.title(0)))
    amount, giver, taker = call.value(1), call.thing(2), call.thing(3)
    tracker, how_much = measure.tracker, expect(amount, NUMBER)

    def run(working: Working) -> None:
        ends = [holder_of(each(working), measure) for each in (giver, taker)]
        working.afresh()
        found = how_much(working)
        has, holds = (working.board.units(each, measure) for each in ends)
        units = min(in_units(measure, found), ledger.spendable(tracker, has), tracker.most - holds)
        for thing, sign in zip(ends, (-1, 1), strict=True):
            move(working, thing, measure, sign * max(units, 0), working.shown(amount.source, found))

    return run


def _do(working: Working, deed: Deed) -> None:
    working.board.deeds.append(deed)
    if len(working.board.deeds) > MOST_DEEDS:
        raise Snag(f"It would deal or tell more than {MOST_DEEDS:,} things at once.")


def _hearers(call: Call, place: int) -> Callable[[Working], list[str]]:
    """Everyone, Control, all of a role or kind, or one seat or team. A place's owner hears."""
    name = plain_name(call.given[place]) if place < len(call.given) else ""
    if fold(name) in (EVERYONE, CONTROL):
        return lambda working: [fold(name)]
    is_a_word = fold(name) in call.scope.words or fold(name) in call.scope.lexicon.things
    if name and not is_a_word and (group := call.scope.lexicon.group_called(name)):
        return lambda working: [each.id for each in working.members(group)]
    value = call.value(place) if place < len(call.given) else call.scope.subject()
    expect_thing(value)
    return lambda working: [thing.id] if (thing := value.run(working)) else []


def _tell(call: Call) -> Effect:
    call.takes(2, 2, 'whom, "text"')
    hearers, text = _hearers(call, 0), values.wording(call.scope, call.given[1])

    def run(working: Working) -> None:
        told = text(working)
        for each in hearers(working):
            _do(working, Deed(TELL, each, told))

    return run


def _reveal(call: Call) -> Effect:
    call.takes(1, 2, "what, to whom")
    what, hearers = call.value(0), _hearers(call, 1)
    is_a_place = not isinstance(what.type, str) and PLACE in map(family, what.type)
    if not (is_a_place or what.holder):
        raise Unreadable("REVEAL takes a place, or someone's tracker, hand or role.")
    label = what.measure.tracker.label if what.measure else what.source.rpartition(".")[2].lower()
    place, figure = expect_thing(what, PLACE) if is_a_place else None, values.in_words(what)

    def run(working: Working) -> None:
        if place:
            verb, shown = SHOW, place(working).id
        else:
            assert what.holder
            verb, shown = TELL, f"{whose(what.holder(working))} {label}: {figure(working)}."
        for each in hearers(working):
            _do(working, Deed(verb, each, shown))

    return run


def _deck(call: Call, place: int) -> str:
    decks = call.scope.lexicon.decks
    if (name := fold(call.title(place))) not in decks:
        raise unknown("deck", call.title(place), decks.values())
    return name


def _how_many(call: Call, place: int) -> Callable[[Working], int]:
    run = call.number(place, otherwise=1)
    return lambda working: max(0, min(rounded(run(working)), MOST_CARDS))


def _draw(call: Call) -> Effect:
    call.takes(1, 3, '"deck", how many, who')
    deck, many, who = _deck(call, 0), _how_many(call, 1), call.thing(2, SEAT, TEAM, WORLD)
    return lambda working: _do(working, Deed(DRAW, who(working).id, deck, many(working)))


def _give(call: Call) -> Effect:
    call.takes(1, 2, '"card", to whom')
    cards = call.scope.lexicon.cards
    if (card := cards.get(fold(call.title(0)))) is None:
        raise unknown("card", call.title(0), [each.name for each in cards.values()])
    who = call.thing(1, SEAT, TEAM, WORLD)
    return lambda working: _do(working, Deed(GIVE, who(working).id, card.code, 1))


def _discard(call: Call) -> Effect:
    call.takes(1, 3, '"card or deck", how many, who')
    call.cards(0)
    call.scope.uses.add(HANDS)
    name, many, who = fold(call.title(0)), _how_many(call, 1), call.thing(2, SEAT, TEAM)
    return lambda working: _do(working, Deed(DISCARD, who(working).id, name, many(working)))


VERBS: dict[str, Callable[[Call], Effect]] = {
    **{"TRANSFER": _transfer, "TELL": _tell, "REVEAL": _reveal},
    **{"DRAW": _draw, "GIVE": _give, "DISCARD": _discard},
}


def _call(scope: Scope, node: Node) -> Effect:
    name, *given = branches(node)
    if (typed := word(name).upper()) in FUNCTIONS:
        raise Unreadable(f"{typed} gives a value. Say what it changes, as in: Cash += {typed}(…).")
    if typed not in VERBS:
        raise unknown("effect", word(name), VERBS)
    return VERBS[typed](Call(scope, typed, given, values.compiled, scope.source(node)))


COMPILERS: dict[str, Callable[[Scope, Node], Effect]] = {
    **{"effects": _in_turn, "branch": _branch, "loop": _loop},
    **{"assignment": _assignment, "call": _call},
}
