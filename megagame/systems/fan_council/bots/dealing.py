"""Diplomacy, characters and talk; and a GM who waves everything through."""

from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.bots import WATCH, Bot, Steps, habit, tap
from megagame.systems.fan_council.bots import forms
from megagame.systems.fan_council.bots.leading import as_leader
from megagame.systems.fan_council.terms import ORDERS, RESOLVING


@as_leader(ORDERS)
def propose(bot: Bot) -> Steps:
    if bot.chance(0.3):
        asks = {it["name"]: it for it in bot.see("order", kind="trade")["asks"]}
        for other in bot.some(asks["faction"]["rows"]):
            yield tap(
                "campaign.offer", kind="trade", faction=other["id"], rp="1", want_mp=str(bot.turn)
            )


@as_leader()
def answer(bot: Bot) -> Steps:
    while True:
        offers = [it for it in bot.see("pacts")["pacts"] if it["ours_to_answer"]]
        if offers:
            yield tap(
                "campaign.accept" if bot.chance(0.6) else "campaign.end_pact", pact=offers[0]["id"]
            )
            yield 60
        else:
            yield WATCH


@as_leader(RESOLVING)
def tell_stories(bot: Bot) -> Steps:
    duels = bot.see("duels")
    for each in (it for it in duels["challenges"] if not it["ours"]):
        champions = [
            it["id"] for it in duels["characters"] if it["name"].endswith(each["text"][-8:])
        ]
        yield tap(
            "campaign.duel",
            challenge=each["id"],
            **({"character": champions[0]} if champions else {"avoid": True}),
        )
    if bot.chance(0.2):
        for stack in bot.some(bot.see("record")["stacks"]):
            yield tap(
                "campaign.add_character",
                name=f"Captain {bot.rng.choice(forms.NAMES)} {bot.turn}",
                hex=stack["code"],
            )
    for own in bot.some(bot.see("duels")["characters"]) if bot.chance(0.25) else ():
        if bot.chance(0.5):
            yield tap("campaign.fate", character=own["id"], fate="injure", text="A riding accident")
        else:
            yield tap(
                "campaign.challenge",
                character=own["id"],
                faction=bot.rng.choice(duels["factions"])["id"],
            )
    if bot.chance(0.1):
        yield tap(
            "message.start",
            board="roleplay",
            title=f"From {bot.name}",
            text="We shall not be moved.",
        )


@habit([CONTROL])
def umpire(bot: Bot) -> Steps:
    while True:
        if matters := bot.see("matters")["matters"]:
            yield tap("campaign.settle", matter=matters[0]["id"], grant=True)
        elif bot.see("processing")["unsent"]:
            yield tap("campaign.release")
        else:
            yield WATCH
