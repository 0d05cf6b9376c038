"""CEOs: building, hiring and the Council."""

from megagame.core.kit.bots import WATCH, Bot, Steps, Tap, habit, tap
from megagame.core.kit.panel import Data
from megagame.running_hot_base.roles import CEO, GOVERNMENT

SITES = ("Annex", "Works", "Yard", "House")
CHORES = ("Lose a rival's prototype", "Find out what they are building", "Make a file go away")


@habit([CEO], "setup")
def invest(me: Bot) -> Steps:
    yield me.rng.uniform(130, 400)
    plans = me.see("build")
    for kind in me.some([each for each in plans["types"] if each["cost"] <= plans["have"] - 8]):
        if me.chance(0.5):
            name = f"{me.name.split()[-1]} {me.rng.choice(SITES)} {me.turn}"
            yield tap("facility.build", type=kind["id"], name=name)
    if me.chance(0.5):
        return
    hiring = me.see("hiring")
    for job in hiring["jobs"]:
        yield tap(
            "job.renew" if job["expiring"] and me.chance(0.5) else "job.withdraw", job=job["id"]
        )
    for contract in hiring["contracts"]:
        if not contract["progress"]:
            yield tap("work.cancel_contract", contract=contract["id"])
    if me.chance(0.6):
        yield tap("job.post", fee=me.rng.randint(3, 8), description=me.rng.choice(CHORES))
    elif plans["have"] > 10:
        for runner in me.some(me.see("contracting")["runners"]):
            terms = {"description": "Test our locks", "skill": "hack", "successes": 3, "fee": 4}
            yield tap("work.offer_contract", runner=runner["id"], **terms)


@habit([CEO], "setup")
def set_the_agenda(me: Bot) -> Steps:
    if not (council := me.see("council")).get("in_chair"):
        return
    yield 20
    for item in me.some(me.see("council")["dealt"]):
        yield tap("council.discard", item=item["id"])
    council = me.see("council")
    if council["held"] and council["may_promote"] and not council["full"]:
        yield tap("council.promote", item=council["held"][0]["id"])
    for item in me.some([each for each in council["items"] if each["state"] == "tabled"]):
        if me.chance(0.3):
            yield tap("council.amend", item=item["id"], text="Refer it to a committee")
    while True:
        for item in me.see("council").get("submitted", ())[:1]:
            yield tap("council.rule", item=item["id"], ruling="important")
        yield 60


@habit([CEO], "action")
def sit(me: Bot) -> Steps:
    yield me.rng.uniform(10, 30)
    while items := [
        each for each in me.see("council").get("items", ()) if each["state"] != "passed"
    ]:
        item = items[0]
        if item["state"] == "voting" and item["weight"]:
            if item["chairing"] and item["untouched"] and not item["secret"] and me.chance(0.4):
                yield tap("council.make_secret", item=item["id"])
            elif item["chairing"] or not me.chance(0.04):
                yield _ballot(me, item)
            else:
                yield 150
        elif item["state"] == "counted" and item["chairing"]:
            winner = next(each for each in item["resolutions"] if each["leading"])
            yield tap("council.announce", item=item["id"], resolution=winner["number"])
        elif item["state"] == "tabled" and "amendments" in item:
            yield tap("council.open", item=item["id"])
        elif item["state"] == "voting" and item["chairing"]:
            stuck = not item["closable"]["remaining_ms"] and me.chance(0.5)
            yield tap("council.close", item=item["id"]) if stuck else 30
        else:
            yield WATCH if item["state"] == "tabled" else 45


def _ballot(me: Bot, item: Data) -> Tap:
    def worth(resolution: Data) -> float:
        return str(resolution["does"]).count("+") + 2 * me.rng.random()

    options = item["resolutions"]
    if item["weight"] > 1 and me.chance(0.12):
        shares = [item["weight"] - 1, 1, *[0] * (len(options) - 2)]
        return tap("council.split", item=item["id"], shares=shares)
    return tap("council.vote", item=item["id"], resolution=max(options, key=worth)["number"])


@habit([GOVERNMENT], "setup")
def petition(me: Bot) -> Steps:
    if not me.chance(0.7):
        return
    if not me.see("drafts")["items"]:
        resolutions = ["Hold an inquiry", "Leave well alone"]
        yield tap("council.draft", title=f"The events of turn {me.turn}", resolutions=resolutions)
        yield 60
    for item in me.see("drafts")["items"]:
        agreed = item["state"] == "agreed" and me.chance(0.7)
        yield tap("council.submit" if agreed else "council.withdraw", item=item["id"])
