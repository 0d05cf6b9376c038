"""Opening motions, and counting their votes."""

from collections.abc import Iterator
from fractions import Fraction

from django.db.models import QuerySet

from megagame.core.kit import clock
from megagame.core.kit.audiences import PUBLIC, seats
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act, Scene
from megagame.parts.cards.models import Copy
from megagame.parts.upkeep import staging
from megagame.systems.custom.design.orders import scope_for
from megagame.systems.custom.design.votes import Body
from megagame.systems.custom.design.whole import Design
from megagame.systems.custom.formulas import cells
from megagame.systems.custom.formulas.board import Atlas, Thing, said
from megagame.systems.custom.formulas.effects import Effect
from megagame.systems.custom.formulas.lexicon import SEAT, TEAM
from megagame.systems.custom.models import Ballot, Motion
from megagame.systems.custom.play import hands, quotes
from megagame.systems.custom.play.boards import design_of
from megagame.systems.custom.play.decks import DISCARDED, IN_PLAY
from megagame.systems.custom.play.table import Table

State, Choice = Motion.State, Ballot.Choice


def on_the_floor(scene: Scene) -> QuerySet[Motion]:
    return Motion.objects.filter(game=scene.game, state=State.OPEN).select_related(
        "card", "proposer"
    )


def voters(body: Body, atlas: Atlas) -> list[Thing]:
    return [
        it for it in atlas.things.values() if it.family in (TEAM, SEAT) and body.voters.names(it)
    ]


def voter_for(motion: Motion, seat: Thing) -> Thing | None:
    """A seat casts its own vote if it has one, and else its team's."""
    voting = {pk for pk, _ in motion.weights}
    return next((each for each in (seat, seat.side) if each and each.id in voting), None)


def is_sitting(scene: Scene, body: Body) -> bool:
    return not body.phases or scene.clock.phase in body.phases


def may_propose(design: Design, body: Body, seat: Thing, held: list[Copy]) -> bool:
    """In its own words, or with a card."""
    has_one = any(design.cards[each.card.code].face.deck == body.deck for each in held)
    return has_one or body.proposers.has(seat, hands.hidden_roles(design, held))


def effects_of(design: Design, text: str) -> Effect:
    """Control's own, for a motion. Raises Unreadable."""
    return cells.effect(scope_for(design.lexicon, design.lexicon.sorts(SEAT)), text)


def put(
    table: Table, body: Body, title: str, text: str, proposer: Seat | None, copy: Copy | None
) -> Motion:
    act, weights, secrets = table.act, [], set()
    for voter in (everyone := voters(body, table.atlas)):
        working = table.working_for(voter, f"{body.label}: weight", "weight")
        weight = table.attempt(working, body.weight.run) if body.weight else 1
        weights.append([voter.id, str(Fraction(max(weight or 0, 0)))])
        secrets |= working.secrets
    insiders = {each.key for each in everyone} | seats(proposer.pk if proposer else None)
    return Motion.objects.create(
        game=act.game,
        body=body.code,
        title=title,
        text=text,
        card=copy.card if copy else None,
        copy=copy,
        proposer=proposer,
        secret=body.secret,
        audience=sorted(insiders) if body.closed else [PUBLIC],
        weights=weights,
        weights_are_public=not secrets,
        turn=act.clock.turn,
        order=act.entry.number,
    )


def draw(table: Table, body: Body) -> Motion | None:
    if (copy := table.decks.top(body.deck, body.code)) is None:
        return None
    table.decks.put(copy, IN_PLAY)
    return put(
        table, body, copy.card.name, table.decks.type_of(copy).action.description, None, copy
    )


def _verdict(table: Table, motion: Motion, body: Body) -> tuple[bool, str]:
    cast = dict(motion.ballots.values_list("voter", "choice"))
    weights = {pk: Fraction(weight) for pk, weight in motion.weights}
    yes, no, abstained = (
        sum((n for pk, n in weights.items() if cast.get(pk) == it), Fraction()) for it in Choice
    )
    against = [table.atlas.things[pk] for pk in weights if cast.get(pk) == Choice.NO]
    # In a secret ballot, uneven weights would show who voted how.
    is_told = motion.weights_are_public and not (motion.secret and len({*weights.values()}) > 1)
    count = f", by {said(yes)} to {said(no)}" if is_told else ""
    if body.quorum and not body.quorum.is_met(
        yes + no + abstained, sum(weights.values(), Fraction())
    ):
        return False, "It fell: too few voted."
    if vetoes := [each for each in against if body.veto.has(each)]:
        return False, f"It was vetoed{'' if motion.secret else f' by {vetoes[0]}'}."
    if yes and body.threshold.is_met(yes, yes + no):
        return True, f"It passed{count}."
    return False, f"It fell{count}."


def _effects(table: Table, motion: Motion, passed: bool) -> Iterator[Effect]:
    if motion.card:
        action = table.design.cards[motion.card.code].action
        yield from filter(None, [action.success if passed else action.failure])
    if passed and motion.effects:
        # A correction to the pack may have made them unreadable since.
        yield lambda working: effects_of(table.design, motion.effects)(working)


def close(table: Table, motion: Motion, overruled: bool | None = None) -> str:
    body = table.design.bodies[motion.body]
    passed, result = _verdict(table, motion, body)
    if overruled is not None:
        passed, result = overruled, f"Control ruled that it {'passes' if overruled else 'falls'}."
    for key in motion.audience:
        table.news.tell(key, f"{body.label}: “{motion}”. {result}", "news/panel-decided")
    by = table.atlas.things[motion.proposer.purse_id or ""] if motion.proposer else None
    for effect in (effects := [*_effects(table, motion, passed)]):
        chain = quotes.chain_for(by, table.board) if by else [table.atlas.world]
        words = quotes.words_for(by, {}) if by else {"self": chain[0], "seat": None, "team": None}
        # Behind closed doors, its title isn't for the statements of those whom it touches.
        reason = motion.title if PUBLIC in motion.audience else body.label
        table.play(
            effect, table.working(reason, f"motion/{motion.body}/{motion.title}", chain, words)
        )
    if passed and not effects and not motion.card:
        staging.to_do(table.act, f"{body.label} passed", f"{motion}. {motion.text}".strip())
    end(table, motion, State.PASSED if passed else State.FELL, result)
    return result


def end(table: Table, motion: Motion, state: str, result: str) -> None:
    if motion.copy:
        table.decks.put(motion.copy, DISCARDED)
    motion.change(state=state, result=result, copy=None)


def convene(act: Act) -> None:
    """Each body that sits now, and has a deck, draws a motion."""
    is_first = act.system.phases_in(act.clock.turn)[0].name == act.clock.phase
    bodies = [
        it
        for it in design_of(act).bodies.values()
        if it.deck and (act.clock.phase in it.phases or (is_first and not it.phases))
    ]
    if bodies:
        table = Table(act)
        for each in bodies:
            draw(table, each)
        table.commit()


def ring_bell(act: Act) -> None:
    """The votes that are still open are counted."""
    bodies, is_last = (
        design_of(act).bodies,
        clock.ends_the_turn(act) or clock.following(act) is None,
    )
    if due := [it for it in on_the_floor(act).reverse() if is_last or bodies[it.body].phases]:
        table = Table(act)
        for each in due:
            close(table, each)
        table.commit()
