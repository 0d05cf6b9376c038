"""Motions: open ones, decided ones, and putting another."""

from collections.abc import Iterator
from fractions import Fraction

from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.paging import paged
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.core.kit.system import Wait
from megagame.systems.custom.formulas.board import said
from megagame.systems.custom.models import Ballot, Motion
from megagame.systems.custom.panels import me, orders
from megagame.systems.custom.play import boards, hands, motions


@shared
def _open(look: Look) -> list[tuple[Motion, dict[str, str]]]:
    """Each with its ballots, by voter."""
    if not boards.design_of(look).bodies:
        return []
    look.watch(Motion, Ballot)
    return [
        (it, dict(it.ballots.values_list("voter", "choice")))
        for it in motions.on_the_floor(look.scene).reverse()
    ]


def _shown(look: Look, motion: Motion, cast: dict[str, str]) -> Data:
    body, things = boards.design_of(look).bodies[motion.body], boards.atlas(look.aside()).things
    is_control = look.viewer.is_control
    weighted = body.weight is not None and (motion.weights_are_public or is_control)
    ballots = [
        {
            "name": str(things[pk]),
            "choice": cast[pk],
            "weight": said(Fraction(weight)) if weighted else "",
        }
        for pk, weight in motion.weights
        if pk in cast and (is_control or not motion.secret)
    ]
    return {
        "id": motion.pk,
        "body": body.label,
        "title": motion.title,
        "text": motion.text,
        "proposer": str(motion.proposer or ""),
        "secret": motion.secret,
        "needs": str(body.threshold),
        "quorum": str(body.quorum or ""),
        "vetoes": [str(things[pk]) for pk, _ in motion.weights if body.veto.has(things[pk])],
        "voted": len(cast),
        "voters": len(motion.weights),
        "sides": [
            {"choice": it, "ballots": own}
            for it in Ballot.Choice.values
            if (own := [b for b in ballots if b["choice"] == it])
        ],
        "turn": motion.turn,
        "state": motion.state,
        "result": motion.result,
    }


def _known(look: Look) -> list[tuple[Motion, dict[str, str]]]:
    return [each for each in _open(look) if look.viewer.within(frozenset(each[0].audience))]


@shared
def _for_players(look: Look, motion_id: str) -> Data:
    look.follow(Motion, motion_id)
    return _shown(
        look, Motion.objects.select_related("proposer").get(pk=motion_id), _ballots(look, motion_id)
    )


@panel("custom/floor", EVERYONE, Per.SEAT)
def floor(look: Look) -> Data:
    if not (design := boards.design_of(look)).bodies or look.clock.status == "finished":
        return {}
    seat, shown = me(look), []
    for motion, cast in _known(look):
        voter = motions.voter_for(motion, seat)
        own = {
            "voter": str(voter) if voter else "",
            "for_team": voter is not None and voter is not seat,
            "choice": cast.get(voter.id, "") if voter else "",
            "mine": motion.proposer_id == look.seat.pk,
        }
        shown.append(_for_players(look, motion.pk) | own)
    roles = hands.hidden_roles(design, orders.held(look))
    sitting = (each for each in design.bodies.values() if motions.is_sitting(look.scene, each))
    bodies = [
        {"code": it.code, "name": it.label} for it in sitting if it.proposers.has(seat, roles)
    ]
    return {
        "motions": shown,
        "choices": Ballot.Choice.values,
        "bodies": bodies if look.clock.status != "waiting" else [],
    }


@panel("custom/proposing", EVERYONE, Per.SEAT)
def proposing(look: Look) -> Data:
    design = boards.design_of(look)
    body = design.bodies.get(look.query.get("body", ""))
    if body and (
        look.viewer.is_control or motions.may_propose(design, body, me(look), orders.held(look))
    ):
        return {"code": body.code, "name": body.label}
    return {}


@panel("custom/chamber")
def chamber(look: Look) -> Data:
    design, shown = boards.design_of(look), []
    for motion, cast in _known(look):
        card = design.rows_of_cards[motion.card.code] if motion.card else None
        shown.append(
            _shown(look, motion, cast)
            | {"effects": motion.effects, "does": card and card["success"]}
        )
    bodies = [
        {"code": it.code, "name": it.label, "deck": bool(it.deck)} for it in design.bodies.values()
    ]
    return {"motions": shown, "bodies": bodies}


@panel("custom/gallery", EVERYONE)
def gallery(look: Look) -> Data:
    return {"motions": [_shown(look, *each) for each in _known(look)]}


@shared
def _decided(look: Look) -> list[Motion]:
    if not boards.design_of(look).bodies:
        return []
    look.watch(Motion)
    rows = Motion.objects.filter(game=look.game, state__in=(Motion.State.PASSED, Motion.State.FELL))
    return list(rows.select_related("proposer"))


@shared
def _ballots(look: Look, motion_id: str) -> dict[str, str]:
    look.follow(Ballot, motion_id)
    return dict(Ballot.objects.filter(motion=motion_id).values_list("voter", "choice"))


@panel("custom/old_motions", EVERYONE, Per.SEAT)
def old_motions(look: Look) -> Data:
    rows, pages = paged(
        look, [it for it in _decided(look) if look.viewer.within(frozenset(it.audience))], 4
    )
    if look.viewer.is_control:
        return {"motions": [_shown(look, it, _ballots(look, it.pk)) for it in rows], "pages": pages}
    return {"motions": [_for_players(look, each.pk) for each in rows], "pages": pages}


@panel("custom/decided", EVERYONE, Per.SEAT)
def decided(look: Look) -> Data:
    return old_motions.build(look)


def waits(look: Look) -> Iterator[Wait]:
    things = boards.atlas(look.aside()).things if _open(look) else {}
    for motion, cast in _open(look):
        waited = frozenset(things[pk].key for pk, _ in motion.weights if pk not in cast)
        yield Wait(waited, f"Vote on “{motion}”", f"now/motion-{motion.pk}", f"motion-{motion.pk}")
