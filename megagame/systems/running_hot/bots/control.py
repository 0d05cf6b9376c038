"""Control's desks. A bot agrees to most things, and leaves the clock alone."""

from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.bots import WATCH, Bot, Steps, habit, tap


@habit([CONTROL])
def answer_requests(me: Bot) -> Steps:
    while True:
        asked = [each for each in me.see("queue")["requests"] if not each["answered"]]
        if not asked:
            yield WATCH
        elif len(asked[0]["messages"]) == 1:
            yield tap(
                "desk.reply", request=asked[0]["id"], text="Roll for it.", roll_dice=3, needs=1
            )
        else:
            yield tap("desk.reply", request=asked[0]["id"], text="So be it.")


@habit([CONTROL], "setup")
def clerk(me: Bot) -> Steps:
    while True:
        desk = me.see("council_desk")
        amendments = (each for item in desk.get("items", ()) for each in item.get("amendments", ()))
        if desk["to_review"]:
            yield tap("council.review", item=desk["to_review"][0]["id"])
        elif waiting := next((each for each in amendments if each["waiting"]), None):
            yield tap("council.sign_off", amendment=waiting["id"])
        else:
            yield 45


@habit([CONTROL], "setup")
def keep_shop(me: Bot) -> Steps:
    for ware in me.some(me.see("stockroom")["rumoured"]):
        yield tap("shop.auction", card=ware["card"]["id"], reserve=2)
    for proposal in (desk := me.see("proposals")).get("proposals", ()):
        yield tap(
            "research.price", proposal=proposal["id"], **dict.fromkeys(desk["suits"], desk["start"])
        )
    # The last turn's points are never spent, so real cards can be tried without skewing a report.
    if 1 < me.turn == me.last_turn:
        yield tap("setting.change", setting="research_table", value=0)
