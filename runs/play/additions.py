"""What Security can pay to add to a consequence, besides the card's own Charge."""

from typing import NamedTuple

from megagame.core.kit.errors import Refused
from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording import read_consequence
from megagame.running_hot_base.wording.effects import Effects, When
from megagame.running_hot_base.wording.rules import Per
from runs import abilities, settings
from runs.play import spending
from runs.play.table import Play, RunState

FOR_ALERTS = {"1 Tag": 2, "1 Wound": 5, "Retry": 12, "End the Run": 15}


class Addition(NamedTuple):
    label: str
    text: str
    cost: int
    # It is paid for with Alerts alone.
    alerts_only: bool


def offered(table: RunState) -> dict[str, Addition]:
    """By the word that counts its uses. Runners can work out whether there are any."""
    found, here = {}, table.encounter
    if table.scene.setting(settings.ALERT_EFFECTS):
        ends = {each["text"] for each in here.added} & {"Retry", "End the Run"}
        for text, cost in FOR_ALERTS.items():
            if cost <= table.run.alerts and text not in ends:
                found[f"alerts/{cost}"] = Addition(text, text, cost, alerts_only=True)
    for ability in (
        abilities.rules_of(table.scene, table.hired_gun, When.DIRECTING) if table.hired_gun else ()
    ):
        limit = ability.rule.limit
        key = ability.id if limit and limit.per is Per.RUN else f"{ability.id}@{here.number}"
        if table.run.spent.count(key) < (limit.times if limit else 1):
            text = fx.sentences(
                it.added for it in ability.rule.effects if isinstance(it, fx.Worsen)
            )
            cost = ability.rule.price.amount if ability.rule.price else 0
            found[key] = Addition(
                f"{ability.name}: {text.removesuffix('.')}", text, cost, alerts_only=False
            )
    return found


def add(play: Play, key: str) -> None:
    if (addition := offered(play).get(key)) is None:
        raise Refused("That can't be added now.")
    paid = spending.spend(play, addition.cost, "Adding to", addition.alerts_only)
    play.spend(key)
    play.encounter.change(
        added=[*play.encounter.added, {"text": addition.text, "paid": list(paid)}]
    )
    play.say(f"Security adds {addition.label}.")


def added(table: RunState) -> Effects:
    return tuple(
        it
        for each in table.encounter.added
        for it in read_consequence(each["text"], table.lingo) or ()
    )
