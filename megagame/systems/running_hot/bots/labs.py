"""Researchers, at the table and in the tree."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from megagame.core.kit.bots import WATCH, Bot, Steps, Tap, habit, tap
from megagame.core.kit.panel import Data
from megagame.running_hot_base.roles import RESEARCH
from research import rules


@habit([RESEARCH], "action")
def sit_at_the_table(me: Bot) -> Steps:
    while "hand" in (table := me.see("research_table")) and table["state"] != "out":
        if table["state"] == "away":
            yield 60
            yield tap("research.return")
        elif not table["my_go"]:
            yield 25 if len(table["players"]) > 2 else WATCH
        else:
            yield _go(me, table)
            for each in me.see("scoring")["equations"]:
                suit = each["takings"][0]["suit"]
                bonus = [each["bonus"] * (name == suit) for name in table["suits"]]
                yield tap("research.score", equation=each["id"], suit=suit, bonus=bonus)
    if table.get("real_cards"):
        yield 600
        yield tap(
            "research.enter_points", **{suit: me.rng.randint(1, 9) for suit in table["suits"]}
        )


def _go(me: Bot, table: Data) -> Tap:
    if me.chance(0.04):
        return tap("research.leave" if me.chance(0.5) else "research.pass")
    faces = {
        card["id"]: rules.Face(*(card[name] for name in rules.Face._fields))
        for card in table["hand"] + table["pool"]
    }
    hand, best, most = {card["id"] for card in table["hand"]}, tap("research.pass"), 0
    for size in (1, 2, 3):
        sets = [
            ids
            for ids in combinations(faces, size)
            if len({faces[pk].suit for pk in ids} - {rules.WILD}) <= 1
        ]
        for a, b in combinations(sets, 2):
            if len({*a, *b}) == 2 * size and hand & {*a, *b}:
                with suppress(rules.Illegal):
                    score = rules.judge(
                        [faces[pk] for pk in a], [faces[pk] for pk in b], table["suits"]
                    )
                    if (points := max(side.total for side in score.sides) + score.bonus) > most:
                        best, most = tap("research.play", a=[*a], b=[*b]), points
    return best


def _nodes(nodes: list[Data]) -> Iterator[Data]:
    for node in nodes:
        yield node
        yield from _nodes(node["children"])


@habit([RESEARCH], "setup")
def climb(me: Bot) -> Steps:
    yield me.rng.uniform(400, 600)
    yield from _tidy(me)
    for _ in range(3):
        tree = [node for group in me.see("tree")["groups"] for node in _nodes(group["nodes"])]
        if not (ready := [node for node in tree if node["status"] == "ready"]):
            break
        card = me.see("technology", technology=me.rng.choice(ready)["id"])
        yield tap(
            "research.research", technology=card["card"]["id"], facility=card["homes"][0]["id"]
        )

    for node in me.some([each for each in tree if each["status"] == "owned"]):
        card = me.see("technology", technology=node["id"])
        if card["again"] and not card["missing"]:
            yield tap("research.again", technology=node["id"])
        elif card["rivals"] and me.chance(0.15):
            yield tap(
                "research.share", technology=node["id"], to=me.rng.choice(card["rivals"])["id"]
            )
    if me.chance(0.08):
        yield tap(
            "research.propose", name=f"{me.name}’s hunch no. {me.turn}", description="It may work."
        )
    if me.chance(0.4):
        yield from _improve_the_deck(me)


def _tidy(me: Bot) -> Steps:
    vault = me.see("vault")
    for copy in vault["loose"][:1]:
        for home in me.some([each for each in copy["homes"] if not each["why_not"]]):
            yield tap("research.store_copy", copy=copy["id"], facility=home["id"])
            return
    stored = [each for place in vault["places"] for each in place["technologies"]]
    for each in me.some([each for each in stored if each["form"]] or stored):
        if each["form"] and me.chance(0.4):
            yield tap("research.take_out", copy=each["id"])
        elif me.chance(0.2):
            for home in me.some([to for to in each["moves"] if not to["why_not"]]):
                yield tap("facility.move_technology", technology=each["id"], to=home["id"])


def _improve_the_deck(me: Bot) -> Steps:
    deck = me.see("deck")
    taps = [tap("research.buy_card", card=c["id"]) for c in deck["for_sale"] if not c["why_not"]]
    taps += [
        tap("research.upgrade", card=card["id"], suit=way["suit"])
        for card in deck["cards"]
        for way in card["upgrades"]
        if way["able"]
    ]
    yield from me.some(taps)
