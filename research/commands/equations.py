from collections.abc import Callable

from django.db.models import QuerySet

from facilities import staff
from megagame.core.kit import notices
from megagame.core.kit.audiences import roles
from megagame.core.kit.command import clock_running, command, deadlines_only
from megagame.core.kit.errors import Malformed, Refused
from megagame.core.kit.fields import Flag, Ids, Pick, Texts, Wholes, scoped
from megagame.core.kit.paging import Current
from megagame.core.kit.scene import Act
from megagame.parts.roster.purses import purse_of
from megagame.running_hot_base.lingo import MOST
from megagame.running_hot_base.roles import RESEARCH
from research import decks, rules, settings
from research import table as tables
from research.commands import a_suit, is_researcher
from research.models import Equation, Researcher, Table
from research.table import State


def the_table(act: Act) -> Table:
    if (table := tables.in_play(act)) is None:
        playing = act.clock.phase == "action"
        raise Refused(
            "There is no table this turn." if playing else "Equations are played in Action."
        )
    return table


def at_table(act: Act) -> Researcher:
    if not (mine := tables.seated(the_table(act)).filter(corporation=act.player.purse_id).first()):
        raise Refused("You have no place at the table this turn.")
    return mine


def players(act: Act) -> QuerySet[Researcher]:
    return Researcher.objects.filter(table__turn=act.clock.turn).select_related("corporation")


def table_is_open(act: Act) -> None:
    the_table(act)


def my_go(act: Act) -> None:
    player = at_table(act)
    if player.table.current_id != player.corporation_id:
        current = player.table.current
        raise Refused(f"It is {current}’s go." if current else "Play has stopped.")


def _is(state: str) -> Callable[[Act], None]:
    def gate(act: Act) -> None:
        if (now := at_table(act).state) != state:
            raise Refused(f"You are {State(now).label.lower()}.")

    return gate


SET = rules.HAND + rules.POOL


def _in_reach(act: Act) -> dict[str, str]:
    player = at_table(act)
    faces = decks.faces([*player.hand, *player.table.pool])
    rows = {"hand": player.hand, "pool": player.table.pool}
    return {pk: f"{faces[pk]} ({where})" for where, row in rows.items() for pk in row}


@command(
    "research.play",
    who=is_researcher,
    when=[clock_running, my_go],
    a=Ids(SET, _in_reach, label="First set"),
    b=Ids(SET, _in_reach, label="Second set"),
)
def play(act: Act, a: list[str], b: list[str]) -> str:
    """Play an equation. Each set is a list of cards. With one suit to take, it is scored."""
    player = at_table(act)
    equation = tables.play(act, player.table, player, a, b)
    match tables.judged(act, equation.faces).takings():
        case [(suit, _)]:
            return f"{player} played {equation}, for {tables.score(act, equation, suit, None)}."
    return f"{player} played {equation}."


@scoped
def own_equations(act: Act) -> QuerySet[Equation]:
    played = Equation.objects.filter(game=act.game)
    return played if act.overrules else played.filter(corporation=act.player.purse_id)


@command(
    "research.score",
    who=roles(RESEARCH),
    offered=lambda act: own_equations(act).filter(scored=False).exists(),
    equation=Current(own_equations, scored=False),
    suit=a_suit(),
    bonus=Wholes(MOST, lambda act: map(str.title, decks.suits(act)), optional=True),
)
def score(act: Act, equation: Equation, suit: str, bonus: list[int]) -> str:
    """Take one set's total, at any time. `bonus` has a share for each suit; else it follows."""
    if equation.scored:
        raise Refused("That equation has been scored.")
    if len(bonus) > len(decks.suits(act)):
        raise Malformed("Bonus: give one share for each suit.")
    shares = dict(zip(decks.suits(act), bonus, strict=False)) if bonus else None
    scored = tables.score(act, equation, suit, shares)
    if act.overrules:
        text = f"Control scored {equation} for you: {scored}."
        notices.notify(act, staff.of(equation.corporation, RESEARCH), text)
    return f"{equation.corporation} scored {scored}."


@command("research.pass", who=is_researcher, when=[clock_running, my_go])
def pass_go(act: Act) -> str:
    """Let the next player go."""
    player = at_table(act)
    player.change(idle=0)
    tables.next_go(act, player.table)
    return f"{player} passed."


def _stand(act: Act, player: Researcher, away: bool) -> None:
    player.change(state=State.AWAY if away else State.IN, idle=0)
    if player.table.current == (player.corporation if away else None):
        tables.next_go(act, player.table)


@command("research.leave", who=is_researcher, when=[_is(State.IN)])
def leave(act: Act) -> str:
    """Step away from the table. You keep your hand, and can come back."""
    _stand(act, player := at_table(act), away=True)
    return f"{player} left the research table."


@command("research.return", who=is_researcher, when=[_is(State.AWAY)])
def come_back(act: Act) -> str:
    """Take your place at the table again."""
    _stand(act, player := at_table(act), away=False)
    return f"{player} came back to the research table."


def _tell_go_lost(act: Act, player: Researcher, text: str) -> None:
    if player.state == State.AWAY:
        text += " The table won’t wait for you until you come back to it."
    notices.notify(act, staff.of(player.corporation, RESEARCH), text, "now/research-table")


@command("research.skip", when=[table_is_open], player=Pick(players), away=Flag(default=False))
def skip(act: Act, player: Researcher, away: bool) -> str:
    """End the named player's go. With `away`, the table stops waiting for them."""
    if player.table.current != player.corporation:
        raise Refused(f"It is no longer {player}’s go.")
    player.change(state=State.AWAY if away else State.IN)
    tables.next_go(act, player.table)
    _tell_go_lost(act, player, "Control skipped your go.")
    return f"Skipped {player}’s go."


@command("research.time_out", who=deadlines_only, when=[table_is_open])
def time_out(act: Act) -> str:
    """A go's time is up. The game gives this by itself."""
    table = the_table(act)
    (player,) = tables.seated(table).filter(corporation=table.current_id)
    away = player.idle + 1 >= tables.MOST_IDLE
    player.change(idle=player.idle + 1, state=State.AWAY if away else State.IN)
    tables.next_go(act, table)
    _tell_go_lost(act, player, "Your go ran out of time.")
    return f"{player}’s go ran out{', and they are marked away' if away else ''}."


@command("research.reorder", when=[table_is_open], order=Texts(30))
def reorder(act: Act, order: list[str]) -> str:
    """Change the order of play, listing every player's id. The present go carries on."""
    seated = {each.pk: each for each in tables.seated(the_table(act))}
    if sorted(order) != sorted(seated):
        raise Refused("List every player at the table, once each.")
    for place, pk in enumerate(order):
        seated[pk].change(place=place)
    return f"The research table now plays: {', '.join(str(seated[pk]) for pk in order)}."


def real_cards(act: Act) -> None:
    if act.clock.phase == "setup" or tables.in_play(act) or act.setting(settings.TABLE):
        raise Refused("Points are typed in only where the table uses real cards, from Action on.")


@command("research.enter_points", who=is_researcher, when=[real_cards])
def enter_points(act: Act, **scored: int) -> str:
    """Add the points scored with real cards. Control sees each entry in the log."""
    if not any(scored.values()):
        raise Refused("Enter at least one point.")
    decks.earn(act, purse_of(act.player), scored, "Scored with real cards")
    return f"{act.player} entered {decks.in_words(scored)}."
