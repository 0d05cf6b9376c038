"""When an order may be given, and how often."""

from collections.abc import Collection, Iterable

from django.db.models import QuerySet

from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Scene
from megagame.core.kit.words import count, listed
from megagame.systems.custom.design.orders import Action, CardType
from megagame.systems.custom.design.whole import Design
from megagame.systems.custom.formulas.board import Thing
from megagame.systems.custom.models import Order


def why_not_now(scene: Scene, action: Action) -> str:
    if scene.clock.turn not in action.turns:
        return f"{action.label} isn't for turn {scene.clock.turn}."
    if action.phases and scene.clock.phase not in action.phases:
        allowed = listed((scene.system.phase(each).label for each in action.phases), "or")
        return f"{action.label} is for {allowed}."
    return ""


def why_unplayable(design: Design, card: CardType, seat: Thing, roles: Collection[str]) -> str:
    if body := design.body_with(card.face.deck):
        return f"{card.face.name} is a motion. Propose it to {body.label}."
    if not card.is_playable:
        return f"{card.face.name} is for holding, not playing."
    return "" if card.action.who.has(seat, roles) else f"{card.face.name} isn't for your role."


def is_shared(seat: Seat, action: Action) -> bool:
    return bool(action.limit and action.limit.by_team and seat.team_id)


def sharers(seat: Seat, action: Action) -> QuerySet[Seat]:
    return Seat.objects.filter(
        **{"team": seat.team_id} if is_shared(seat, action) else {"pk": seat.pk}
    )


def left(action: Action, is_card: bool, given: Iterable[Order], turn: int) -> int | None:
    """`given` are all the orders of those who share its limit."""
    if (limit := action.limit) is None:
        return None
    same = (it for it in given if (it.code, bool(it.card_id)) == (action.code, is_card))
    standing = (it for it in same if it.state not in (Order.State.WITHDRAWN, Order.State.VOID))
    return max(0, limit.times - sum(limit.in_all or each.turn == turn for each in standing))


def used_up(action: Action) -> str:
    assert action.limit
    times, by_team, in_all = action.limit
    who, period = "Your team" if by_team else "You", "game" if in_all else "turn"
    return f"{who} can do that {'once' if times == 1 else count(times, 'time')} a {period}."
