"""The research table, as a player and Control see it."""

from facilities.panels.defences import corporation
from megagame.core.kit.audiences import Per, roles
from megagame.core.kit.clock import countdown
from megagame.core.kit.errors import Refused
from megagame.core.kit.paging import PAGE
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.running_hot_base.roles import RESEARCH
from research import decks, rules, settings
from research import table as tables
from research.models import Equation, Researcher, Table

RESEARCHERS = roles(RESEARCH)


def _row(ids: list[str], faces: dict[str, rules.Face]) -> list[Data]:
    return [faces[pk]._asdict() | {"id": pk} for pk in ids]


def _sets(look: Look, sets: list[list[rules.Face]]) -> Data:
    score = tables.judged(look.scene, sets)
    return {
        "sets": [[face._asdict() for face in cards] for cards in sets],
        "bonus": score.bonus,
        "suits": [suit for suit, _ in score.takings()],
        "takings": [
            {"suit": suit, "points": n, "all": n + score.bonus} for suit, n in score.takings()
        ],
    }


@shared
def _table(look: Look) -> tuple[Table | None, list[Researcher], dict[str, rules.Face]]:
    """With the face of every card that is face up to someone."""
    look.watch(Table, Researcher)
    if (table := tables.in_play(look.scene)) is None:
        return None, [], {}
    players = list(tables.seated(table))
    return table, players, decks.faces([*table.pool, *(pk for each in players for pk in each.hand)])


@shared
def _last(look: Look) -> Data | None:
    look.watch(Table)
    played = Equation.objects.filter(game=look.game, turn=look.clock.turn)
    last = played.select_related("corporation").last()
    return {"name": last.corporation.name, "equation": str(last)} if last else None


def overview(look: Look) -> Data:
    """What everyone at the table can see."""
    table, players, faces = _table(look)
    if table is None:
        return {}
    return {
        "pool": _row(table.pool, faces),
        "countdown": countdown(look.scene, table.ends_at if table.current_id else None),
        "last": _last(look),
        "players": [
            {
                "id": each.pk,
                "name": each.corporation.name,
                "colour": each.corporation.colour,
                "state": each.state,
                "state_label": Researcher.State(each.state).label,
                "current": each.corporation_id == table.current_id,
            }
            for each in players
        ],
    }


def _mine(look: Look) -> tuple[Table, Researcher] | None:
    table, players, _ = _table(look)
    player = next(
        (each for each in players if each.corporation.team_id == look.viewer.team_id), None
    )
    return (table, player) if table and player else None


@panel("research/research_table", RESEARCHERS, Per.TEAM)
def research_table(look: Look) -> Data:
    data = overview(look)
    if (mine := _mine(look)) is None:
        typed = not look.scene.setting(settings.TABLE) and look.clock.phase != "setup"
        return {"real_cards": typed and not data, "suits": decks.suits(look.scene)}
    table, player = mine
    return data | {
        "hand": _row(player.hand, _table(look)[2]),
        "deck": len(player.deck),
        "suits": decks.suits(look.scene),
        "state": player.state,
        "my_go": table.current_id == player.corporation_id,
    }


@panel("research/equation", RESEARCHERS, Per.TEAM)
def equation(look: Look) -> Data:
    """Whether the sets `a` and `b`, each of ids parted by dots, would be legal, and their score."""
    a, b = (list(filter(None, look.query.get(name, "").split("."))) for name in "ab")
    if (mine := _mine(look)) is None or not (a or b):
        return {}
    table, player = mine
    try:
        sets = tables.read(look.scene, table, player, a, b)
    except Refused as refusal:
        return {"why_not": str(refusal)}
    return _sets(look, sets) | {"a": a, "b": b, "my_go": table.current_id == player.corporation_id}


@panel("research/scoring", RESEARCHERS, Per.TEAM)
def scoring(look: Look) -> Data:
    look.follow(Equation, (ours := corporation(look)).pk)
    waiting = Equation.objects.filter(corporation=ours, scored=False)
    return {
        "equations": [_sets(look, each.faces) | {"id": each.pk} for each in waiting[:PAGE]],
        "more": len(waiting[PAGE:]),
        "suits": decks.suits(look.scene),
    }


@panel("research/order_of_play", RESEARCHERS)
def order_of_play(look: Look) -> Data:
    return overview(look)
