from megagame.core.kit.bots import WATCH, Bot, Steps, Tap, habit, tap
from megagame.core.kit.panel import Data
from megagame.running_hot_base.roles import FREELANCER, SECURITY
from megagame.systems.running_hot.bots.raiding import move, read_out

# What Security leaves in the purse for the CEO.
RESERVE = 6


@habit([SECURITY], "setup")
def fortify(me: Bot) -> Steps:
    yield me.rng.uniform(20, 120)
    shop = me.see("shop")
    spend = shop["have"] - RESERVE
    for auction in shop["auctions"]:
        if (
            auction["open"]
            and not auction["ours"]
            and auction["least"] < spend / 2
            and me.chance(0.5)
        ):
            yield tap("shop.bid", auction=auction["id"], amount=auction["least"])
    wares = [each for each in shop["sale"] if each["stock"] and each["price"] <= spend / 2]
    for ware in me.some(wares, 2):
        yield tap("shop.buy", card=ware["card"]["id"], price=ware["price"])

    defences = me.see("defences")
    sites = [each for each in defences["facilities"] if each["may_work"]]
    for spare in defences["hand"]:
        card = spare["card"]
        stacks = [
            (site, stack["cards"])
            for site in me.some(sites, len(sites))
            for stack in site["stacks"]
            if stack["kind"] == card["kind"]
            and len(stack["cards"]) < stack["slots"]
            and all(each["card"]["name"] != card["name"] for each in stack["cards"])
        ]
        if stacks:
            site, cards = min(stacks, key=lambda each: len(each[1]))
            cards.append({"card": card})
            yield tap("facility.install", facility=site["id"], card=card["id"])
    for item in (it for site in sites for stack in site["stacks"] for it in stack["cards"]):
        if item.get("may_collect"):
            yield tap("facility.collect", installation=item["id"])
    if me.chance(0.25):
        yield from _rearrange(me)
    yield from _budget(me, sites)


def _rearrange(me: Bot) -> Steps:
    sites = [each for each in me.see("defences")["facilities"] if each["may_work"]]
    deep = [(site, s["cards"]) for site in sites for s in site["stacks"] if len(s["cards"]) > 1]
    for site, cards in me.some(deep):
        ids = [each["id"] for each in cards]
        if me.chance(0.5):
            yield tap("facility.remove", installation=ids[0])
        else:
            yield tap("facility.reorder", facility=site["id"], order=[*ids[1:], ids[0]])


def _leaves_a_choice(site: Data) -> bool:
    """Directing counts for most where a card lets Security choose."""
    cards = (each["card"] for stack in site["stacks"] for each in stack["cards"])
    return any("security choos" in card["consequence"].casefold() for card in cards)


def _budget(me: Bot, sites: list[Data]) -> Steps:
    have, plan = me.see("shop")["have"], me.see("plan")
    if plan.get("last") and plan["last_total"] <= have and me.chance(0.5):
        yield tap("facility.repeat")
        return
    chosen = me.some(sites, 3)
    for place, site in enumerate(sorted(chosen, key=_leaves_a_choice, reverse=True)):
        if amount := min(have // 4, 3 if place else 6):
            yield tap("facility.budget", facility=site["id"], amount=max(0, amount))
        if not place and site["may_direct"]:
            yield tap("facility.direct", facility=site["id"])


@habit([SECURITY], "setup")
def hire(me: Bot) -> Steps:
    yield 400
    for offer in me.see("hired_guns")["offers"]:
        yield tap("facility.hire", offer=offer["id"], accept=me.chance(0.7))


@habit([SECURITY, FREELANCER], "action")
def direct(me: Bot) -> Steps:
    while incursions := me.see("incursions"):
        waiting = [run for run in incursions["large"] if run["mine"]]
        yield _answer(me, waiting[0]) if waiting else WATCH


def _answer(me: Bot, run: Data) -> Tap:
    match run["step"]:
        case "declare":
            return read_out(run)
        case "choice":
            return move("choose", run, answer=me.rng.choice(run["options"])["value"])
        case "charge":
            additions = [each for each in run["additions"] if each["able"]]
            if additions and me.chance(0.25):
                return move("add", run, addition=max(additions, key=lambda it: it["cost"])["key"])
            able = (cost := run["card"]["charge_cost"]) is not None and cost <= run["funds"]
            return move("charge" if able and me.chance(0.7) else "no_charge", run)
    # A spent Alert no longer adds strength.
    if "pay_from" in run["moves"] and run["alert_credits"] and not run["budget_first"]:
        return move("pay_from", run)
    plain, boosted, *_ = run["activations"]
    if not run["active"] and (plain["cost"] > run["funds"] or me.chance(0.1)):
        return move("skip", run)
    return move("boost" if boosted["cost"] <= run["funds"] and me.chance(0.5) else "activate", run)
