"""Payments, trades, requests and the press, where a game has them."""

from contextlib import suppress

from megagame.core.kit.bots import Bot, Steps, tap


def deal(me: Bot) -> Steps:
    yield me.rng.uniform(10, 50)
    for holder in me.see("own_numbers")["holders"] if me.chance(0.1) else ():
        for name in me.some(holder["editable"]):
            yield tap(
                "tracker.edit", holder=holder["id"], tracker=name, delta=me.rng.choice([-1, 1])
            )
    for offer in me.see("offers").get("offers", ()):
        if offer["state"] == "open" and not offer["mine"]:
            yield tap("trade.accept" if me.chance(0.6) else "trade.cancel", offer=offer["id"])
    if me.chance(0.04) and (purse := me.see("pay")).get("payees"):
        currency, payee = (me.rng.choice(purse[each])["id"] for each in ("currencies", "payees"))
        yield tap("currency.pay", currency=currency, to=payee, amount=1)
    if me.chance(0.05) and (stall := me.see("trading")).get("partners"):
        points = [int(each["have"] >= 1) for each in stall["points"][:1]]
        gifts = {"give": [each["id"] for each in me.some(stall["mine"])], "give_points": points}
        if gifts["give"] or any(points):
            yield tap("trade.offer", to=me.rng.choice(stall["partners"])["id"], **gifts)
    yield from _ask(me)


def _ask(me: Bot) -> Steps:
    if me.chance(0.03) and me.see("asking").get("desks"):
        yield tap("desk.ask", text="May we try something else?")
        for request in me.see("requests")["requests"] if me.chance(0.4) else ():
            if request["open"]:
                yield tap("desk.withdraw", request=request["id"])


def write(me: Bot) -> Steps:
    yield me.rng.uniform(10, 50)
    for outlet in me.some(me.see("tip_line").get("outlets", ())) if me.chance(0.03) else ():
        yield tap("press.tip", outlet=outlet["id"], text="Ask where the money went.")
    with suppress(LookupError):
        if me.see("newsroom").get("off"):
            return
        headline = f"Turn {me.turn}: sources say little"
        yield tap("press.draft" if me.chance(0.3) else "press.publish", headline=headline)
        for story in me.some(me.see("own_stories")["stories"]) if me.chance(0.5) else ():
            if story["state"] == "draft":
                yield tap("press.discard", story=story["id"])
            elif story["state"] == "published" and me.chance(0.5):
                yield tap("press.correct", story=story["id"], headline=f"{headline} more")
            elif story["state"] == "published":
                yield tap("press.retract", story=story["id"])
