"""The game of equations."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.db.models import QuerySet

from facilities.standing import Standing
from megagame.core.kit import dice, ledger
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Holder
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Due, Fault
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.running_hot_base.roles import RESEARCH
from megagame.running_hot_base.wording.perks import Kind
from research import decks, rules, settings
from research.models import Equation, Researcher, Table

State = Researcher.State
# After this many goes in a row have timed out, the table stops waiting for a player.
MOST_IDLE = 2


def in_play(scene: Scene) -> Table | None:
    if scene.clock.phase != "action":
        return None
    return Table.objects.filter(game=scene.game, turn=scene.clock.turn).first()


def seated(table: Table) -> QuerySet[Researcher]:
    return table.researchers.select_related("corporation__team")


def _deck(act: Act, holder: Holder, name: str) -> list[str]:
    held = cards.held(holder.pk, decks.RESEARCH_CARD)
    return decks.shuffled(act, {copy.pk: decks.face(copy) for copy in held}, name)


def deal(act: Act) -> None:
    """The research table is dealt its cards."""
    players = Holder.objects.filter(game=act.game, seats__role=RESEARCH).distinct()
    if not act.setting(settings.TABLE) or not (public := _deck(act, ledger.bank(act), "public")):
        return
    table = Table.objects.create(
        game=act.game, turn=act.clock.turn, pool=public[: rules.POOL], deck=public[rules.POOL :]
    )
    for place, holder in enumerate(
        dice.shuffled(act.game, f"research/{table.turn}/order", players)
    ):
        deck = _deck(act, holder, f"deck/{holder.order}")
        hand = max(1, rules.HAND + Standing.of(act, holder).total(Kind.HAND))
        Researcher.objects.create(
            game=act.game,
            table=table,
            corporation=holder,
            place=place,
            state=State.IN if deck else State.OUT,
            hand=deck[:hand],
            deck=deck[hand:],
        )
    next_go(act, table)


def next_go(act: Act, table: Table) -> None:
    players = list(seated(table))
    last = next(
        (i for i, each in enumerate(players) if each.corporation_id == table.current_id), -1
    )
    waiting = [each for each in players[last + 1 :] + players[: last + 1] if each.state == State.IN]
    table.change(
        current=waiting[0].corporation if waiting else None,
        goes=table.goes + 1,
        ends_at=act.now + 1000 * act.setting(settings.GO),
    )


def read(
    scene: Scene, table: Table, player: Researcher, left: Sequence[str], right: Sequence[str]
) -> list[list[rules.Face]]:
    """The two sets' faces, if they make an equation that this player may play."""
    chosen = [*left, *right]
    if len(set(chosen)) != len(chosen):
        raise Refused("A card can be used only once.")
    if not set(chosen) <= {*player.hand, *table.pool}:
        raise Refused("One of those cards has just been taken.")
    faces = decks.faces(chosen)
    sets = [[faces[pk] for pk in ids] for ids in (left, right)]
    try:
        judged(scene, sets)
    except rules.Illegal as fault:
        raise Refused(str(fault)) from None
    if set(chosen).isdisjoint(player.hand):
        raise Refused("An equation needs at least one card from your hand.")
    return sets


def _refilled(row: list[str], used: set[str], deck: list[str]) -> list[str]:
    """Draws from the deck into the gaps, so that the other cards stay where they were."""
    return [pk if pk not in used else deck.pop(0) for pk in row if pk not in used or deck]


def play(act: Act, table: Table, player: Researcher, left: list[str], right: list[str]) -> Equation:
    sets, used = read(act, table, player, left, right), {*left, *right}

    deck = list(player.deck)
    hand = _refilled(player.hand, used, deck)
    player.change(
        state=State.IN if len(hand) == len(player.hand) else State.OUT,
        spent=[*player.spent, *(pk for pk in player.hand if pk in used)],
        hand=hand,
        deck=deck,
        idle=0,
    )

    taken = [pk for pk in table.pool if pk in used]
    deck, discards = list(table.deck), [*table.discards, *taken]
    if len(taken) > len(deck):
        deck, discards = deck + decks.shuffled(act, decks.faces(discards), f"go/{table.goes}"), []
    table.change(pool=_refilled(table.pool, used, deck), deck=deck, discards=discards)

    next_go(act, table)
    when = {"turn": table.turn, "order": act.entry.number}
    return Equation.objects.create(game=act.game, corporation=player.corporation, sets=sets, **when)


def judged(scene: Scene, sets: Sequence[Sequence[rules.Face]]) -> rules.Score:
    return rules.judge(sets[0], sets[1], decks.suits(scene))


def score(act: Act, equation: Equation, suit: str, bonus: dict[str, int] | None) -> str:
    result = judged(act, equation.faces)
    try:
        points = result.points(suit, {suit: result.bonus} if bonus is None else bonus)
    except rules.Illegal as fault:
        raise Refused(str(fault)) from None
    decks.earn(act, equation.corporation, points, f"Equation: {equation}")
    equation.change(scored=True)
    return decks.in_words(points)


def deadlines(scene: Scene) -> Iterator[Due]:
    """A go at the research table times out."""
    if scene.clock.running and (table := in_play(scene)) and table.current_id:
        yield Due(table.ends_at or 0, "research.time_out")


def rearm(act: Act) -> None:
    if (table := in_play(act)) and (table.ends_at or 0) <= act.now:
        table.change(ends_at=act.now + 1000 * act.setting(settings.GO))


def faults(scene: Scene) -> Iterator[Fault]:
    if (table := in_play(scene)) is None:
        return
    piles = {ledger.bank(scene).pk: [*table.pool, *table.deck, *table.discards]}
    piles |= {each.corporation_id: [*each.hand, *each.deck, *each.spent] for each in seated(table)}
    copies = Copy.objects.filter(game=scene.game, card__kind=decks.RESEARCH_CARD)
    dealt = Counter((holder, pk) for holder, pile in piles.items() for pk in pile)
    held = Counter(copies.filter(holder__in=piles).values_list("holder", "pk"))
    if strays := [pk for _, pk in (dealt - held) + (held - dealt)]:
        yield Fault(
            "A research card would be in two places at the table, or in none.", table, *strays
        )
