import pytest
from django.test import override_settings

from megagame.core.kit.errors import Malformed
from megagame.core.models import Seat
from megagame.parts.desk.models import Request
from megagame.parts.messages.models import Post, Thread
from megagame.parts.press.models import Story
from megagame.parts.trades.models import Offer
from megagame.parts.upkeep.models import Item, ToDo
from megagame.systems.custom.models import Motion, Order
from tests.custom.cast import SHEETS, WorkbookPlay
from tests.everything.playbook import Playbook
from tests.everything.systems import online


def waited_on(game):
    if Order.objects.filter(game=game.id, state="with_control").exists():
        yield "ruling", [game.control.pk], "panel-rulings"
    if Post.objects.filter(game=game.id, waiting=True).exists():
        yield "message", [game.control.pk], "panel-message_queue"
    for motion in Motion.objects.filter(game=game.id, state="open"):
        for voter in {pk for pk, _ in motion.weights} - {
            it.voter_id for it in motion.ballots.all()
        }:
            own = Seat.objects.filter(purse=voter) or Seat.objects.filter(team__holders=voter)
            yield "vote", [each.pk for each in own], motion.pk


def furnish(game):
    game.apply('FOR EACH house DO Gold += 50; DRAW("Tricks", 2, Ann); GIVE("Spy", Dee)')


def late_seat(day):
    day.game.control.do("seat.add", name=day.name(), role="knight", team=day.game.ann.seat.team)


def correct(day):
    name = day.name()
    day.game.imports(
        trackers=f"name,of,start\n{name},knight; place,1",
        orders=f"name,success\n{name},[{name}] += 1",
    )


PLAYBOOK = Playbook(
    name="custom",
    sheets=SHEETS,
    cast=WorkbookPlay,
    begin=WorkbookPlay.begin,
    move_on=WorkbookPlay.advance,
    furnish=furnish,
    waited_on=waited_on,
    bots_wait_for=["ruling", "vote"],
    upsets={late_seat: 2, correct: 2},
    lookalikes=["Dee"],
    briefings={
        "Ann's shame": {"Ann"},
        "Red's shame": {"Ann", "Bob"},
        "Blue's aim": {"Cat", "Dee"},
        "You serve the enemy": set(),
    },
)
story, secret = PLAYBOOK.story, PLAYBOOK.secret
PLAYERS = "lord knight press"


@story(
    {
        PLAYERS: "order.give order.revise order.withdraw card.play card.discard tracker.edit",
        "control": """order.rule card.deal card.take_back card.reshuffle rule.fire rule.apply
            place.assign""",
    },
    waits="ruling",
)
def orders_and_cards(game):
    ann, control, red = game.ann, game.control, game.holder("Red")
    game.begin()
    scheme = ann.order("Scheme", text="<xmp>Plot")
    ann.do("order.revise", order=scheme, text="<xmp>Plot more")
    control.do("order.rule", order=scheme, verdict="success", note="<xmp>Done")
    control.do("card.deal", to=ann.purse, deck="tricks", number=3)
    ann.do("order.withdraw", order=ann.plays("Bribe", target="Blue"))
    ann.do("card.discard", card=ann.copy("Bribe"))
    control.do("card.take_back", card=ann.copy("Bribe"))
    control.do("card.reshuffle", deck="tricks")
    ann.do("tracker.edit", holder=red, tracker="mood", delta=1)
    control.do("rule.fire", rule="OMEN")
    control.do("rule.apply", effects='REVEAL(Den); TELL(team, "<xmp>")', reason="<xmp>", holder=red)
    control.do("place.assign", place=game.holder("Birch"), owner=red)


@story(
    {
        PLAYERS: "motion.vote",
        f"control {PLAYERS}": "motion.propose motion.withdraw",
        "control": "motion.draw motion.attach motion.close",
    },
    waits="vote",
)
def votes(game):
    game.begin()
    game.ann.votes("yes")
    game.cat.votes("yes")
    game.bob.do("motion.propose", body="BALLOT", title="<xmp>Peace", text="<xmp>Now")
    game.bob.do("motion.withdraw", motion=game.motion)
    game.control.do("motion.draw", body="MOOT")
    game.control.do("motion.attach", motion=game.motion, effects='TELL(everyone, "<xmp>")')
    game.control.do("motion.close", motion=game.motion, result="passed")


@story(
    {
        PLAYERS: """currency.pay trade.offer trade.accept trade.cancel desk.ask desk.withdraw
            press.tip""",
        "press": "press.draft press.discard press.publish",
        "control press": "press.correct press.retract",
        "control": "desk.claim desk.reply press.pull",
    }
)
def the_parts_that_are_switched_on(game):
    ann, ed, control = game.ann, game.ed, game.control
    game.begin()
    ann.do("currency.pay", currency="grain", to=game.holder("Blue"), amount="0.5", note="<xmp>")
    for answer in ("trade.cancel", "trade.accept"):
        game.bob.do("trade.offer", to=game.cat, give=[game.bob.copy("Locket").pk], want_points=[1])
        game.cat.do(answer, offer=Offer.objects.first())
    ann.do("desk.ask", text="<xmp>May I?")
    ann.do("desk.withdraw", request=Request.objects.last())
    ann.do("desk.ask", text="<xmp>Please?")
    control.do("desk.claim", request=Request.objects.last())
    control.do("desk.reply", request=Request.objects.last(), tracker="grain", delta="0.5")
    ann.do("press.tip", outlet=ed.seat.team, text="<xmp>Psst")
    ed.do("press.draft", headline="<xmp>Soon")
    ed.do("press.discard", story=Story.objects.get())
    ed.do("press.publish", headline="<xmp>Now")
    ed.do("press.correct", story=(story := Story.objects.get()), headline="<xmp>Then")
    ed.do("press.retract", story=story)
    control.do("press.pull", story=story)


@story(
    {
        f"control {PLAYERS}": "message.start message.reply message.post",
        "control": "message.settle message.remove",
    },
    waits="message",
)
def messages(game):
    game.set("messages", 1)
    to = ["role:control", f"team:{game.cat.seat.team_id}"]
    game.ann.do("message.start", title="<xmp>Peace", text="<xmp>Now", to=to)
    game.control.do("message.settle", post=Post.objects.get())
    game.cat.do("message.reply", thread=Thread.objects.get(), text="<xmp>Never")
    game.control.do("message.remove", post=Post.objects.last())
    game.cat.do("message.post", channel=f"team:{game.cat.seat.team_id}", text="<xmp>Ours")


@story(
    {
        "control": """clock.start clock.pause clock.resume clock.extend clock.hold clock.advance
            clock.step_back clock.finish upkeep.stage upkeep.strike upkeep.commit upkeep.tick_off
            rule.strike""",
        "": "upkeep.prepare",
    }
)
def a_turn(game):
    control = game.control
    game.begin()
    for name in ("pause", "resume", "hold"):
        control.do(f"clock.{name}")
    control.do("clock.extend", seconds=60)
    game.bob.do("motion.propose", body="BALLOT", title="<xmp>Peace")
    control.do("motion.close", motion=game.motion, result="passed")
    control.do("upkeep.tick_off", to_do=ToDo.objects.get())
    game.until("orders")
    game.ann.order("Recruit", target="Ash", amount=2)
    game.advance()
    control.do("clock.step_back")
    game.advance()
    control.do(
        "upkeep.stage", holder=game.holder("Red"), tracker="grain", delta=0.5, reason="<xmp>"
    )
    control.do("upkeep.strike", item=Item.objects.first())
    effect = control.panel("on_commit")["effects"][0]
    control.do("rule.strike", reckoning=effect["reckoning"], effect=effect["id"])
    control.do("upkeep.commit", turn=1)
    control.do("clock.finish")


IDLE = "seat.nudge clock.go_past"


@story(
    {
        "control": f"""tracker.adjust tracker.key_in announcement.send seat.view seat.reissue
            seat.add seat.recast seat.mail journal.undo journal.rewind pack.import setting.change
            game.set_webhook game.rename game.archive bots.fill bots.seat bots.dismiss clock.speed
            game.reset {IDLE}"""
    },
    refused=IDLE,
)
def control_mends_things(game):
    control = game.control
    game.begin()
    opening = game.log[0]
    game.undo(game.adjust("Red", "grain", 0.5))
    control.do("tracker.key_in", cells=[f"{game.holder('Ash').pk}:troops:2=4"], reason="<xmp>")
    control.do("announcement.send", to=f"seat:{game.bob.pk}", text="<xmp>Psst")
    control.do("seat.view", seat=game.ann)
    game.set("talks_minutes", 5)
    game.imports(trackers="name,of\n<xmp>Luck,house", roster="name,email\nAnn,a@example.org")
    with override_settings(EMAIL_HOST="127.0.0.1"):
        control.do("seat.mail", seat=game.ann)
    control.do("seat.add", name="<xmp>Fay", role="knight")
    control.do("game.set_webhook", address="https://discord.com/api/webhooks/1/abc")
    control.do("game.rename", name="<xmp>Ours")
    control.do("bots.seat", seat=game.bob)
    for name in ("bots.fill", "bots.dismiss"):
        control.do(name)
    control.do("clock.speed", speed=2)
    for name, field in (("seat.nudge", "about"), ("clock.go_past", "stall")):
        with pytest.raises(Malformed, match="isn't one of your choices"):
            control.do(name, **{field: "any"})
    control.do("journal.rewind", to=opening)
    control.do("game.reset")
    control.do("seat.recast", seat=game.dee)
    control.do("seat.reissue", seat=game.cat)
    control.do("game.archive")


@secret("Ann", "Bob")
def a_sealed_order(game):
    game.until("orders")
    return lambda other: (
        game.ann.order("Slander", target="Blue") if other else game.ann.order("Scheme")
    )


@secret()
def a_number_that_only_control_sees(game):
    def play(other):
        game.undo(game.adjust("Red", "plots", 5 if other else 1))
        game.adjust("Red", "plots", 2 if other else -3)

    return play


@secret("Ann", "Bob")
def a_teams_own_numbers(game):
    return lambda other: game.apply(f"Gold += {5 if other else 1}", "Red")


@secret("Bob")
def a_seats_own_number_and_which_card_it_drew(game):
    return lambda other: game.apply(
        f'Honour += {other}; GIVE("{"Spy" if other else "Bribe"}")', "Bob"
    )


@secret("Cat")
def troops_far_from_ones_borders(game):
    return lambda other: game.apply(f"Cove.Troops += {1 + other}")


@secret()
def a_place_that_nobody_has_found(game):
    return lambda other: game.imports(
        places=f"code,name,Troops\nDEN,{'Lair' if other else 'Nest'},{3 + other}"
    )


@secret("Ann")
def a_secret_ballot(game):
    game.bob.do("motion.propose", body="BALLOT", title="Peace")
    return lambda other: game.ann.votes("yes" if other else "no")


@secret("Ann", "Cat")
def a_motion_behind_closed_doors(game):
    def play(other):
        if other:
            game.ann.do("motion.propose", body="CABAL", title="Poison the well")
            game.ann.votes("yes")
            game.cat.votes("no")

    return play


@secret("Ann", "Cat")
def a_private_thread(game):
    game.set("messages", 1)

    def play(other):
        if other:
            to = ["role:control", f"seat:{game.cat.pk}"]
            game.ann.do("message.start", title="Poison", text="The well", to=to)
        game.bob.do("message.start", title="Poison is wrong", text="So I say", board="general")

    return play


@secret()
def a_ruling_that_is_held(game):
    order = game.ann.order("Scheme")
    verdicts = ("success", "failure")
    return lambda other: game.control.do(
        "order.rule", order=order, verdict=verdicts[other], hold=True
    )


@secret()
def how_long_a_hidden_countdown_has_left(game):
    game.until("orders")
    return lambda other: game.control.do("clock.extend", seconds=60 if other else 120)


story({"control": online.DISCORD})(online.a_discord_server_is_asked_for)
