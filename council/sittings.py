"""Who sits, who chairs, and what is on the turn's agenda."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from council import effects, rules, settings, telling
from council.models import ON_THE_AGENDA, Absence, Agenda, Councillor, Sitting, State
from council.settings import MEMBERS_DRAFT
from council.terms import Stage, Terms, stage
from megagame.core.kit import dice, ledger
from megagame.core.kit.errors import Refused
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Fault
from megagame.core.kit.words import listed
from megagame.parts import cards
from megagame.parts.cards.models import Card

AGENDA = "agenda"


def councillors(scene: Scene) -> QuerySet[Councillor]:
    return Councillor.objects.filter(game=scene.game).select_related("seat__team")


def may_draft(scene: Scene, seat_id: str | None) -> bool:
    return not scene.setting(MEMBERS_DRAFT) or councillors(scene).filter(seat=seat_id).exists()


def rotation(scene: Scene) -> list[Councillor]:
    return list(councillors(scene).exclude(rota=None).order_by("rota"))


def weights(scene: Scene) -> dict[str, int]:
    """By seat id."""
    seated = list(councillors(scene))
    numbers = ledger.values(each.seat.purse_id for each in seated)

    def weight(each: Councillor) -> int:
        own = numbers.get(each.seat.purse_id or "", {}).get(Terms.of(scene).weight.name, 0)
        return max(0, own if each.weight is None else each.weight)

    return {each.seat_id: weight(each) for each in seated}


def absences(scene: Scene) -> QuerySet[Absence]:
    return Absence.objects.filter(game=scene.game, turn=scene.clock.turn, phase=scene.clock.phase)


def sitting(scene: Scene) -> Sitting | None:
    now = Sitting.objects.filter(game=scene.game, turn=scene.clock.turn)
    return now.select_related("chair").first()


def agendas(scene: Scene, *states: str) -> QuerySet[Agenda]:
    return Agenda.objects.filter(game=scene.game, state__in=states).select_related("author")


def this_turn(scene: Scene) -> QuerySet[Agenda]:
    return agendas(scene, *ON_THE_AGENDA).filter(turn=scene.clock.turn)


def room_left(scene: Scene) -> int:
    """Places are saved for the cards that the Chair has yet to keep."""
    to_keep = min(rules.KEPT, agendas(scene, State.DEALT).count())
    return rules.MOST_ITEMS - this_turn(scene).count() - to_keep


def check_room(scene: Scene) -> None:
    if room_left(scene) <= 0:
        raise Refused(f"The Council votes on at most {rules.MOST_ITEMS} items a turn.")


def put(act: Act, agenda: Agenda, state: str) -> None:
    agenda.change(state=state, turn=act.clock.turn, order=act.entry.number)


def deck(scene: Scene) -> list[Card]:
    """The cards never dealt, shuffled, and under them the discards."""
    dealt = Agenda.objects.filter(game=scene.game).exclude(card=None)
    times: dict[str | None, int] = dict(dealt.order_by("turn").values_list("card", "turn"))
    free = cards.catalogue(scene, AGENDA).exclude(
        pk__in=dealt.exclude(state=State.DISCARDED).values("card")
    )
    return sorted(
        free, key=lambda card: (times.get(card.pk, 0), dice.roll(scene.game, card.code, 1, 2**32))
    )


def printed(scene: Scene, facts: dict[str, Any]) -> list[rules.Resolution]:
    places = range(1, rules.MOST_RESOLUTIONS + 1)
    given = [(facts[f"resolution_{n}"], facts[f"effects_{n}"]) for n in places]
    return [
        rules.Resolution(number=number, text=text, effects=effects.in_words(scene, effect))
        for number, (text, effect) in enumerate((each for each in given if each[0]), 1)
    ]


def draw(act: Act, card: Card, state: str) -> Agenda:
    return Agenda.objects.create(
        game=act.game,
        card=card,
        title=card.name,
        text=card.facts["text"],
        resolutions=printed(act, card.facts),
        state=state,
        turn=act.clock.turn,
        order=act.entry.number,
    )


def convene(act: Act) -> None:
    """The Council sits: the next Chair takes over, and is dealt agendas."""
    seats = [each.seat for each in rotation(act)]
    # A stand-in from outside the rotation doesn't move it on.
    last = Sitting.objects.filter(game=act.game, chair__in=seats).last()
    convened = Sitting.objects.create(
        game=act.game,
        turn=act.clock.turn,
        chair=rules.next_chair(seats, last.chair if last else None),
        recess_at=act.now + 60_000 * act.setting(settings.RECESS),
    )
    telling.member(act, convened.chair, f"You chair the Council in turn {convened.turn}.")
    hand = deck(act)[: rules.DEALT] if seats else []
    for card in hand:
        draw(act, card, State.DEALT if len(hand) > rules.KEPT else State.TABLED)


def keep_all_but(act: Act, discard: Agenda) -> str:
    """Returns the titles kept."""
    dealt = list(agendas(act, State.DEALT))
    for agenda in dealt:
        agenda.change(state=State.DISCARDED if agenda == discard else State.TABLED)
    kept = listed(f"“{each}”" for each in dealt if each != discard)
    telling.members(act, f"The Council will vote on {kept}.")
    return kept


def lapse_amendments(act: Act, agenda: Agenda) -> None:
    if agenda.amendments.filter(signed=None).update(signed=False):
        tell_chair(act, f"What you asked to amend in “{agenda}” lapsed, unsigned.")


def tell_chair(act: Act, text: str) -> None:
    if now := sitting(act):
        telling.member(act, now.chair, text)


def settle_agenda(act: Act) -> None:
    """A Chair who hasn't chosen in time keeps the first two."""
    if last := agendas(act, State.DEALT).last():
        keep_all_but(act, last)


def faults(scene: Scene) -> Iterator[Fault]:
    terms = Terms.of(scene)
    if room_left(scene) < 0:
        crowded = f"The Council would have more than {rules.MOST_ITEMS} items this turn."
        yield Fault(crowded, *this_turn(scene))
    if stage(scene) != Stage.AGENDA and (dealt := agendas(scene, State.DEALT)):
        late = f"The Chair would still be choosing agendas after {terms.agenda.label}."
        yield Fault(late, *dealt, scene.clock)
    if stage(scene) != Stage.VOTING and (voting := agendas(scene, State.VOTING)):
        yield Fault(f"A vote would be open outside {terms.voting.label}.", *voting, scene.clock)
