import pytest
from django.test import override_settings

from megagame.core.journal import engine
from megagame.core.kit.calendar import DAY_MS
from megagame.core.kit.errors import Malformed
from megagame.parts.messages.models import Post, Thread
from megagame.systems.fan_council.models import Matter, Operation, Pact, Report
from tests.everything.playbook import Playbook
from tests.everything.systems import online
from tests.fan_council.cast import SHEETS, Campaign, dice


def waited_on(game):
    def seats(*factions):
        return [it.pk for it in game.players if it.seat.team_id and it.faction.pk in factions]

    for op in Operation.objects.filter(game=game.id, state__in=("ready", "open")):
        yield from ((op.step, seats(pk), op.pk) for pk in op.waiting)
        if op.state == "ready":
            yield "opening", seats(op.attacker_id), op.pk
    for pact in Pact.objects.filter(game=game.id, state="offered"):
        yield "offer", seats(pact.other_id), pact.pk
    for matter in Matter.objects.filter(game=game.id, settled=False)[:1]:
        yield "matter", [game.control.pk], matter.pk


def move_on(game):
    game.advance()
    if Report.objects.filter(game=game.id, released=False).exists():
        game.release()


def stir(game):
    game.ann.attack("invasion", "Lancers")
    game.ann.submit()
    return [game.ann, game.bob]


def late_seat(day):
    day.game.control.do("seat.add", name=day.name(), role="player", team=day.game.ann.seat.team)


def correct(day):
    day.game.imports(
        units=f"name,faction,hex,fp\n{day.rng.choice(['Guards', day.name()])},Red,0202,3"
    )


PLAYBOOK = Playbook(
    name="fan-council",
    sheets=SHEETS,
    cast=Campaign,
    begin=Campaign.begin,
    move_on=move_on,
    furnish=lambda game: game.adjust("Blue", "permanent_mp", 200),
    stir=stir,
    waited_on=waited_on,
    bots_wait_for=["opening", "declare"],
    upsets={late_seat: 1, correct: 2},
    lookalikes=["Al", "Dee"],
    briefings={"Red's aim": {"Ann", "Al"}, "Ann's aim": {"Ann"}},
)
story, secret = PLAYBOOK.story, PLAYBOOK.secret


@story(
    {
        "player": "campaign.order campaign.withdraw campaign.submit",
        "control player": "campaign.declare",
        "control": """clock.start clock.advance clock.set_deadline campaign.go_ahead campaign.settle
            campaign.edit_report campaign.release campaign.overrule""",
        "": "campaign.remind campaign.process campaign.chase",
    },
    waits="matter opening declare",
)
def a_month(game):
    ann, gm = game.ann, game.control
    game.begin()
    gm.do("clock.set_deadline", at="2027-01-16T12:00")
    ann.order("research")
    ann.do("campaign.withdraw", order=ann.draft["orders"][0]["id"])
    ann.order("investigate", text="<xmp>Who")
    ann.attack("battle", "Lancers")
    ann.submit()
    game.advance()
    game.undo(gm.panel("processing")["processed_by"])
    gm.do("campaign.go_ahead")
    engine.catch_up(game.id)
    gm.do("campaign.edit_report", report=Report.objects.get(faction=ann.faction), text="<xmp>News")
    gm.do("campaign.settle", matter=game.matters[0], text="<xmp>Him")
    game.release()
    ann.move("begin")
    game.time.now += 4 * DAY_MS
    engine.catch_up(game.id)
    gm.do("campaign.overrule", operation=game.op, reason="<xmp>Fog")


@story(
    {
        "player": """campaign.offer campaign.accept campaign.add_character campaign.fate
            campaign.challenge campaign.duel""",
        "control player": "campaign.end_pact message.start message.reply",
        "control": "campaign.amend message.settle message.remove",
    },
    waits="offer",
)
def diplomacy(game):
    ann, bob, gm = game.ann, game.bob, game.control
    bob.do("campaign.end_pact", pact=ann.agree("payment", bob, rp="1", text="<xmp>Tribute"))
    ann.do("campaign.add_character", name="<xmp>Spy", hex="0302")
    gm.do("campaign.amend", thing="character", code="KHAN", cells=["hex=0302"], reason="<xmp>Lost")
    ann.do(
        "campaign.challenge", character=game.character("<xmp>Spy"), opponent=game.character("Khan")
    )
    bob.do("campaign.duel", challenge=Pact.objects.get(kind="duel"))
    ann.do("campaign.fate", character=game.character("Duke"), fate="injure", text="<xmp>Gout")
    ann.do("message.start", title="<xmp>A", text="<xmp>B", to=["role:control"], tag="RULES")
    gm.do("message.settle", post=Post.objects.get(waiting=True))
    ann.do("message.reply", thread=Thread.objects.get(tag="RULES"), text="<xmp>C")
    gm.do("message.remove", post=Post.objects.last())


IDLE = "clock.go_past"


@story(
    {
        "control": f"""tracker.adjust tracker.key_in announcement.send seat.view seat.reissue
            seat.add seat.recast seat.mail seat.nudge setting.change journal.undo journal.rewind
            pack.import game.set_webhook game.rename game.archive game.reset bots.fill bots.seat
            bots.dismiss clock.pause clock.resume clock.hold clock.step_back clock.finish {IDLE}"""
    },
    refused=IDLE,
)
def the_gm_mends_things(game):
    gm = game.control
    gm.do("bots.fill")
    gm.do("bots.seat", seat=game.ann, bot=False)
    gm.do("bots.dismiss")
    game.begin()
    opening = game.log[0]
    game.undo(game.adjust("Red", "rp", 2))
    gm.do("tracker.key_in", cells=[f"{game.cat.purse.pk}:mp:0=4.5"], reason="<xmp>Paper")
    gm.do("announcement.send", to=f"seat:{game.bob.pk}", text="<xmp>Psst")
    gm.do("seat.nudge", about="orders")
    gm.do("seat.view", seat=game.ann)
    game.set("posting_days", 3)
    gm.do("game.set_webhook", address="https://discord.com/api/webhooks/1/abc")
    game.imports(hexes="hex,name\n0701,<xmp>Far")
    gm.do("clock.hold")
    game.advance()
    gm.do("clock.step_back")
    gm.do("clock.pause")
    gm.do("clock.resume")
    with pytest.raises(Malformed, match="isn't one of your choices"):
        gm.do(IDLE, stall="any")
    gm.do("journal.rewind", to=opening)
    gm.do("clock.finish")
    gm.do("game.reset")
    gm.do("seat.add", name="<xmp>Eve", role="player", team=game.bob.seat.team)
    gm.do("game.rename", name="<xmp>Ours")
    with override_settings(EMAIL_HOST="127.0.0.1"):
        gm.do("seat.mail", seat=game.ann)
    gm.do("seat.recast", seat=game.dee, name="<xmp>Di")
    gm.do("seat.reissue", seat=game.al)
    gm.do("game.archive")


@secret("Ann")
def a_factions_orders_and_what_they_build_and_move(game):
    def play(other):
        game.ann.order(
            "move", units="Lancers" if other else "Guards", path="0101" if other else "0202"
        )
        game.ann.order("build_nuke" if other else "garrison", hex="0101")
        if other:
            game.ann.attack("battle", "Scouts")
        game.month(*() if other else (12,))
        game.next_turn()

    return play


@secret("Ann")
def a_factions_forces_pools_and_stockpiles(game):
    def play(other):
        game.amend("unit", "Lancers", lost=2 if other else 3, hex="0301" if other else "0303")
        game.amend("hex", "0101", nukes=1 + other)
        game.amend("character", "Duke", hex="0102" if other else "0201")
        game.adjust("Red", "rp", 1 + other)

    return play


@secret("Ann", "Bob")
def a_pact_and_a_message(game):
    def play(other):
        if other:
            game.ann.agree("trade", game.bob, rp="5")
            game.ann.do(
                "message.start", title="Psst", text="Now", to=[f"team:{game.bob.seat.team_id}"]
            )

    return play


@secret("Ann")
def where_a_passing_force_is_bound_and_what_for(game):
    def play(other):
        if other:
            game.ann.attack("naval_engagement", "Runner", "0402 0502")
        else:
            game.ann.order("move", units="Runner", path="0402 0403")
        game.month()
        game.ann.move("begin")

    return play


@secret("Bob")
def what_a_raid_does_not_meet(game):
    def play(other):
        game.amend("unit", "Keshik", quality="elite" if other else "veteran")
        game.ann.attack("resource_raid", "Scouts")
        game.month()
        with dice(9):
            game.ann.move("begin")
        game.ann.move("press_on")

    return play


@secret("Ann")
def who_takes_losses_first(game):
    game.ann.attack("invasion", "Lancers, Scouts")
    game.month()
    game.ann.move("begin")
    return lambda other: game.ann.move("screen", units="Lancers" if other else "Scouts")


@secret()
def a_report_that_has_not_been_released(game):
    game.process()
    report = Report.objects.get(faction=game.ann.faction)
    return lambda other: game.control.do(
        "campaign.edit_report", report=report, text=f"It is {other}"
    )


story({"control": online.DISCORD})(online.a_discord_server_is_asked_for)
