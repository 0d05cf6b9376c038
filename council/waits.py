"""The moves that the Council waits for."""

from collections.abc import Iterator

from council import sittings
from council.models import Agenda, Amendment, Ballot, Councillor, Sitting, State
from council.terms import Stage, Terms, stage
from megagame.core.kit.audiences import CONTROL, roles, seats
from megagame.core.kit.models import Seat
from megagame.core.kit.panel import Look, shared
from megagame.core.kit.scene import Scene
from megagame.core.kit.system import Concern, Wait

LIVE = (
    *(State.WITH_CONTROL, State.AGREED, State.WITH_CHAIR),
    *(State.DEALT, State.TABLED, State.VOTING, State.COUNTED),
)


@shared
def _papers(look: Look) -> dict[str, list[Agenda]]:
    look.watch(Agenda)
    items = sittings.agendas(look.scene, *LIVE)
    return {state: [each for each in items if each.state == state] for state in LIVE}


def _on_chair(look: Look, chair_id: str | None, text: str, element: str, key: str) -> Wait:
    """With nobody in the Chair, its moves are Control's."""
    if chair_id:
        return Wait(seats(chair_id), text, f"{Terms.of(look).tab}/{element}", key)
    return Wait(roles(CONTROL), text, f"{Terms.of(look).control_tab}/{element}", key)


def voters(look: Look) -> Iterator[Wait]:
    if not (voting := _papers(look)[State.VOTING]):
        return
    look.watch(Ballot, Councillor)
    seated = Councillor.objects.filter(game=look.game).values_list("seat", flat=True)
    cast = set(Ballot.objects.filter(agenda__in=voting).values_list("agenda", "seat"))
    for item in voting:
        due = (pk for pk in seated if item.weights.get(pk) and (item.pk, pk) not in cast)
        yield Wait(
            seats(*due),
            f"Vote on “{item}”",
            f"{Terms.of(look).tab}/agenda-{item.pk}",
            f"vote-{item.pk}",
        )


def chair(look: Look) -> Iterator[Wait]:
    papers = _papers(look)
    for item in papers[State.COUNTED]:
        text = f"Announce the result of “{item}”"
        yield _on_chair(look, item.chair_id, text, f"agenda-{item.pk}", f"announce-{item.pk}")

    look.watch(Sitting)
    if stage(look.scene) == Stage.RISEN or not (sitting := sittings.sitting(look.scene)):
        return
    if papers[State.DEALT]:
        text = "Choose the Council’s agenda"
        yield _on_chair(look, sitting.chair_id, text, "dealt", f"keep-{sitting.turn}")
    for item in papers[State.WITH_CHAIR]:
        text = f"Rule on a proposal: “{item}”"
        yield _on_chair(look, sitting.chair_id, text, f"agenda-{item.pk}", f"rule-{item.pk}")
    if stage(look.scene) == Stage.VOTING and not papers[State.VOTING]:
        for item in [each for each in papers[State.TABLED] if each.turn <= sitting.turn][:1]:
            text = f"Open the vote on “{item}”"
            yield _on_chair(look, sitting.chair_id, text, f"agenda-{item.pk}", f"open-{item.pk}")


def authors(look: Look) -> Iterator[Wait]:
    for item in _papers(look)[State.AGREED] if stage(look.scene) == Stage.AGENDA else ():
        text = f"Hand “{item}” to the Chair"
        yield Wait(
            seats(item.author_id),
            text,
            f"{Terms.of(look).tab}/draft-{item.pk}",
            f"submit-{item.pk}",
        )


def control(look: Look) -> Iterator[Wait]:
    look.watch(Amendment)
    for change in Amendment.objects.filter(game=look.game, signed=None).select_related("agenda"):
        text = f"Sign off an amendment to “{change.agenda}”"
        link = f"{Terms.of(look).control_tab}/amendment-{change.pk}"
        yield Wait(roles(CONTROL), text, link, f"sign-{change.pk}")
    for item in _papers(look)[State.WITH_CONTROL]:
        text, key = f"Review an agenda: “{item}”", f"review-{item.pk}-{item.order}"
        yield Wait(roles(CONTROL), text, f"{Terms.of(look).control_tab}/agenda-{item.pk}", key)


def concerns(scene: Scene) -> Iterator[Concern]:
    for agenda in sittings.agendas(scene, State.VOTING):
        voters = Seat.objects.filter(pk__in=[pk for pk, weight in agenda.weights.items() if weight])
        seats = list(voters.exclude(pk__in=agenda.ballots.values("seat")))
        yield Concern(
            f"vote {agenda.pk}",
            f"Yet to vote on “{agenda}”",
            seats,
            f"The Council is waiting for your vote on “{agenda}”.",
        )
    for agenda in sittings.agendas(scene, State.COUNTED).exclude(chair=None):
        assert agenda.chair
        yield Concern(
            f"chair {agenda.pk}",
            f"“{agenda}” waits for its Chair",
            [agenda.chair],
            f"Please announce the result of “{agenda}”.",
        )


WAITS = (voters, chair, authors, control)
