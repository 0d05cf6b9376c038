from unittest.mock import patch

from django.test import override_settings

from facilities import shop
from facilities.models import Auction
from megagame.core.journal import engine
from megagame.parts.upkeep.models import Item
from research.models import Storage
from tests.cast import refused
from tests.everything.systems import online
from tests.everything.systems.running_hot.stories import PLAYERS, story


@story(
    {
        "control": """clock.start clock.pause clock.resume clock.extend clock.hold clock.advance
            clock.finish tracker.adjust journal.undo announcement.send seat.reissue
            setting.change upkeep.stage upkeep.strike upkeep.commit""",
        PLAYERS: "credits.pay",
        "": "upkeep.prepare",
    }
)
def control_runs_a_turn(game):
    control, acme = game.control, game.holder("Acme")
    for name in ("start", "pause", "resume", "hold"):
        control.do(f"clock.{name}")
    control.do("clock.extend", seconds=-30)
    game.undo(game.adjust(game.ada, "wounds", 2))
    game.set("action_minutes", 20)
    game.ceo.do("credits.pay", to=game.ada.purse, amount=3, note="<xmp>Thanks")
    control.do("announcement.send", to="public", text="<xmp>Hello")
    control.do("upkeep.stage", holder=acme, tracker="income", delta=2, reason="<xmp>Good news")
    control.do("upkeep.strike", item=Item.objects.get(game=game.id))
    game.until("team_time")
    control.do("upkeep.commit", turn=1)
    game.advance()
    control.do("clock.finish")
    control.do("seat.reissue", seat=game.press)


@story(
    {
        "ceo": "facility.build",
        "control": "facility.found facility.store shop.release shop.auction shop.close_auction",
        "control security": """facility.install facility.remove facility.reorder facility.budget
            facility.direct""",
        "control security research": "facility.move_technology",
        "security": "facility.repeat shop.buy shop.bid",
    }
)
def a_corporation_sets_up(game):
    control, security, lab = game.control, game.security, game.facility("Lab")
    game.until("setup")
    game.ceo.do("facility.build", type=lab.type, name="<xmp>Annex")
    control.do("facility.found", type=lab.type, name="<xmp>Crypt")
    control.do("facility.store", technology=game.card("Kite"), facility=game.facility("HQ"))
    porridge = Storage.objects.get(game=game.id, copy__card__name="Porridge")
    game.research.do("facility.move_technology", technology=porridge, to=game.facility("Fort"))
    control.do("shop.release", card=game.card("P9"), stock=1)
    security.do("shop.buy", card=game.card("Camera"))
    control.do("shop.auction", card=game.card("Oracle"), reserve=2)
    auction = Auction.objects.get(game=game.id)
    security.do("shop.bid", auction=auction, amount=2)
    control.do("shop.close_auction", auction=auction)
    for name in ("Guard", "Door"):
        security.do("facility.install", facility=lab, card=game.card(name))
    guard, door = game.installed("Guard"), game.installed("Door")
    security.do("facility.reorder", facility=lab, order=[guard.pk, door.pk])
    security.do("facility.remove", installation=door)
    security.do("facility.budget", facility=lab, amount=3)
    security.do("facility.direct", facility=lab)
    game.next_turn()
    security.do("facility.repeat")


@story(
    {
        "control": """seat.view seat.nudge seat.add seat.recast card.move tracker.key_in
            clock.step_back journal.rewind game.set_webhook game.open_books"""
    }
)
def control_mends_things(game):
    control = game.control
    game.until("setup")
    control.do("seat.view", seat=game.ada)
    control.do("seat.nudge", about="budgets")
    control.do("seat.add", name="<xmp>Zed", role="runner", team=game.ada.seat.team)
    control.do("card.move", card=game.security.copy("Door"), to=game.holder("Rival"))
    control.do("tracker.key_in", cells=[f"{game.ada.purse.pk}:credits:5=9"], reason="<xmp>Paper")
    control.do("game.set_webhook", address="https://discord.com/api/webhooks/1/abc")
    game.advance()
    control.do("clock.step_back")
    control.do("journal.rewind", to=game.log.filter(command="clock.start").get())
    control.do("seat.recast", seat=game.fay, name="<xmp>Faye")
    control.do("clock.finish")
    control.do("game.open_books")


@story({"control": "clock.go_past"})
def control_goes_past_a_step_that_fails(game):
    game.until("setup")
    broken = patch.object(shop, "Auction", **{"objects.filter.side_effect": KeyError("<xmp>")})
    with broken, patch.object(engine, "logger"), refused("Auctions close"):
        game.advance()
    game.control.do("clock.go_past", stall=game.control.panel("alarms")["troubles"][0]["stall"])


@story({"control": "bots.fill bots.seat bots.dismiss clock.speed game.reset"})
def control_rehearses(game):
    control = game.control
    control.do("bots.fill", speed=5, start=True)
    control.do("bots.seat", seat=game.ada, bot=False)
    control.do("clock.speed", speed=2)
    control.do("announcement.send", to="public", text="<xmp>Only practising")
    control.do("bots.dismiss")
    control.do("game.reset")


@story({"control": "pack.import"})
def an_organiser_corrects_the_pack(game):
    game.table("Tax")
    game.defend("Camera")
    game.imports(
        protection="code,name,kind,cost,challenge\nP2,<xmp>Eye,physical,3,Hack\nP0,M,cyber,1,X",
        roster="code,name,role,team,brawn\nADA,Ada,runner,DOGS,1",
        technologies="code,name,cog\nT4,Big Kite,9",
        agendas="code,name,resolution_1,resolution_2\nA1,Taxes,Up,Down",
        settings="setting,value\ngo_seconds,30",
    )


@story({"control": "seat.mail game.rename game.archive"})
def control_writes_to_the_cast(game):
    game.imports(roster="name,role,player,email,briefing\nAda,runner,<xmp>A,a@example.org,<xmp>Hi")
    game.control.do("game.rename", name="<xmp>Ours")
    with override_settings(EMAIL_HOST="127.0.0.1"):
        game.control.do("seat.mail", seat=game.ada)
    game.control.do("game.archive")


story({"control": online.DISCORD})(online.a_discord_server_is_asked_for)
