"""What a resolution does by itself: "TRACKER -1; TRACKER +2 for NAME; house_rule = 30"."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from council.terms import Terms
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Holder
from megagame.core.kit.scene import Scene
from megagame.core.kit.sheets import InText, did_you_mean, fold
from megagame.core.kit.system import Setting, Tracker
from megagame.core.kit.words import signed

_AMOUNT = r"(?P<amount>[+-] ?\d{1,4})"
_WHOSE = r"(?: (?:for|to) (?P<whose>.+))?"
FORMS = (
    re.compile(r"(?P<setting>[\w ]+?) ?= ?(?P<amount>\d{1,4})"),
    re.compile(rf"(?P<tracker>[\w ]+?) ?{_AMOUNT}{_WHOSE}", re.IGNORECASE),
    re.compile(rf"{_AMOUNT} (?P<tracker>[\w ]+?){_WHOSE}", re.IGNORECASE),
)
# Where those forms name a team or a seat.
NAMING = InText(before=r"\b(?:for|to) [\"“]?", after=r"[\"”]?[. ]*(?:[;\n]|$)")


class Effect(NamedTuple):
    what: Tracker | Setting
    amount: int
    holders: list[Holder]
    whose: str = ""

    def __str__(self) -> str:
        if isinstance(self.what, Setting):
            return f"{self.what.name} = {self.amount}"
        return f"{self.what.label} {signed(self.amount)}{self.whose and f' for {self.whose}'}"


def read(scene: Scene, text: str) -> list[Effect]:
    """Raises Refused, naming the part that makes no sense."""
    tidy = re.sub("[−–]", "-", text)
    parts = (" ".join(part.split()).rstrip(".") for part in re.split(r"[;\n]", tidy))
    return [_read_one(scene, part) for part in parts if part]


def _every(kinds: Iterable[str]) -> dict[str, str]:
    ways = ("all_{}s", "each_{}", "every_{}")
    return {way.format(kind): kind for kind in kinds for way in ways}


def _read_one(scene: Scene, text: str) -> Effect:
    terms = Terms.of(scene)
    found = next(filter(None, (form.fullmatch(text) for form in FORMS)), None)
    if found is None:
        raise Refused(f"“{text[:60]}” isn't an effect. Write one like “{terms.example}”.")
    amount, holders = int(found["amount"].replace(" ", "")), Holder.objects.filter(game=scene.game)

    if name := found.groupdict().get("setting"):
        settings = {each.name: each for each in scene.system.settings}
        if (setting := settings.get(fold(name))) is None:
            raise Refused(f"There is no setting “{name}”.{did_you_mean(fold(name), settings)}")
        if not setting.least <= amount <= setting.most:
            raise Refused(f"{setting.name} goes from {setting.least} to {setting.most}.")
        return Effect(setting, amount, list(holders.filter(kind=Holder.WORLD)))

    trackers = {each.name: each for each in scene.system.trackers}
    if (tracker := trackers.get(name := fold(found["tracker"]))) is None:
        raise Refused(f"There is no tracker “{found['tracker']}”.{did_you_mean(name, trackers)}")
    having, whose = holders.filter(balances__tracker=name).select_related("team"), found["whose"]
    every, minor = _every(terms.groups), scene.system.minor_holders
    if whose is None or fold(whose) in every:
        kind = every[fold(whose)] if whose else Holder.WORLD
        effect = Effect(
            tracker, amount, list(having.filter(kind=kind)), f"all {kind}s" if whose else ""
        )
    else:
        named = [each for each in having if each.kind not in minor and fold(whose) in _names(each)]
        effect = Effect(tracker, amount, named[:1], named[0].name if named else "")
    if not effect.holders:
        raise Refused(f"Say whose {tracker.label} this is, by name: “{text[:60]}”.")
    return effect


def _names(holder: Holder) -> set[str]:
    code = holder.team.code if holder.team and not holder.is_personal else holder.name
    return {fold(holder.name), fold(code)}


def in_words(scene: Scene, text: str) -> str:
    """Worded so that `read` reads it back."""
    return "; ".join(map(str, read(scene, text)))


def for_players(scene: Scene, worded: str) -> list[str]:
    """Split what `in_words` wrote, with settings by their labels."""
    return [
        f"{scene.system.setting(rule[1]).label}: {rule[2]}"
        if (rule := re.fullmatch(r"(\w+) = (\d+)", part))
        else part
        for part in worded.split("; ")
        if part
    ]
