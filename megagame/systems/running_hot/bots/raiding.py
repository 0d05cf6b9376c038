"""Runners on a run, and what they do with the takings."""

from megagame.core.kit.bots import WATCH, Bot, Steps, Tap, habit, tap
from megagame.core.kit.panel import Data
from megagame.running_hot_base.roles import RUNNING_ROLES


def move(name: str, run: Data, /, **fields: object) -> Tap:
    return tap(f"run.{name}", run=run["id"], step=run["tick"], **fields)


def answer(me: Bot, question: Data) -> Tap:
    return tap(
        "card.answer", question=question["id"], answer=me.rng.choice(question["options"])["value"]
    )


def read_out(run: Data) -> Tap:
    """A bot can't read a manual card, so it calls it a middling one."""
    if "declare_challenge" in run["moves"]:
        return move("declare_challenge", run, skill="brawn", strength=3, either=True)
    return move("declare_consequence", run, wounds=1, alerts=1)


@habit(RUNNING_ROLES, "action")
def raid(me: Bot) -> Steps:
    yield 55
    while (plan := me.see("my_run"))["state"] in ("group", "live"):
        run = plan["run"]
        if plan["state"] == "group":
            yield WATCH if run["leads"] else 90
        elif not any(each.get("leads") and each["id"] == me.id for each in run["crew"]):
            yield 90
        elif run["mine"]:
            yield _lead(me, run)
        else:
            yield WATCH
    if plan.get("won"):
        yield from _share_out(me)


def _lead(me: Bot, run: Data) -> Tap:
    crew = [each for each in run["crew"] if each["state"] == "in"]
    cards = [each for each in run["hand"] if each["card"]["automatic"] and not each["why_not"]]
    if question := run["pending"]:
        return answer(me, question)
    for card in me.some([each for each in cards if each["timely"]]) if me.chance(0.4) else ():
        return move("play", run, card=card["id"], way=card["way"])
    match run["step"]:
        case "declare":
            return read_out(run)
        case "challenge":
            cards = [each for each in cards if not each["timely"]]
            if cards and run["tests"][0]["chance"] < 0.5 and me.chance(0.7):
                return move("play", run, card=me.rng.choice(cards)["id"])
            return move("roll", run)
        case "consequence":
            spare = {each["id"]: each["body"] - each["wounds"] for each in crew}
            answers = [each["value"] for each in run.get("options", ())]
            return move("take", run, answer=max(answers, key=lambda a: spare.get(a, 0), default=""))
        case "ending":
            able = [each for each in run["bearers"] if not each["falls"]]
            if able and able[0]["price"] == 1 and me.chance(0.5):
                return move("ignore_end", run, runner=able[0]["id"])
            return move("accept_end", run)
        case "breather":
            spent = all(each["body"] - each["wounds"] <= 1 for each in crew) or run["alerts"] > 11
            if spent and not run["trapped_by"]:
                return move("leave", run, everyone=True)
            return move("press_on", run)
        case "technology":
            if me.chance(0.08):
                return move("put_back", run)
            if not (able := [each["action"] for each in run["attempts"] if each["able"]]):
                return move("put_back", run)
            action = "steal" if "steal" in able else "destroy" if me.chance(0.15) else "copy"
            return move("attempt", run, action=action)
    return _access(me, run)


def _access(me: Bot, run: Data) -> Tap:
    if not run["accesses"]:
        return move("get_out", run)
    choices = [move("access", run, face_down=place) for place in run["face_down"][:1]]
    if run["credits"]:
        choices.append(move("take_credits", run))
    for virus in run["viruses"]:
        return move("plant", run, card=virus["id"])
    for effect in run["effects"]:
        choices.append(move("use_effect", run, effect=effect, facility=None))
        if effect in ("spy", "look_up"):
            choices[-1].fields["facility"] = me.rng.choice(run["targets"])["id"]
    for card in run["locations"]:
        if card["facility"] == run["facility"]:
            return move("use_location", run, card=card["id"])
    return me.rng.choice(choices) if choices and me.chance(0.95) else move("get_out", run)


def _share_out(me: Bot) -> Steps:
    if (take := me.see("take")) and any(shares := [each["share"] for each in take["crew"]]):
        yield tap("trade.split", run=take["run"], shares=shares)
    for paper in me.see("kit")["certificates"]:
        yield tap("trade.cash_certificate", certificate=paper["id"], dump=me.chance(0.3))
    for note in me.see("notebook")["intel"]:
        if note["looks"] and note["lines"] and not note["lines"][0]["card"]:
            yield tap("run.read_card", intel=note["id"], card=0)
    trading = me.see("trading")
    buyers = [each for each in trading["partners"] if each["role"] == "research"]
    for loot in [each for each in trading["mine"] if each["technology"]][:1]:
        for buyer in me.some(buyers):
            yield tap("trade.offer", to=buyer["id"], give=[loot["id"]], want_credits=4)
