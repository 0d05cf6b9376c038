"""Runners and freelancers, between runs."""

from megagame.core.kit.bots import WATCH, Bot, Steps, habit, tap
from megagame.running_hot_base.roles import RUNNING_ROLES
from runs.models import Member, Worker

LEADS = 0.22


def numbers(me: Bot) -> dict[str, int]:
    return {each["tracker"]: each["value"] for each in me.see("my_numbers")["numbers"]}


@habit(RUNNING_ROLES, "setup")
def gear_up(me: Bot) -> Steps:
    if me.turn > 1 and not me.chance(0.3):
        return
    yield me.rng.uniform(0, 60)
    market = me.see("market")
    wares = [s for s in market["stalls"] if s["stock"] and s["price"] <= market["have"] - 2]
    for stall in me.some(wares):
        yield tap("shop.buy_equipment", card=stall["id"], price=stall["price"])
    kit = me.see("kit")
    spare = [c for c in kit["equipment"] if c["permanent"] and not (c["equipped"] or c["why_not"])]
    for card in list({c["card"]["name"]: c for c in spare}.values())[: kit["most"] - kit["worn"]]:
        yield tap("run.equip", card=card["id"])


@habit(RUNNING_ROLES, "setup")
def plan_a_run(me: Bot) -> Steps:
    if not me.chance(LEADS):
        return
    yield me.rng.uniform(70, 300)
    plan, mine = me.see("my_run"), numbers(me)
    if plan["state"] != "free" or plan["why_not"] or mine["wounds"] > 1:
        return
    yield from _scout(me)
    yield tap("run.form")
    if not (recruits := me.see("recruits")):
        return
    run, gang = recruits["run"], recruits["gangs"][0]["runners"] if recruits["gangs"] else []
    for mate in me.some(gang, me.rng.choice([0, 1, 1, 2, 2, 3])):
        yield tap("run.invite", run=run, runner=mate["id"])
    yield 20

    places = [place for owner in me.see("targets").get("owners", ()) for place in owner["places"]]
    leads = {each["facility"] for each in me.see("notebook")["locations"]}
    for place in me.some([each for each in places if each["name"] in leads] or places):
        yield tap("run.declare", run=run, facility=place["id"])
    if me.chance(0.1):
        yield tap("run.cede", run=run)
    if me.chance(0.15):
        crew = me.see("my_run").get("run", {}).get("crew", ())
        for mate in me.some(
            [each for each in crew if each["state"] == "in" and each["id"] != me.id]
        ):
            yield tap("run.appoint", run=run, runner=mate["id"])


def _scout(me: Bot) -> Steps:
    for card in me.some([each for each in me.see("scouting")["cards"] if each["left"] != 0]):
        aims = me.see("scout", card=card["id"])
        lists = {
            "facility": "facilities",
            "corporation": "corporations",
            "technology": "technologies",
        }
        aim = {field: me.rng.choice(aims[n])["id"] for field, n in lists.items() if aims.get(n)}
        yield tap("recon.scout", card=card["id"], **aim)


@habit(RUNNING_ROLES)
def answer_invitations(me: Bot) -> Steps:
    # If it is still invited to one that it has tried to join, it was refused.
    tried = ""
    while True:
        plan = me.see("my_run")
        if asked := plan.get("invitations"):
            run = asked[0]["id"]
            keen = plan["state"] == "free" and not plan["why_not"] and numbers(me)["wounds"] < 2
            keen, tried = keen and run != tried, run
            yield tap("run.join" if keen else "run.withdraw", run=run)
            if keen and me.chance(0.2) and me.see("my_run")["state"] == "group":
                yield tap("run.lend", run=run)
        elif plan["state"] in ("free", "group"):
            me.watch_mine(Member)
            yield WATCH
        else:
            yield from me.until_next_turn()


@habit(RUNNING_ROLES, "action")
def make_a_living(me: Bot) -> Steps:
    # Long enough for a person to have invited them on a run.
    yield me.rng.uniform(100, 400)
    options = me.see("other_action")
    if options["may_recover"] and (not options["may_work"] or me.chance(0.8)):
        ward = me.see("recovery")
        cures = [
            (offer["amount"], each["treats"] != "tags", each["id"])
            for each in ward["options"]
            for offer in each["offers"]
            if offer["cost"] <= ward["have"]
        ]
        if cures:
            amount, _, option = max(cures, key=lambda cure: cure[:2])
            yield tap("recovery.take", option=option, amount=amount)
            return
    if not options["may_work"]:
        return
    contract = next((each["id"] for each in options["contracts"]), None)
    if not me.chance(0.12):
        yield tap("work.alone", contract=contract)
        return
    mates = [each["id"] for each in me.see("work")["others"][:3]]
    yield tap("work.gather", runners=mates, contract=contract)
    yield 30
    for shift in me.see("other_action")["shifts"]:
        if shift["leads"]:
            yield tap("work.go", shift=shift["id"])


@habit(RUNNING_ROLES)
def answer_work(me: Bot) -> Steps:
    while True:
        asked = [s for s in me.see("other_action")["shifts"] if not (s["joined"] or s["leads"])]
        if asked:
            yield tap("work.join" if me.chance(0.6) else "work.decline", shift=asked[0]["id"])
        else:
            me.watch_mine(Worker)
            yield WATCH


@habit(RUNNING_ROLES, "team_time")
def lie_low(me: Bot) -> Steps:
    if me.chance(0.25) and (mine := numbers(me))["tags"] and mine["credits"] >= 5:
        yield tap("recovery.buy_off")
