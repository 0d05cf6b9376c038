"""The research table, as a player and Control see it."""

from megagame.core.audiences import Per, roles
from megagame.core.errors import Refused
from megagame.core.panel import Data, Look, panel
from megagame.core.panels.clock import countdown
from megagame.world.roles import RESEARCH
from research import decks, rules, settings
from research import table as tables
from research.models import Equation, Researcher, Table

RESEARCHERS = roles(RESEARCH)


def _row(ids: list[str], faces: dict[str, rules.Face]) -> list[Data]:
    return [faces[pk]._asdict() | {"id": pk} for pk in ids]


def _sets(sets: list[list[rules.Face]]) -> Data:
    score = rules.judge(*sets)
    return {
        "sets": [[face._asdict() for face in cards] for cards in sets],
        "bonus": score.bonus,
        "suits": [suit for suit, _ in score.takings()],
        "takings": [
            {"suit": suit, "points": n, "all": n + score.bonus} for suit, n in score.takings()
        ],
    }


def overview(look: Look) -> Data:
    """What everyone at the table can see."""
    look.watch(Table, Researcher)
    if (table := tables.in_play(look.scene)) is None:
        return {}
    last = (
        Equation.objects.filter(game=look.game, turn=table.turn)
        .select_related("corporation")
        .last()
    )
    return {
        "pool": _row(table.pool, decks.faces(table.pool)),
        "countdown": countdown(look.scene, table.ends_at if table.current_id else None),
        "last": last and {"name": last.corporation.name, "equation": str(last)},
        "players": [
            {
                "id": each.pk,
                "name": each.corporation.name,
                "colour": each.corporation.colour,
                "state": each.state,
                "state_label": Researcher.State(each.state).label,
                "current": each.corporation_id == table.current_id,
            }
            for each in tables.seated(table)
        ],
    }


def _mine(look: Look) -> tuple[Table, Researcher] | None:
    table = tables.in_play(look.scene)
    player = table and tables.seated(table).filter(corporation__team=look.viewer.team_id).first()
    return (table, player) if table and player else None


@panel("research/research_table", RESEARCHERS, Per.TEAM)
def research_table(look: Look) -> Data:
    data = overview(look)
    if (mine := _mine(look)) is None:
        typed = not look.scene.setting(settings.TABLE) and look.clock.phase != "setup"
        return {"real_cards": typed and not data, "suits": rules.SUITS}
    table, player = mine
    return data | {
        "hand": _row(player.hand, decks.faces(player.hand)),
        "deck": len(player.deck),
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
        sets = tables.read(table, player, a, b)
    except Refused as refusal:
        return {"why_not": str(refusal)}
    return _sets(sets) | {"a": a, "b": b, "my_go": table.current_id == player.corporation_id}


@panel("research/scoring", RESEARCHERS, Per.TEAM)
def scoring(look: Look) -> Data:
    look.watch(Equation)
    waiting = Equation.objects.filter(corporation__team=look.viewer.team_id, scored=False)
    return {
        "equations": [_sets(each.faces) | {"id": each.pk} for each in waiting],
        "suits": rules.SUITS,
    }


@panel("research/order_of_play", RESEARCHERS)
def order_of_play(look: Look) -> Data:
    return overview(look)
