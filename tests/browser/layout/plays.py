"""How each rule system is played for the layout test. One with bots need only call `by_bots`."""

from unittest.mock import patch

from council.models import Agenda
from megagame.core.bots import rehearsal
from megagame.core.journal import engine
from megagame.core.kit import dice
from megagame.core.models import Seat
from megagame.systems.verge import network
from tests.browser.layout.longest import longest
from tests.cast import Player
from tests.verge.cast import allow


def announce(control):
    for text in ("Doors open", "The bar is shut", "Mind the step"):
        control.do("announcement.send", to="public", text=text)


def by_bots(game, album, turns=1, before_the_bell=lambda: None):
    """Keeps every role's page as each phase ends, and when the game is over."""
    announce(next(each for each in game.players if each.seat.is_control))
    run = engine.run

    def ring(game_id, command, *rest):
        if command in ("clock.advance", "clock.finish"):
            before_the_bell()
            album.keep_every_role(f"as {game.clock.phase} of turn {game.clock.turn} ends")
        return run(game_id, command, *rest)

    with patch.object(engine, "run", ring):
        played = rehearsal.play(game.scene.game, turns, give=album.give)
    assert played.errors == 0
    album.keep_every_role("after the game")


def seated(game, role):
    return [each for each in game.players if each.seat.role == role]


def running_hot(game, album):
    control, runner = seated(game, "control")[0], seated(game, "runner")[0]
    for rich in (seated(game, "ceo")[0], runner):
        control.do("tracker.adjust", holder=rich.purse, tracker="credits", delta=99_000, reason="A")
    album.keep_every_role("before the game")

    def do_what_bots_do_not():
        if game.clock.phase != "setup":
            return
        resolutions = [longest(each, 200) for each in ("Aye", "Nay", "Wait", "Ask", "Sell")]
        runner.do("council.draft", title="Holidays", text="Why", resolutions=resolutions)
        seated(game, "research")[0].do("research.propose", name="Kite", description="It flies")
        runner.do("desk.ask", text="May I?")
        # Five resolutions, each of which changes the house rule with the longest name.
        rule = max(game.system.settings, key=lambda each: len(each.label))
        control.do("council.force", card=game.card("A23"))
        item = Agenda.objects.get(card=game.card("A23"), state="tabled")
        for place in range(1, 6):
            does = f"{rule.name} = {rule.most}"
            control.do("council.attach", item=item, resolution=place, does=does)

    by_bots(game, album, before_the_bell=do_what_bots_do_not)


def verge(game, album):
    (gm,), (ann, bob, _) = seated(game, "control"), seated(game, "player")

    def element(code):
        return network.elements(game.scene).get(code=code)

    for name in ("Dee", "Eve", "Fay"):
        gm.do("verge.add_player", name=name)
    album.keep_every_role("while drawing")
    for seat in Seat.objects.filter(game=game.id, role="player")[3:]:
        Player(game, seat).do("verge.draw_node", name=seat.name)
    gm.do("verge.begin")
    gm.do("tracker.adjust", holder=ann.purse, tracker="tokens", delta=500, reason="A")
    ann.do("verge.frame", stage="Here", goal="That")
    ann.do("verge.link", source=element("ISKA"), name="hires", target=element("OTTO"))
    album.keep_every_role("with a request waiting")
    allow(bob)
    ann.do("verge.conflict")
    gm.do("verge.defend", node=element("BAIL"))
    bob.do("verge.join")
    album.keep_every_role("while activating")
    faces = iter(([4, 4, 4, 1], [5, 5], [1]))
    with patch.object(dice, "roll", lambda *_: next(faces)):
        gm.do("verge.roll")
    for each in (ann, bob, gm):
        if signals := each.panel("conflict").get("signals"):
            each.do("verge.signal", frequency=signals[0]["frequency"])
    album.keep_every_role("while amplifying")
    gm.do("verge.close")
    ann.do("verge.bargain", loser=gm, terms="Truce", bribe=1)
    album.keep_every_role("with a bargain waiting")


def custom(game, album):
    control = seated(game, "control")[0]
    album.keep_every_role("before the game")
    for each in ("leader", "visitor"):
        control.do("card.deal", to=seated(game, each)[0].purse, deck="discoveries")
    by_bots(game, album)


def fan_council(game, album):
    album.keep_every_role("before the game")
    by_bots(game, album)


def metrorunner(game, album):
    for each in seated(game, "runner"):
        each.do("table.sit", name=longest(each.name[::-1], 20))
    album.keep(None, "in the lobby")
    announce(seated(game, "control")[0])

    def give(seat, *tap):
        if game.clock.turn == 12:
            album.keep(seat, "in round 12", if_new=True)
        return album.give(seat, *tap)

    assert rehearsal.play(game.scene.game, 13, give=give, players=5).errors == 0
    album.keep_every_role("after the game")


PLAYS = {
    "running-hot": running_hot,
    "verge": verge,
    "custom": custom,
    "fan-council": fan_council,
    "metrorunner": metrorunner,
}
