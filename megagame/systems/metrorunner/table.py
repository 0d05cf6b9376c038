"""The game on the table, as one command reads it, changes it and passes the turn on."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cached_property, partial

from megagame.core.kit import dice
from megagame.core.kit.audiences import EVERYONE
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Seat
from megagame.core.kit.notices import notify
from megagame.core.kit.part import Part
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.sheets import Base
from megagame.core.kit.system import Due, Setting
from megagame.parts.turn_order import turns
from megagame.systems.metrorunner.models import Beat, Table
from megagame.systems.metrorunner.rules import counting, rogue, scoring, setup, turn
from megagame.systems.metrorunner.rules.box import Box, Illegal
from megagame.systems.metrorunner.rules.play import ENDINGS, Play
from megagame.systems.metrorunner.rules.wording import in_a_list
from megagame.systems.metrorunner.unboxing import unbox

RUNNER, CITY = "runner", "city"
HINTS = Setting("hints", "A hack offers a hint", 1)
ROGUE_STEP_MS = 1500


@dataclass(kw_only=True, eq=False)
class Components(Part):
    rows: Base

    @cached_property
    def box(self) -> Box:
        """Only once the rows have been checked."""
        return unbox(self.rows)


def row_of(scene: Scene) -> Table | None:
    return Table.objects.filter(game=scene.game).first()


def play_of(scene: Scene, row: Table, seats: Iterable[Seat] = ()) -> Play:
    shuffle, names = partial(dice.shuffled, scene.game), {it.code: it.name for it in seats}
    return Play(Components.of(scene).box, row.read(), shuffle, names)


def in_hand(scene: Scene) -> Play | None:
    row = row_of(scene)
    return play_of(scene, row) if row else None


def deal(act: Act, seats: Sequence[Seat]) -> None:
    def shuffle(purpose: str, things: Iterable[str]) -> list[str]:
        """Afresh if the start is undone, since everyone has then seen some of the last deal."""
        return dice.shuffled(act.game, f"deal {act.entry.number}/{purpose}", things)

    state = setup.set_out(Components.of(act).box, [each.code for each in seats], shuffle)
    Table.objects.create(game=act.game, **asdict(state))


@contextmanager
def playing(act: Act, colour: str = "", step: int | None = None) -> Iterator[Play]:
    """What is done to the game inside is kept, and told as this colour's."""
    if (row := row_of(act)) is None:
        raise Refused("The game hasn't started.")
    if step not in (None, row.step):
        raise Refused("The game has moved on since your page showed that. Look again.")
    play = play_of(act, row, Seat.objects.filter(game=act.game))
    try:
        yield play
    except Illegal as why:
        raise Refused(str(why)) from None
    state = play.state
    if state.ending and not row.ending:
        last = turns.call_the_end(act)
        notify(act, EVERYONE, f"{ENDINGS[state.ending]}. Round {last} is the last.", CITY)
    row.write(state, act.now + ROGUE_STEP_MS if state.rogue and state.rogue.steps else None)
    turns.note_move(act, play.revealed)
    if play.story:
        told = {"round": act.clock.turn, "order": row.step, "colour": colour, "text": said(play)}
        Beat.objects.create(game=act.game, **told)


def said(play: Play) -> str:
    return " ".join(play.story)


def pass_on(act: Act, play: Play, seat: Seat) -> str:
    """After a player's turn. In a solo game the A.I. goes next, but for in the last round."""
    play.story.append(f"{seat}’s turn ended.")
    if play.state.rogue is None or turns.order_of(act).is_last_round:
        turns.pass_on(act)
        return said(play)
    turns.hold(act)
    with playing(act) as next_:
        assert next_.state.rogue
        rogue.reveal(next_, next_.state.rogue)
    return f"{said(play)} {said(next_)}"


def finish_turn(act: Act, seat: Seat, why: str) -> str:
    with playing(act, seat.code) as play:
        play.story.append(why)
        turn.finish_plainly(play, play.state.runner(seat.code))
    return pass_on(act, play, seat)


def rogue_timer(scene: Scene) -> Iterator[Due]:
    """The A.I. takes the next step of its card."""
    if scene.clock.running:
        for at, step in Table.objects.filter(game=scene.game).values_list("rogue_at", "step"):
            yield from [] if at is None else [Due(at, "metro.rogue", {"step": step})]


def result(play: Play) -> str:
    pad = scoring.scores(play.box, play.state)
    winners = [play.name(play.state.runner(each.colour)) for each in scoring.winners(pad)]
    who, points = in_a_list(winners), pad[0].total
    if play.state.rogue:
        return f"{who} scored {points}, for the rank of {scoring.rank(points)}."
    if winners[1:]:
        return f"{who} share the victory with {points} points, level on every tie-break."
    if reason := scoring.tie_break(pad):
        return f"{who} wins a tie at {points} points, on {reason}."
    return f"{who} wins with {points} points."


def announce_the_result(act: Act) -> None:
    """Everyone is told who has won."""
    with playing(act) as play:
        play.story.append(result(play))
    notify(act, EVERYONE, said(play), CITY)
    act.news.append(said(play))


def faults(scene: Scene) -> Iterator[str]:
    if play := in_hand(scene):
        yield from counting.faults(play.box, play.state)
