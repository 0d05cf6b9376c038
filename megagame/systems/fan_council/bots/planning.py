"""A month's orders: mend, build, march on the nearest enemy, and try a few things more."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from megagame.core.kit.bots import Bot, Steps, tap
from megagame.systems.fan_council.bots import forms
from megagame.systems.fan_council.bots.leading import as_leader
from megagame.systems.fan_council.rules import elements, hexes
from megagame.systems.fan_council.terms import ORDERS

Idea = dict[str, Any]
MOST_STACKS, WHIMS = 4, 4
NAVAL = (
    "naval_engagement",
    "blockade",
    "commerce_disruption",
    "general_bombardment",
    "naval_recon",
)


class Staff:
    def __init__(self, bot: Bot) -> None:
        self.bot, self.record = bot, bot.see("record")
        self.map: dict[str, list[str]] = bot.see("chart")["hexes"]
        allies = " ".join(it["text"] for it in bot.see("pacts")["pacts"] if it["makes_friends"])
        us, names = self.record["faction"]["code"], bot.see("overlay")["overlay"]["factions"]
        enemies = {code for code, (name, _) in names.items() if code != us and name not in allies}
        self.home = [code for code, it in self.map.items() if it[1] == us]
        self.targets = [code for code, it in self.map.items() if it[1] in enemies]

    def nearest_target(self, start: str) -> str | None:
        near = (it for it in self.targets if hexes.distance(start, it) <= 5)
        return min(
            near, key=lambda it: (hexes.distance(start, it), -len(self.map[it][2])), default=None
        )

    def war(self) -> Iterator[Idea]:
        for stack in self.bot.some(self.record["stacks"], MOST_STACKS):
            ready = [
                it for it in stack["units"] if it["movement"] != "Static" and Decimal(it["fp"])
            ]
            troops, ships = (
                [it["code"] for it in ready if it["arm"] == arm] for arm in ("ground", "aero")
            )
            if target := self.nearest_target(stack["code"]):
                yield from self._attacks(troops, ships, target, Decimal(stack["fp"]))
                for team in (it["code"] for it in ready if it["arm"] == "special_forces"):
                    yield {"kind": "move", "units": [team], "path": target}
                    yield {
                        "kind": self.bot.rng.choice(
                            ["terrorism", "disrupt", "headhunting", "sabotage"]
                        ),
                        "unit": team,
                    }
                yield {"kind": "garrison", "hex": target}
            elif fronts := [it for it in self.home if hexes.distance(stack["code"], it) <= 3]:
                yield {"kind": "move", "units": troops + ships, "path": self.bot.rng.choice(fronts)}

    def _attacks(
        self, troops: list[str], ships: list[str], target: str, fp: Decimal
    ) -> Iterator[Idea]:
        """The first that is legal takes the units, and so rules out the rest."""
        rng, attack = self.bot.rng, {"kind": "attack", "path": target}
        if troops and fp >= 12 and self.bot.chance(0.7):
            yield attack | {"option": "invasion", "units": troops + ships}
        elif troops:
            option = rng.choice(["resource_raid", "recon_raid", "battle", "trial"])
            prize = {"name": "The hex"} if option == "trial" else {"pirate": self.bot.chance(0.2)}
            yield attack | prize | {"option": option, "units": troops[:1]}
        elif ships:
            yield attack | {
                "option": (option := rng.choice(NAVAL)),
                "units": ships,
                "pirate": option == "naval_recon",
            }

    def home_front(self) -> Iterator[Idea]:
        bot, units = self.bot, [it for stack in self.record["stacks"] for it in stack["units"]]
        for unit in bot.some([it for it in units if it["fp"] != it["full"]], 2):
            yield {"kind": bot.rng.choice(["repair", "repair", "patch_up"]), "unit": unit["code"]}
        for unit in bot.some(units):
            yield {"kind": "train", "unit": unit["code"]}
        for site in bot.some([it for it in self.home if elements.MF in self.map[it][2].split()]):
            name, parts = (
                f"{bot.rng.choice(forms.NAMES)} Levy {bot.turn}",
                [f"MEDIUM MECH COMPANY={bot.rng.randint(3, 9)}"],
            )
            yield {
                "kind": "build",
                "name": name,
                "formations": parts,
                "option": "transported",
                "hex": site,
            }
        for site in bot.some(self.home) if bot.chance(0.3) else ():
            yield {"kind": "improve", "option": elements.MF, "hex": site}

    def whims(self) -> Iterator[Idea]:
        kinds = [
            it["kind"] for group in self.bot.see("order_menu")["groups"] for it in group["kinds"]
        ]
        # These would only wreck its own faction.
        harmless = [it for it in kinds if it not in ("capital", "destroy_hpg", "pack", "withhold")]
        for kind in self.bot.some(harmless, WHIMS):
            places = self.home if self.bot.chance(0.7) else self.targets
            yield {"kind": kind} | forms.filled(
                self.bot, self.bot.see("order", kind=kind)["asks"], places
            )


@as_leader(ORDERS)
def give_orders(bot: Bot) -> Steps:
    if not (draft := bot.see("draft")).get("mark") or draft["sent"]:
        return
    # What stood over from last turn is thought about afresh.
    for old in (it for it in draft["orders"] if it["why_not"] or it["kind"] != "resume"):
        yield tap("campaign.withdraw", order=old["id"])
    staff = Staff(bot)
    for idea in (*staff.war(), *staff.home_front(), *staff.whims()):
        idea = {name: value for name, value in idea.items() if value}
        if bot.see("quote", **forms.as_query(idea))["quote"].get("cost"):
            yield tap("campaign.order", **idea)
    yield tap("campaign.submit")
