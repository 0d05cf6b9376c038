import pytest
from django.test import override_settings

from megagame.core.kit.errors import Malformed
from megagame.systems.verge.models import Ask, Conflict, Spotlight, Step
from tests.cast import refused
from tests.everything.playbook import Playbook
from tests.everything.systems import online
from tests.verge.cast import SHEETS, VergePlay, allow


def waited_on(game):
    now = {"game": game.id, "turn": game.clock.turn}
    if asks := list(Ask.objects.filter(game=game.id)):
        yield from (("answer", [pk], ask.pk) for ask in asks for pk in ask.waiting)
    elif conflict := Conflict.objects.filter(**now).first():
        sides = list(conflict.sides.all())
        if conflict.step == Step.SIGNAL:
            undecided = (each.seat_id for each in sides if each.frequency is None)
            yield from (("signal", [pk], conflict.pk) for pk in undecided)
        elif len(sides) < 2 and conflict.step != Step.OVER:
            yield "defender", [game.gm.pk], conflict.pk
        elif conflict.current_id:
            yield "go", [conflict.current_id], conflict.pk
        else:
            yield "conflict", [game.gm.pk, *(each.seat_id for each in sides)], conflict.pk
    elif scene := Spotlight.objects.filter(**now).first():
        yield "scene", [scene.focus_id], scene.pk


def furnish(game):
    for player in game.players:
        game.adjust(player, "tokens", 30)


def late_seat(day):
    day.game.gm.do("verge.add_player", name=day.name())


def correct(day):
    day.game.imports(nodes=f"name,marks\n{day.rng.choice(['Dojo', day.name()])},!!")


PLAYBOOK = Playbook(
    name="verge",
    sheets=SHEETS,
    cast=VergePlay,
    begin=VergePlay.begin,
    move_on=lambda game: game.gm.do("verge.end_scene", turn=game.clock.turn),
    furnish=furnish,
    waited_on=waited_on,
    upsets={late_seat: 2, correct: 2},
)
story, secret = PLAYBOOK.story, PLAYBOOK.secret


@story(
    {
        "control": """verge.add_player verge.clear verge.begin verge.call_off verge.defend
            verge.close verge.end_scene verge.rename""",
        "player": "verge.join",
        "control player": """verge.draw_node verge.draw_edge verge.redraw verge.erase verge.take
            verge.frame verge.give verge.narrate verge.create verge.link verge.answer
            verge.strengthen verge.weaken verge.destroy verge.conflict verge.activate verge.pass
            verge.roll verge.signal verge.amplify verge.bargain verge.drain""",
    },
    waits="scene answer defender go signal conflict",
)
def a_whole_game(game):
    ann, bob, gm = game.ann, game.bob, game.gm
    gm.do("verge.add_player", name="<xmp>Dee")
    game.undo(gm.do("verge.clear"))
    ann.do("verge.draw_node", name="<xmp>Bar")
    ann.do("verge.draw_edge", source=game["<xmp>Bar"], name="<xmp>bans", target=game["Mara"])
    ann.do("verge.redraw", element=game["Dojo"], name="Dojo", marks="!!")
    ann.do("verge.erase", element=game["Brainframes"])
    game.cat.do("verge.take", node=game["<xmp>Bar"])
    game.begin(ann=40)
    ann.do("verge.frame", stage="<xmp>Here", goal="<xmp>That")
    ann.do("verge.give", to=bob, tokens=1)
    bob.do("verge.narrate")
    ann.do("verge.create", name="<xmp>Cat", edge="<xmp>bites", node=game["Mara"])
    ann.do("verge.link", source=game["Mara"], name="<xmp>hires", target=game["Knight"])
    allow(bob)
    ann.do("verge.strengthen", element=game["Mara"], by=1)
    ann.do("verge.weaken", element=game["Mara"], by=1)
    ann.do("verge.destroy", node=game["Cyberdeck"])
    ann.do("verge.conflict")
    gm.do("verge.call_off")
    game.call("Goons", bob)
    ann.do("verge.activate", node=game["Ex-wife"])
    bob.do("verge.pass")
    game.roll("4441", "55", "1")
    ann.do("verge.amplify", burn=game["loves"])
    gm.do("verge.close")
    ann.do("verge.bargain", loser=gm, terms="<xmp>Truce", bribe=1)
    allow(gm)
    bob.do("verge.drain", node=game["Goons"])
    gm.do("verge.end_scene", turn=1)
    gm.do("verge.rename", player=bob, name="<xmp>Rob")


@story(
    {
        "control": """tracker.adjust tracker.key_in announcement.send seat.view seat.reissue
            journal.undo journal.rewind pack.import game.set_webhook clock.finish"""
    }
)
def the_gm_mends_things(game):
    gm = game.gm
    game.begin()
    opening = game.log[0]
    game.undo(game.adjust(game.bob, "tokens", 2))
    gm.do("tracker.key_in", cells=[f"{game.cat.purse.pk}:tokens:0=4"], reason="<xmp>Paper")
    gm.do("announcement.send", to=f"seat:{game.bob.pk}", text="<xmp>Psst")
    gm.do("seat.view", seat=game.ann)
    gm.do("game.set_webhook", address="https://discord.com/api/webhooks/1/abc")
    game.imports(nodes="name,marks\n<xmp>Docks,!!")
    gm.do("journal.rewind", to=opening)
    gm.do("clock.finish")
    gm.do("seat.reissue", seat=game.cat)


@story({"control": "seat.mail game.rename game.archive"})
def the_gm_writes_to_the_table(game):
    game.imports(players="name,email,briefing\nAnn,a@example.org,<xmp>Hi")
    game.gm.do("game.rename", name="<xmp>Ours")
    with override_settings(EMAIL_HOST="127.0.0.1"):
        game.gm.do("seat.mail", seat=game.ann)
    game.gm.do("game.archive")


IDLE = "seat.nudge setting.change clock.step_back clock.go_past"


@story({"control": IDLE}, refused=IDLE)
def the_gm_has_no_concerns_settings_bells_or_stalls(game):
    gm = game.gm
    game.begin()
    gm.do("verge.narrate", say="<xmp>Rain")
    gm.do("verge.end_scene", turn=1)
    with refused("No phase has ended"):
        gm.do("clock.step_back")
    for name, fields in {
        "seat.nudge": {"about": "budgets"},
        "setting.change": {"setting": "auto_advance", "value": 0},
        "clock.go_past": {"stall": "any"},
    }.items():
        with pytest.raises(Malformed, match="isn't one of your choices"):
            gm.do(name, **fields)


# The rules keep nothing from the table. What Control's own tools say to one seat is private.
@secret("Bob")
def an_announcement_to_a_seat(game):
    to = f"seat:{game.bob.pk}"
    return lambda other: other and game.gm.do("announcement.send", to=to, text="Psst")


@secret("Bob")
def why_the_gm_changed_someones_tokens(game):
    change = {"holder": game.bob.purse, "tracker": "tokens", "delta": 2}
    return lambda other: game.gm.do("tracker.adjust", reason="Pity" if other else "Flair", **change)


@secret()
def whose_page_the_gm_has_opened(game):
    return lambda other: game.gm.do("seat.view", seat=game.bob if other else game.cat)


story({"control": online.DISCORD})(online.a_discord_server_is_asked_for)
