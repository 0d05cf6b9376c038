"""Whoever a command leaves the game waiting on has been pushed a banner that leads to the move."""

from collections import Counter

import pytest

from council.models import Agenda, Sitting, State
from megagame.core.bots import rehearsal
from megagame.core.journal import engine
from megagame.core.kit.audiences import Viewer
from megagame.core.kit.panel import Page
from megagame.core.live.renderer import Renderer, Screen
from megagame.core.models import Seat
from megagame.parts.desk.models import Request
from megagame.parts.inbox import panels
from megagame.parts.trades.models import Offer
from research.models import Table
from runs.models import Run, Status
from tests.everything import import_all, stories

import_all(stories)
BANNERS = Page("", [panels.waiting])


def waited_on(game):
    """Read from the rows, not from the rules' own list: a kind, who may answer, and the thing."""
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
            yield "security", [each.pk for each in guards] or control, run.pk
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


def checking(game):
    """A way to give commands that checks after each, and counts the waits that it has met."""
    screens = {each.pk: Screen(BANNERS, Viewer.at(each.seat)) for each in game.players}
    renderer, met = Renderer(game.id), Counter()

    def give(seat, name, *rest):
        entry = engine.give(seat, name, *rest)
        pushed = renderer.refresh(screens.values())
        for kind, seats, thing in waited_on(game) if game.clock.status != "finished" else ():
            banners = "".join(pushed[screens[pk]]["waiting"] for pk in seats if pk)
            assert thing in banners, f"After {name}, nobody is told of this {kind}."
            met[kind] += 1
        return entry

    return give, met


@pytest.mark.parametrize("play", [play for play, _ in stories.STORIES], ids=lambda f: f.__name__)
def test_in_every_story(game, play):
    game.give, _ = checking(game)
    play(game)


def test_in_a_game_played_by_bots(new_game, monkeypatch):
    monkeypatch.undo()
    game = new_game(seed=1)
    game.defend("Guard", "Firewall", budget=6, directed=True)
    give, met = checking(game)
    assert rehearsal.play(game.scene.game, 2, give=give).errors == 0
    assert {"offer", "request", "leader", "go", "vote", "chair"} <= met.keys()
