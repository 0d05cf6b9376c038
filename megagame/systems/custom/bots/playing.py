"""Orders, cards and votes."""

from megagame.core.kit.bots import WATCH, Bot, Steps, Tap, tap
from megagame.core.kit.panel import Data

TRIES = 4


def _filled_in(me: Bot, **which: str) -> Tap | None:
    """A way to give it that its page has no objection to."""
    if not (form := me.see("order", **which)) or form["why_not"]:
        return None
    for attempt in range(TRIES):
        fields: Data = {}
        for pick in form["picks"]:
            fitting = me.see("quote", **which, **fields)["quote"]["fitting"][pick["name"]]
            fields[pick["name"]] = me.rng.choice(fitting or [""])
        if span := form["amount"]:
            top = min(span["most"], span["value"] + 2 * (TRIES - 1 - attempt))
            fields["amount"] = str(me.rng.randint(span["least"], top))
        quote = me.see("quote", **which, **fields)["quote"]
        if quote["whole"] and not quote["why_not"]:
            said = {"text": "We have a plan."} if form["asks"] else {}
            return Tap(form["command"], form["which"] | fields | said)
    return None


def _choices(me: Bot) -> list[dict[str, str]]:
    hand = me.see("hand")
    cards = [*hand.get("cards", ()), *hand.get("roles", ())]
    orders = [*me.see("orders").get("now", ()), *(it for each in cards for it in each["orders"])]
    return [
        *({"order": each["code"]} for each in orders if not each["why_not"]),
        *({"card": it["id"]} for it in cards if it["play"] and not it["play"]["why_not"]),
    ]


def give_orders(me: Bot) -> Steps:
    yield me.rng.uniform(0, 20)
    for which in me.some(_choices(me), me.rng.randint(1, 3)):
        if move := _filled_in(me, **which):
            yield move
    for order in me.some(me.see("given")["waiting"]):
        if me.chance(0.08):
            yield tap("order.withdraw", order=order["id"])
        elif order["revisable"] and me.chance(0.1) and (move := _filled_in(me, revise=order["id"])):
            yield move
    spare = [each for each in me.see("hand").get("cards", ()) if not each["keep"]]
    if spare and me.chance(0.03 * len(spare)):
        yield tap("card.discard", card=me.rng.choice(spare)["id"])


def propose(me: Bot) -> Steps:
    yield me.rng.uniform(0, 30)
    for card in me.see("hand").get("cards", ()):
        if card["body"] and card["body"]["sitting"] and me.chance(0.3):
            yield tap("motion.propose", body=card["body"]["code"], card=card["id"])
            return
    for body in me.some(me.see("floor").get("bodies", ())) if me.chance(0.08) else ():
        yield tap("motion.propose", body=body["code"], title=f"A proposal from {me.name}"[:80])
        for motion in me.see("floor")["motions"] if me.chance(0.3) else ():
            if motion["mine"]:
                yield tap("motion.withdraw", motion=motion["id"])
                return


def vote(me: Bot) -> Steps:
    while True:
        floor = me.see("floor").get("motions", ())
        motion = next((each for each in floor if each["voter"] and not each["choice"]), None)
        if motion and motion["for_team"] and me.has_company:
            yield 20  # The team's vote is left to its person.
        elif motion:
            (choice,) = me.rng.choices(["yes", "no", "abstain"], [7, 2, 1])
            yield tap("motion.vote", motion=motion["id"], choice=choice)
        else:
            yield WATCH


def rule(me: Bot) -> Steps:
    while True:
        if queue := me.see("rulings").get("queue"):
            verdict = me.rng.choice(["roll", "roll", "failure"])
            yield tap("order.rule", order=queue[0]["id"], verdict=verdict, hold=me.chance(0.3))
        elif requests := me.see("queue").get("requests"):
            yield tap("desk.reply", request=requests[0]["id"], text="Try it and see.")
        else:
            yield WATCH
