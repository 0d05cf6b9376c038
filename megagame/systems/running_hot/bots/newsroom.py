"""The press, and the government's statements."""

from megagame.core.kit.bots import Bot, Steps, habit, tap
from megagame.running_hot_base.roles import GOVERNMENT, PRESS

HEADLINES = (
    "No comment from {}",
    "Questions mount for {}",
    "The truth about {}",
    "A very good night for {}",
    "Lights burn late at {}",
)


@habit([PRESS, GOVERNMENT], "action")
def file_copy(me: Bot) -> Steps:
    yield me.rng.uniform(100, 700)
    team = me.rng.choice(me.see("editor")["teams"])
    copy = {"headline": me.rng.choice(HEADLINES).format(team["name"]), "tags": [team["id"]]}
    yield tap("press.draft" if me.chance(0.2) else "press.publish", **copy, body="More follows.")
    for story in me.some(me.see("newsroom")["stories"]):
        same = {"story": story["id"], "headline": story["headline"]}
        if story["state"] == "draft":
            yield (
                tap("press.discard", story=story["id"])
                if me.chance(0.5)
                else tap("press.publish", **same)
            )
        elif story["state"] == "published" and me.chance(0.2):
            yield tap("press.correct", **same, body="It was worse than we said.")
        elif story["state"] == "published" and me.chance(0.15):
            yield tap("press.retract", story=story["id"], note="Our source was mistaken.")
