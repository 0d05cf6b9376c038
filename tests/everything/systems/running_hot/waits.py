from council.models import Agenda, Sitting, State
from megagame.core.models import Seat
from megagame.parts.desk.models import Request
from megagame.parts.trades.models import Offer
from research.models import Table
from runs.models import Run, Status


def waited_on(game):
    here, clock = {"game": game.id}, game.clock
    control = [game.control.pk]
    for offer in Offer.objects.filter(**here, state="open")[:1]:
        yield "offer", [offer.taker_id], "offer-"
    for request in Request.objects.filter(**here, open=True):
        if request.roll or request.with_player:
            yield "answer", [request.seat_id], request.pk
        else:
            yield "request", [request.claimed_by_id, *control], "queue"
    for run in Run.objects.filter(**here, status=Status.RUNNING):
        guards = Seat.objects.filter(purse=run.facility.owner_id, role="security")
        if run.decide_by is not None or run.step == "declare":
            yield (
                "security",
                [*(each.pk for each in guards), run.facility.director_id] if guards else control,
                run.pk,
            )
        else:
            yield "leader", [run.leader_id, run.facility.director_id], run.pk
    for table in Table.objects.filter(**here, turn=clock.turn) if clock.phase == "action" else ():
        players = Seat.objects.filter(purse=table.current_id, role="research")
        if table.current_id:
            yield "go", [each.pk for each in players], "research-table"
    for item in Agenda.objects.filter(**here):
        if item.state == State.VOTING:
            voted = {ballot.seat_id for ballot in item.ballots.all()}
            due = (pk for pk, weight in item.weights.items() if weight and pk not in voted)
            yield from (("vote", [pk], item.pk) for pk in due)
        elif item.state == State.COUNTED:
            yield "result", [item.chair_id, *control], item.pk
        elif item.state == State.DEALT:
            yield (
                "chair",
                [Sitting.objects.get(**here, turn=clock.turn).chair_id, *control],
                "dealt",
            )
        elif item.state == State.WITH_CONTROL:
            yield "review", control, item.pk
