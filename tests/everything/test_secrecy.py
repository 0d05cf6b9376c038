"""Changing a secret changes nothing in an outsider's pages, JSON, socket traffic or choices."""

from megagame.core.journal import engine
from megagame.core.kit.scene import Act
from megagame.core.transactions import rolled_back
from tests.everything.checks.pickers import picks
from tests.everything.shelf import every_secret, every_system
from tests.screens import PROJECTOR, Sockets, fetched_by, projected, without_ids


def publicly_offered(game, seat):
    """By every `public` offer, whether or not this seat could give its command, now or ever."""
    act, commands = Act(game.scene.game, seat), game.system.commands.values()
    offers = {pick.offer: pick for each in commands for pick in picks(each, "game").values()}
    return [pick.options(act) for pick in offers.values()]


def all_that_is_seen(game, play, other, watched, fetching):
    """Play one way, note what reached each seat, and put the game back as it was."""
    start = game.time.now
    with rolled_back():
        sockets = Sockets(game, watched)

        def give(*command):
            entry = engine.give(*command)
            sockets.push()
            return entry

        game.give = give
        play(other)
        sockets.push()
        # A page is the panels that its socket has, in a frame: one outsider's frame will do.
        fetched = {each.name: fetched_by(each, each is fetching[-1]) for each in fetching}
        fetched |= {PROJECTOR: projected(game)}
        seen = {name: [fetched.get(name), sent] for name, sent in sockets.traffic.items()}
        if outsider := next((each for each in fetching if not each.seat.is_control), None):
            seen["Whoever is made a public offer"] = publicly_offered(game, outsider.seat)
    game.time.now = start
    return {name: without_ids(each) for name, each in seen.items()}


@every_secret
def test_a_secret_reaches_no_outsider(playbook, game, secret):
    playbook.begin(game)
    play, seats = secret.scene(game), playbook.watched(game)
    insiders = {*secret.insiders, *([game.control.name] if secret.control_is_shown else [])}
    outsiders = [each for each in seats if each.name not in insiders]

    def both_ways(watched, fetching):
        return [all_that_is_seen(game, play, other, watched, fetching) for other in (False, True)]

    one_way, the_other = both_ways(seats, outsiders)
    for name in one_way.keys() - insiders:
        assert one_way[name] == the_other[name], f"{name} can tell."

    # So the comparison can tell, and nobody is excused who needn't be. A push is proof enough.
    if untold := {name for name in insiders if one_way[name] == the_other[name]}:
        fetching = [each for each in seats if each.name in untold]
        one_way, the_other = both_ways(fetching, fetching)
        assert [name for name in untold if one_way[name] == the_other[name]] == []


@every_system
def test_no_page_or_call_holds_the_seed_a_seats_link_or_anothers_briefing(playbook, new_game):
    game = new_game(seed=987654321987)
    passes = [each.pass_ for each in game.players]
    private = ["987654321987", *(e.token for e in passes), *(e.code for e in passes if e.code)]
    seen = {each.name: "".join(fetched_by(each)) for each in game.players}
    seen[PROJECTOR] = projected(game)
    assert [(name, text) for name in seen for text in private if text in seen[name]] == []
    controls = {each.name for each in game.players if each.seat.is_control}
    for text, readers in playbook.briefings.items():
        assert {name for name in seen if text in seen[name]} - controls == readers
