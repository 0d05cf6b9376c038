from collections.abc import Sequence

import pytest

from megagame.core.kit.errors import Malformed
from megagame.parts.turn_order.models import Rota
from tests.everything.playbook import Playbook
from tests.everything.systems import online
from tests.metrorunner.cast import SHEETS, MetroPlay, lay, stock


def waited_on(game):
    if (rota := Rota.objects.filter(game=game.id).first()) and rota.current:
        yield "turn", [rota.current], f"turn-{game.clock.turn}"


def move_on(game):
    if game.current:
        game.host.do("turn.finish", seat=game.current)


class WhoeversTurn(Sequence):
    def __init__(self, game):
        self.game = game

    def __len__(self):
        return 1

    def __getitem__(self, place):
        return self.game.current or self.game.black


def correct(day):
    day.game.imports(jobs=f"code,points\nHEIST,{day.rng.randint(1, 9)}")


def hand_out(day):
    day.game.host.do("metro.adjust", seat=day.game.red, what="credit", by=1)


PLAYBOOK = Playbook(
    name="metrorunner",
    sheets=SHEETS,
    cast=MetroPlay,
    begin=lambda game: game.host.do("clock.start"),
    move_on=move_on,
    furnish=lambda game: None,
    stir=WhoeversTurn,
    waited_on=waited_on,
    bots_wait_for=["turn"],
    upsets={correct: 2, hand_out: 2},
    lookalikes=["Orange", "Purple"],
)
story, secret = PLAYBOOK.story, PLAYBOOK.secret


def give(game, player, what, by):
    game.host.do("metro.adjust", seat=player, what=what, by=by)


@story(
    {
        "runner": """metro.move metro.visit metro.collect metro.complete metro.cycle metro.hack
            metro.choose metro.draw metro.crash_job_boards metro.viral_marketing metro.strong_arm
            metro.end_turn turn.take_back table.sit""",
        "control": "clock.start metro.adjust metro.place turn.finish",
    },
    waits="turn",
)
def a_round(game):
    black, blue, host = game.black, game.blue, game.host
    black.do("table.sit", name="<xmp>Ann")
    host.do("clock.start")
    give(game, black, "credit", 5)
    host.do("metro.place", seat=black, to=25)
    moved = black.ride(1)
    black.do("turn.take_back", move=moved)
    black.ride(0)
    black.do("metro.cycle", stack=1)
    black.do("metro.hack", stack=2, steps=["swap 1 2"])
    while game.state.turn.owed:
        black.do("metro.choose", thing="red")
    black.do("metro.strong_arm")
    black.do("metro.complete", job="SBLACK", slot=1)
    black.do("metro.choose", thing="credit")
    black.do("metro.crash_job_boards")
    black.do("metro.viral_marketing", track="notoriety")
    black.do("metro.end_turn")
    blue.ride(6)
    blue.do("metro.visit")
    blue.do("metro.draw", job=game.state.offer[0])
    host.do("turn.finish", seat=blue)
    game.orange.takes_a_turn()


@story(
    {
        "control runner": "table.bot table.start clock.pause clock.resume",
        "runner": "table.leave metro.hurry",
        "control": "setting.change",
        "": "metro.rogue turn.time_up",
    },
    waits="turn",
)
def a_solo_game_against_the_clock(game):
    red = game.red
    game.blue.do("table.leave")
    red.do("table.sit", name="<xmp>Ann")
    game.host.do("table.bot", seat=red)
    game.set("turn_seconds", 30)
    red.do("table.start", first=red)
    red.takes_a_turn()
    game.wait(2)
    red.do("clock.pause")
    red.do("clock.resume")
    red.do("metro.hurry")
    game.wait(30)


IDLE = "clock.go_past"


@story(
    {
        "control": f"""announcement.send seat.reissue journal.undo journal.rewind pack.import
            game.set_webhook game.rename game.archive game.reset clock.finish clock.speed
            bots.fill bots.seat bots.dismiss {IDLE}"""
    },
    refused=IDLE,
)
def the_host_mends_things(game):
    host = game.host
    opening = host.do("clock.start")
    game.undo(game.black.takes_a_turn())
    host.do("announcement.send", to="public", text="<xmp>Tea")
    host.do("game.set_webhook", address="https://discord.com/api/webhooks/1/abc")
    host.do("game.rename", name="<xmp>Ours")
    game.imports(jobs="code,name\nODD,<xmp>Odd")
    host.do("bots.fill")
    host.do("bots.seat", seat=game.red, bot=False)
    host.do("clock.speed", speed=2)
    host.do("bots.dismiss")
    with pytest.raises(Malformed, match="isn't one of your choices"):
        host.do("clock.go_past", stall="any")
    host.do("journal.rewind", to=opening)
    host.do("clock.finish")
    host.do("game.archive")
    host.do("game.reset")
    host.do("seat.reissue", seat=game.purple)


def shuffle(other, cards):
    cards[:] = cards[::-1] if other else cards


@secret("Black", control_is_shown=False)
def a_hand(game):
    game.rig(lambda state: lay(state, state.runners[0].hand, "heist"))
    game.rig(lambda state: state.deck.sort())

    def play(other):
        def swap(state):
            hand, deck = state.runners[0].hand, state.deck
            hand[0], deck[-1] = (deck[-1], hand[0]) if other else (hand[0], deck[-1])

        game.rig(swap)
        game.black.takes_a_turn()

    return play


@secret("Black", control_is_shown=False)
def a_card_drawn_from_the_deck(game):
    game.black.ride(1)
    game.black.do("metro.visit")

    def play(other):
        game.rig(lambda state: shuffle(other, state.deck))
        game.black.do("metro.draw")

    return play


@secret("Black", control_is_shown=False)
def which_job_was_discarded(game):
    game.rig(lambda state: lay(state, state.runners[0].hand, "heist odd"))
    game.rig(lambda state: stock(state, state.runners[0], ""))
    return lambda other: game.black.ride(3, discard="ODD" if other else "HEIST")


@secret(control_is_shown=False)
def the_order_of_every_deck(game):
    def reorder(state):
        shuffle(True, state.deck)
        first, second = state.stacks
        first[1], second[1] = second[1], first[1]

    def play(other):
        game.rig(reorder if other else lambda state: None)
        game.black.takes_a_turn()

    return play


story({"control": online.DISCORD})(online.a_discord_server_is_asked_for)
