"""What any player does: trades, tips and asking Control."""

from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.bots import WATCH, Bot, Steps, habit, tap
from megagame.running_hot_base.roles import ROLES

PLAYERS = ROLES.keys() - {CONTROL}


@habit(PLAYERS)
def answer_offers(me: Bot) -> Steps:
    while True:
        offers = [o for o in me.see("offers")["offers"] if o["state"] == "open" and not o["mine"]]
        for offer in offers:
            if offer["get"] and me.chance(0.7):
                asked = me.see("accepting", offer=offer["id"]) if offer["takes_things"] else {}
                give = [
                    thing["id"]
                    for choice in asked.get("choices", ())
                    for thing in choice["options"][: choice["number"]]
                ]
                yield tap("trade.accept", offer=offer["id"], give=give)
            else:
                yield tap("trade.cancel", offer=offer["id"])
        if not offers:
            yield WATCH


@habit(PLAYERS, "setup")
def mingle(me: Bot) -> Steps:
    if not me.chance(0.1):
        return
    yield me.rng.uniform(0, 600)
    match me.rng.choice(["tip", "pay", "ask"]):
        case "tip":
            for outlet in me.some(me.see("tip_line")["outlets"]):
                yield tap("press.tip", outlet=outlet["id"], text="Ask where the money went.")
        case "pay":
            payees = [
                each
                for group in me.see("pay")["groups"]
                for each in group["payees"]
                if each["id"] != me.purse
            ]
            yield tap(
                "credits.pay", to=me.rng.choice(payees)["id"], amount=1, note="For your trouble"
            )
        case "ask":
            yield tap("desk.ask", text="Could I talk my way into the mayor's party?")
            yield 90
            for request in me.see("requests")["requests"]:
                if request["roll"]:
                    move = "desk.withdraw" if me.chance(0.35) else "desk.roll"
                    yield tap(move, request=request["id"])
