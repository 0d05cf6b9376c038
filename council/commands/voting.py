from council import sittings, telling, votes
from council.commands import (
    chairs,
    check_state,
    in_session,
    is_seated,
    known,
    seated_or_control,
    some,
)
from council.models import Agenda, State
from council.terms import Stage, Terms, stage
from megagame.core.kit.command import command, deadlines_only
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Flag, Pick, Whole, Wholes
from megagame.core.kit.scene import Act


def time_to_vote(act: Act) -> None:
    if stage(act) != Stage.VOTING:
        raise Refused(f"The Council votes in {Terms.of(act).voting.label}.")


def _place(item: Agenda, resolution: int | None) -> int:
    numbers = [each["number"] for each in item.resolutions]
    if resolution not in numbers:
        raise Refused(f"Choose one of the resolutions of “{item}”.")
    return numbers.index(resolution)


def _check_chairs(act: Act, item: Agenda) -> None:
    """A vote stays with the Chair who opened it."""
    if item.closable_at is None:
        chairs(act)
    elif not act.overrules and item.chair != act.seat:
        raise Refused(f"That is for {item.chair or 'Control'}, who chairs this vote.")


def _chairing(act: Act, state: str) -> bool:
    items = sittings.agendas(act, state)
    return (items if act.overrules else items.filter(chair=act.seat)).exists()


def _may_vote(act: Act) -> bool:
    unvoted = sittings.agendas(act, State.VOTING).exclude(ballots__seat=act.seat)
    return any(each.weights.get(act.player.pk) for each in unvoted)


@command(
    "council.open",
    who=seated_or_control,
    when=[chairs, time_to_vote],
    offered=some(State.TABLED),
    item=Pick(known),
    secret=Flag(default=False),
)
def open_vote(act: Act, item: Agenda, secret: bool) -> str:
    """Open a vote. Everyone's weight is fixed now, and unsigned amendments lapse."""
    check_state(item, State.TABLED)
    if item.turn > act.clock.turn:
        raise Refused(f"“{item}” is on the agenda of turn {item.turn}.")
    item.change(secret=secret or item.secret)
    votes.open_vote(act, item)
    return f"A {'secret' if item.secret else 'public'} vote opened on “{item}”."


@command(
    "council.make_secret",
    who=seated_or_control,
    when=[chairs],
    offered=some(State.TABLED, State.VOTING),
    item=Pick(known),
)
def make_secret(act: Act, item: Agenda) -> str:
    """Keep a vote's ballots and totals between the Chair and Control."""
    _check_chairs(act, item)
    if item.ballots.exists():
        raise Refused("A ballot is already in, so this vote stays as it is.")
    check_state(item, State.TABLED, State.VOTING)
    if item.secret:
        raise Refused(f"The vote on “{item}” is already secret.")
    item.change(secret=True)
    return telling.members(act, f"The vote on “{item}” will be secret.")


@command("council.vote", who=is_seated, offered=_may_vote, item=Pick(known), resolution=Whole(1))
def vote(act: Act, item: Agenda, resolution: int) -> str:
    """Put all your weight behind one resolution. None of it is spent."""
    weight, place = votes.weight_of(act.player, item), _place(item, resolution)
    return votes.cast(act, item, [weight * (i == place) for i in range(len(item.resolutions))])


def _resolutions(act: Act, item: Agenda) -> list[str]:
    return [each["text"] for each in item.resolutions]


@command(
    "council.split",
    who=is_seated,
    offered=_may_vote,
    item=Pick(known),
    shares=Wholes(5, _resolutions, of="item"),
)
def split(act: Act, item: Agenda, shares: list[int]) -> str:
    """Give each resolution, in order, a share of your weight. All noughts is an abstention."""
    weight = votes.weight_of(act.player, item)
    if len(shares) != len(item.resolutions):
        raise Refused(f"Give a share for each of the {len(item.resolutions)} resolutions.")
    if sum(shares) > weight:
        raise Refused(f"That comes to {sum(shares)}, and you have {weight} to vote with.")
    return votes.cast(act, item, shares)


@command(
    "council.close",
    who=seated_or_control,
    offered=lambda act: _chairing(act, State.VOTING),
    item=Pick(known),
)
def close(act: Act, item: Agenda) -> str:
    """Close a vote without waiting for the rest. It closes by itself once all have voted."""
    _check_chairs(act, item)
    check_state(item, State.VOTING)
    if not act.overrules and (wait := (item.closable_at or 0) - act.now) > 0:
        raise Refused(f"The others have {-(-wait // 1000)} more seconds to vote.")
    return f"The vote on “{item}” was closed. {votes.close(act, item)}"


@command(
    "council.announce",
    who=seated_or_control,
    offered=lambda act: _chairing(act, State.COUNTED),
    item=Pick(known),
    resolution=Whole(1),
)
def announce(act: Act, item: Agenda, resolution: int) -> str:
    """Break a tie, or announce a secret vote's winner. Control may name any resolution."""
    _check_chairs(act, item)
    check_state(item, State.COUNTED)
    place = _place(item, resolution)
    if not act.overrules and place not in item.leading:
        raise Refused("The Chair chooses among the resolutions with the most votes.")
    return votes.enact(act, item, place)


@command("council.time_out", who=deadlines_only, item=Pick(votes.unannounced))
def time_out(act: Act, item: Agenda) -> str:
    """Announce a secret vote that its Chair has left for a minute. The game gives this itself."""
    return votes.announce(act, item)


@command("council.repeal", offered=some(State.PASSED), item=Pick(known))
def repeal(act: Act, item: Agenda) -> str:
    """Take a law off the books. What it has already changed stays changed."""
    check_state(item, State.PASSED)
    item.change(state=State.REPEALED)
    return telling.members_and_author(act, item, f"Control repealed “{item}”.")


@command("council.last_call", who=deadlines_only)
def last_call(act: Act) -> str:
    """Open every vote left, so that no Chair can run the clock out. The game gives this itself."""
    in_session(act).change(last_called=True)
    votes.open_all(act)
    return "The bell is near, so every remaining vote opened."
