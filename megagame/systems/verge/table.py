"""Who is at the table, their tokens, and the story that they tell."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.db.models import QuerySet

from megagame.core.kit import ledger
from megagame.core.kit.audiences import CONTROL, EVERYONE, Secrecy
from megagame.core.kit.command import Command, command, unfinished
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Text, public
from megagame.core.kit.models import Holder, Seat
from megagame.core.kit.notices import notify
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Phase, Tracker
from megagame.systems.verge.models import Ask, Beat, Element, Spotlight

PLAYER = "player"
ROLES = {CONTROL: "Game master", PLAYER: "Player"}
MOST_SAID = 200
TOKENS = Tracker(
    "tokens", "Tokens", Secrecy.PUBLIC, currency=True, reasons=("The fiction",), one="Token"
)
DRAWING, PLAY = Phase("drawing", "Drawing"), Phase("play", "In play")
SCENE, CONFLICT, STORY = "table/panel-scene", "table/conflict", "story"


@public
def seats(scene: Scene) -> QuerySet[Seat]:
    return Seat.objects.filter(game=scene.game).select_related("purse")


def game_master(scene: Scene) -> Seat:
    return seats(scene).get(role=CONTROL)


def purse(seat: Seat) -> Holder:
    assert seat.purse
    return seat.purse


def pay(act: Act, payer: Seat, tokens: int, why: str, to: Seat | None = None) -> None:
    if not act.waives_cost:
        ledger.transfer(
            act, TOKENS, tokens, purse(payer), purse(to) if to else ledger.bank(act), why
        )


def check_afford(act: Act, seat: Seat, tokens: int) -> None:
    if not act.waives_cost and tokens > (have := ledger.value(purse(seat), TOKENS)):
        raise Refused(f"That costs {tokens}; {seat} has {have} left.")


def tell(act: Act, to: Seat | Iterable[Seat], text: str, link: str = STORY) -> str:
    """Put a line of the story in the inboxes of those that it happens to, and hand it back."""
    notify(act, to, text, link)
    return text


def page_of(element: Element) -> str:
    return f"lookup/element/?element={element.pk}"


def players_behind(*elements: Element) -> list[Seat]:
    """The GM controls nearly everything, and would never hear the end of it."""
    return [each.owner for each in elements if not each.owner.is_control]


def parties_to(act: Act, ask: Ask) -> QuerySet[Seat]:
    return seats(act).filter(pk__in=[ask.asker_id, *ask.waiting])


def drop_asks(act: Act, why: str) -> None:
    for ask in Ask.objects.filter(game=act.game):
        tell(act, parties_to(act, ask), f"{ask.asker}’s {ask} has lapsed: {why}.")
        ask.delete()


def spotlight(scene: Scene) -> Spotlight | None:
    now = Spotlight.objects.filter(game=scene.game, turn=scene.clock.turn)
    return now.select_related("focus").first()


def not_begun(act: Act) -> None:
    if spotlight(act):
        raise Refused("Play has begun.")


def in_play(act: Act) -> None:
    unfinished(act)
    if act.clock.phase != PLAY.name:
        raise Refused("Play hasn't begun. Until it does, draw the network freely.")


def in_the_spotlight(act: Act) -> None:
    in_play(act)
    now = spotlight(act)
    assert now
    if now.focus != act.seat and not act.any_time:
        raise Refused(f"This is {now.focus}’s scene.")


def _check_room_to_narrate(act: Act) -> None:
    said = Beat.objects.filter(by=act.player, turn=_turn_of_the_story(act)).exclude(say="")
    if said.count() >= MOST_SAID:
        raise Refused(f"A player may narrate {MOST_SAID} lines in a scene. Ask the GM to end it.")


def _turn_of_the_story(act: Act) -> int:
    return act.clock.turn if act.clock.phase == PLAY.name else 0


def move(name: str, /, **options: Any) -> Callable[[Callable[..., str]], Command]:
    """A command that takes a line of narration, `say`, and goes into the story with it."""

    def declare(perform: Callable[..., str]) -> Command:
        @wraps(perform)
        def narrated(act: Act, say: str, **fields: Any) -> str:
            if say and not act.overrules:
                _check_room_to_narrate(act)
            text = perform(act, **fields)
            turn = _turn_of_the_story(act)
            Beat.objects.create(
                game=act.game, turn=turn, order=act.entry.number, by=act.player, text=text, say=say
            )
            return f"{text} “{say}”" if say else text

        fields = {"who": EVERYONE, **options, "say": Text(500, optional=True)}
        return command(f"verge.{name}", **fields)(narrated)

    return declare
