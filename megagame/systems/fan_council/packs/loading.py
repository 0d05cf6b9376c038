"""Laying a workbook on a campaign, and what must then stay true."""

from collections.abc import Callable, Iterator
from decimal import Decimal

from django import forms

from megagame.core.kit import ledger
from megagame.core.kit.audiences import CONTROL, team_key
from megagame.core.kit.models import Holder, Team
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.sheets import CheckedPack, Problem, Quantity, Row, fold
from megagame.core.kit.system import Fault, System
from megagame.systems.fan_council import terms
from megagame.systems.fan_council.models import (
    Campaign,
    Character,
    Faction,
    Hex,
    Month,
    Project,
    Unit,
)
from megagame.systems.fan_council.packs import exporting, sheets
from megagame.systems.fan_council.packs.cells import Bad
from megagame.systems.fan_council.packs.putting import Putter
from megagame.systems.fan_council.play import forces
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules.charts import CHARTS
from megagame.systems.fan_council.rules.numbers import plain
from megagame.systems.fan_council.rules.prices import DIVISORS, SIGNED
from megagame.systems.fan_council.rules.tables import TEXT


def _result(row: Row) -> str:
    """In the form that its table's own results have. Raises ValidationError."""
    usual = CHARTS.get(row["table"], {}).values()
    if not usual:
        return str(row["result"])
    if all(isinstance(it, int) for it in usual):
        least = -100 if min(map(int, usual)) < 0 else 0
        return str(Quantity(least, 1000).clean(row["result"].removesuffix("%")))
    if fold(row["result"]) not in usual:
        raise forms.ValidationError(
            f"This table's results are: {', '.join(dict.fromkeys(map(str, usual)))}."
        )
    return fold(row["result"])


def check(system: System, pack: CheckedPack) -> None:
    for row in pack[sheets.TABLES]:
        try:
            _result(row)
        except forms.ValidationError as error:
            pack.report(row, "result", error.messages[0])
    for row in pack[sheets.PRICE_LIST]:
        name, value = row["price"], Decimal(row["value"])
        if (value < 0 and name not in SIGNED) or (not value and name in DIVISORS):
            pack.report(row, "value", "This must be above 0.")
    for row in pack[sheets.ROSTER]:
        if row["role"] != CONTROL and not row["team"]:
            pack.report(row, "team", "A player needs a faction.")
    for row in pack[sheets.MAPS]:
        if row["letters"] and not (row["letters"].isascii() and row["letters"].isalpha()):
            pack.report(row, "letters", "These are up to three letters, from A to Z.")
    for row in [it for it in pack[sheets.CALENDAR] if it.number][1:]:
        pack.report(row, "time_zone", "A campaign has one time zone.")


def _load_campaign(act: Act, pack: CheckedPack) -> None:
    """It keeps only what differs from the text, so that a later release's additions apply."""
    charts: dict[str, dict[str, str]] = {}
    for row in pack[sheets.TABLES]:
        if TEXT.charts[row["table"]].get(row["roll"]) != (result := _result(row)):
            charts.setdefault(row["table"], {})[str(row["roll"])] = result
    usual = {code: exporting.formation_cells(it) for code, it in TEXT.formations.items()}
    zones = sorted(pack[sheets.CALENDAR], key=lambda it: it.moved("time_zone"))
    campaign = Campaign.objects.filter(game=act.game).first() or Campaign.objects.create(
        game=act.game
    )
    campaign.correct(
        time_zone=zones[-1]["time_zone"] if zones else "UTC",
        prices={
            it["price"]: it["value"]
            for it in pack[sheets.PRICE_LIST]
            if it["value"] != plain(TEXT[it["price"]])
        },
        charts=charts,
        formations={
            code: row.cells
            for row in pack[sheets.FORMATIONS]
            if row.cells != usual.get(code := row["name"].upper())
        },
        maps={
            it["letters"].upper(): {"name": it["name"], "homeworlds": it["homeworlds"] == "yes"}
            for it in pack[sheets.MAPS]
        },
        routes=[[it["start"], it["end"], it["length"]] for it in pack[sheets.ROUTES]],
    )


def _found_factions(act: Act) -> None:
    founded = Faction.objects.filter(game=act.game).values("team")
    for team in Team.objects.filter(game=act.game).exclude(pk__in=founded):
        purse = Holder.objects.get(team=team, owner=team_key(team.pk))
        ledger.open_balances(act, purse, dict.fromkeys(terms.POOLS, 0))
        Faction.objects.create(game=act.game, team=team, purse=purse)


def _in_use(act: Act) -> set[str]:
    """The codes of the formations that something is made of."""
    units = Unit.objects.filter(game=act.game).values_list("parts", flat=True)
    coming = Project.objects.filter(game=act.game).values_list("terms", flat=True)
    return set[str]().union(*units, *(it.get("parts", ()) for it in coming))


def load(act: Act, pack: CheckedPack) -> None:
    if not pack.sound:
        return None
    _load_campaign(act, pack)
    _found_factions(act)
    world = World(act)
    for code in sorted(_in_use(act) - world.tables.formations.keys())[:1]:
        why = f"Units are made of {code.title()}, so it can't be removed or renamed."
        return pack.complain([Problem(sheets.FORMATIONS.label, 0, "", why)])
    world.read_everything()
    put = Putter(world, "The pack was corrected" if act.entry.number > 1 else "At the start")

    def each_of(rows: list[Row], do: Callable[[Row], object]) -> None:
        for row in (it for it in rows if it.was != it.cells):
            try:
                do(row)
            except Bad as bad:
                if bad.name:
                    pack.unresolved(row, bad.column, bad.name, str(bad))
                else:
                    pack.report(row, bad.column, str(bad))

    each_of(pack[sheets.FACTIONS], put.faction)
    each_of(pack[sheets.MAP], put.hex)
    if pack.sound:
        each_of(pack[sheets.UNITS], put.unit)
        each_of(pack[sheets.CHARACTERS], put.character)
        each_of(pack[sheets.PACTS], put.pact)
        each_of(pack[sheets.ROUTES], lambda row: [put.code_in(row, it) for it in ("start", "end")])
    if pack.sound:
        _remove(world, pack, put)
        world.write(act)
    return None


def _remove(world: World, pack: CheckedPack, put: Putter) -> None:
    for cells in pack.removed[sheets.UNITS]:
        if unit := world.units.get(str(cells["code"])):
            forces.disband(world, unit)
    for cells in pack.removed[sheets.CHARACTERS]:
        if character := world.characters.get(str(cells["code"])):
            world.characters.remove(character)
    for cells in pack.removed[sheets.PACTS]:
        put.end_pact(str(cells["code"]))
    for cells in pack.removed[sheets.MAP]:
        if world.scene.clock.status != "waiting":
            why = f"The campaign has begun, so {cells['code']} can't be removed. Empty it instead."
            pack.complain([Problem(sheets.MAP.label, 0, "", why)])
        for element in world.elements.having("at", code := str(cells["code"])):
            world.elements.remove(element)
        world.hexes.remove(world.hex(code))


def faults(scene: Scene) -> Iterator[str]:
    game, clock = scene.game, scene.clock
    codes = Hex.objects.filter(game=game).values("code")
    for model in (Unit, Character):
        for lost in model.objects.filter(game=game).exclude(at__in=codes)[:1]:
            yield Fault(f"{lost} is at {lost.at}, so the map can't do without that.", lost)
    for month in Month.objects.filter(game=game, turn__gte=clock.turn):
        if month.turn > clock.turn or (month.stage != Month.Stage.ORDERS) != (
            clock.phase != terms.ORDERS
        ):
            yield Fault(
                f"Turn {month.turn}’s orders would be out of step with the calendar.", month
            )
    routes = Campaign.objects.filter(game=game).values_list("routes", flat=True).first() or []
    ends = {code for route in routes for code in route[:2]}
    for code in sorted(ends - set(codes.filter(code__in=ends).values_list("code", flat=True)))[:1]:
        yield f"A route ends at {code}, so the map can't do without that."
