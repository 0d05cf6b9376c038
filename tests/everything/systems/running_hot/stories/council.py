from council.models import Amendment
from megagame.parts.press.models import Story
from megagame.parts.upkeep.models import ToDo
from tests.everything.systems.running_hot.stories import PLAYERS, story


def propose(game, title):
    game.ada.do("council.draft", title=title, text="<xmp>Why", resolutions=["<xmp>Yes", "No"])
    item = game.agenda(title)
    game.control.do("council.review", item=item, remarks="<xmp>Bold")
    game.ada.do("council.submit", item=item)
    return item


@story(
    {
        PLAYERS: "council.draft council.submit council.withdraw",
        "control ceo": "council.discard council.rule council.promote council.amend",
        "control": """council.review council.sign_off council.attach council.force council.drop
            council.seat council.unseat council.set_rotation council.appoint council.mark""",
        "": "council.recess",
    }
)
def the_council_sets_its_agenda(game):
    control = game.control
    tax = game.table("Tax")
    game.ada.do("council.withdraw", item=propose(game, "Whim"))
    item = propose(game, "<xmp>Holidays")
    game.ceo.do("council.rule", item=item, ruling="important")
    control.do("council.promote", item=item)
    game.ceo.do("council.amend", item=tax, text="<xmp>Rival")
    control.do("council.sign_off", amendment=Amendment.objects.get(game=game.id))
    control.do("council.attach", item=tax, resolution=4, does="Income -1 for Rival")
    control.do("council.seat", seat=game.minister, weight=2)
    control.do("council.set_rotation", order=[game.rival_ceo.pk, game.ceo.pk])
    control.do("council.appoint", seat=game.rival_ceo)
    control.do("council.mark", seat=game.ceo)
    control.do("council.unseat", seat=game.minister)
    game.wait(300)
    control.do("clock.pause")


@story(
    {
        "control ceo": "council.open council.make_secret council.close council.announce",
        "ceo": "council.vote council.split",
        "control": "council.repeal upkeep.tick_off",
        "": "council.last_call council.time_out",
    }
)
def the_council_votes(game):
    tax = game.table("Tax")
    game.control.do("council.force", card=game.card("Curfew"))
    game.until("action")
    game.ceo.do("council.open", item=tax)
    game.ceo.do("council.make_secret", item=tax)
    game.ceo.do("council.split", item=tax, shares=[0, 3, 3])
    game.control.do("council.close", item=tax)
    game.ceo.do("council.announce", item=tax, resolution=2)
    game.control.do("upkeep.tick_off", to_do=ToDo.objects.get(game=game.id))
    game.control.do("council.repeal", item=tax)
    game.wait(780)
    game.ceo.do("council.make_secret", item=game.agenda("Curfew"))
    for player in (game.ceo, game.rival_ceo):
        player.do("council.vote", item=game.agenda("Curfew"), resolution=1)
    game.wait(60)
    game.control.do("announcement.send", to="public", text="<xmp>Curfew")
    game.next_turn()


@story(
    {
        "press government": "press.draft press.publish press.discard",
        "control press government": "press.correct press.retract",
        "control": "press.pull",
        PLAYERS: "press.tip",
    }
)
def the_press_gets_it_wrong(game):
    press, stories = game.press, Story.objects.filter(game=game.id)
    copy = {"headline": "<xmp>Shock", "body": "<xmp>Horror", "tags": [game.ceo.seat.team_id]}
    game.ada.do("press.tip", outlet=press.seat.team, text="<xmp>Psst")
    press.do("press.draft", **copy)
    press.do("press.discard", story=stories.get())
    press.do("press.publish", **copy)
    press.do("press.correct", story=stories.get(), **copy | {"body": "Less horror"})
    press.do("press.retract", story=stories.get(), note="<xmp>Sorry")
    game.control.do("press.pull", story=stories.get(), note="<xmp>Libel")
