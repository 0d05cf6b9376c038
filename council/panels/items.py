"""An agenda as one viewer may see it. A secret vote's ballots stop here."""

from django.db.models import QuerySet

from council import effects, rules
from council.models import Agenda, Amendment, Ballot, State
from megagame.core.kit.audiences import seat_key
from megagame.core.kit.clock import countdown
from megagame.core.kit.models import Seat
from megagame.core.kit.panel import Data, Look, seats, shared


def read(look: Look, agendas: QuerySet[Agenda]) -> list[Agenda]:
    look.watch(Agenda, Amendment)
    items = list(agendas.prefetch_related("ballots"))
    look.follow(Ballot, *(each.pk for each in items))
    return items


def shown(look: Look, agendas: QuerySet[Agenda] | list[Agenda]) -> list[Data]:
    items = agendas if isinstance(agendas, list) else read(look, agendas)
    return [_card(look, each) | _vote(look, each) for each in items]


def _card(look: Look, agenda: Agenda) -> Data:
    return {
        "id": agenda.pk,
        "author": agenda.author.name if agenda.author else None,
        "state_label": State(agenda.state).label,
        **{
            name: getattr(agenda, name)
            for name in ("title", "text", "remarks", "state", "turn", "secret", "revision")
        },
        "resolutions": [
            each
            | {"does": effects.for_players(look.scene, each["effects"]), "won": i == agenda.winner}
            for i, each in enumerate(agenda.resolutions)
        ],
    }


@shared
def _voters(look: Look, ids: frozenset[str]) -> list[Seat]:
    return [each for each in seats(look).values() if each.pk in ids]


def _vote(look: Look, agenda: Agenda) -> Data:
    if agenda.closable_at is None:
        return {}
    ballots = {each.seat_id: each.shares for each in agenda.ballots.all()}
    voters = _voters(look, frozenset(pk for pk, weight in agenda.weights.items() if weight))
    chairing = look.viewer.within(frozenset({seat_key(agenda.chair_id or "")}))
    me, is_open = look.viewer.seat_id, agenda.state == State.VOTING
    data: Data = {
        "voters": [
            {
                "name": s.name,
                "colour": s.colour,
                "weight": agenda.weights[s.pk],
                "voted": s.pk in ballots,
            }
            for s in voters
        ],
        "weight": agenda.weights.get(me, 0) if is_open and me not in ballots else 0,
        "voted": me in ballots,
        "chairing": chairing,
        "untouched": not ballots,
        "closable": countdown(look.scene, agenda.closable_at if is_open else None),
        "announced": countdown(look.scene, agenda.announce_at),
    }
    if not (chairing or (agenda.totals is not None and not agenda.secret)):
        return data

    totals = rules.totals(ballots.values(), len(agenda.resolutions))
    leading = rules.leading(totals)
    resolutions = [
        each
        | {"total": totals[i], "leading": i in leading}
        | {
            "backers": [
                {"name": seat.name, "colour": seat.colour, "share": ballots[seat.pk][i]}
                for seat in voters
                if seat.pk in ballots and ballots[seat.pk][i]
            ]
        }
        for i, each in enumerate(_card(look, agenda)["resolutions"])
    ]
    return data | {"resolutions": resolutions, "most": max(*totals, 1), "tied": len(leading) > 1}
