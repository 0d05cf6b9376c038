"""The workbook's sheets. docs/fan-council-packs.md says what their columns mean."""

from django import forms

from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.sheets import (
    Attachments,
    Code,
    Markdown,
    Names,
    Number,
    OneOf,
    Quantity,
    Sheet,
    Words,
    YesNo,
)
from megagame.parts.roster.terms import COLOURS, PlayerRow
from megagame.systems.fan_council import terms
from megagame.systems.fan_council.packs.cells import HexCode, TimeZone
from megagame.systems.fan_council.play import networks, pacts
from megagame.systems.fan_council.rules import duels, economy, elements, formations
from megagame.systems.fan_council.rules.charts import CHARTS, UNWRITTEN
from megagame.systems.fan_council.rules.prices import PRICES

STANDING_PACTS = (
    pacts.ALLIANCE,
    pacts.PAYMENT,
    pacts.CONTRACT,
    pacts.GUEST,
    pacts.SERVICE,
    pacts.PEERING,
)
ARMS = (formations.GROUND, formations.MARINE, formations.AERO, formations.TEAM)


class FactionRow(forms.Form):
    code = Code()
    name = Words()
    kind = OneOf([terms.FACTION, terms.MERCENARY], required=False)
    colour = OneOf(COLOURS, required=False)
    technology = OneOf(["inner_sphere", "clan"], required=False)
    rp = Quantity()
    permanent_mp = Quantity()
    standing_income = Quantity(least=-1000)
    designs = Names()
    blueprints = Names()
    hpg = OneOf(networks.HPG_LEVELS, required=False)
    hpg_progress = Number()
    black_boxes = OneOf(networks.BOX_LEVELS, required=False)
    box_progress = Number()
    equipment = Names()
    interdicted = YesNo()
    briefing = Markdown()
    attachments = Attachments()

    def clean_kind(self) -> str:
        return str(self.cleaned_data["kind"] or terms.FACTION)


class SeatRow(PlayerRow):
    role = OneOf([terms.PLAYER, CONTROL], required=False)
    team = Words(required=False)
    field_order = ["code", "name", "role", "team"]


class HexRow(forms.Form):
    code = HexCode()
    name = Words(required=False)
    owner = Words(required=False)
    elements = Names()
    status = Names()
    nukes = Number(most=999)


class UnitRow(forms.Form):
    code = Code()
    name = Words()
    faction = Words()
    hex = HexCode()
    formations = Names()
    fp = Quantity(most=9999)
    arm = OneOf(ARMS, required=False)
    movement = OneOf(economy.MOVEMENTS, required=False)
    quality = OneOf(economy.QUALITIES, required=False)
    lost = Quantity(most=9999)
    state = OneOf(["guerrilla", "wreck", "in_transit", "engaged", "unpacked"], required=False)
    cargo = OneOf(elements.IMPROVEMENTS, required=False)
    nukes = Number(most=99)
    operations = Number(most=20)
    mending = Number(most=99)
    clandestine = YesNo()
    npc_mercenary = YesNo()


class CharacterRow(forms.Form):
    code = Code()
    name = Words()
    faction = Words()
    hex = HexCode()
    vip = YesNo()
    build = OneOf(duels.BUILDS, required=False)
    held_by = Words(required=False)
    dead = YesNo()


class PactRow(forms.Form):
    code = Code()
    kind = OneOf(STANDING_PACTS)
    faction = Words()
    other = Words()
    rp = Quantity()
    hex = HexCode(required=False)
    peering = OneOf(networks.PEERINGS, required=False)


class MapRow(forms.Form):
    code = Code()
    name = Words(40)
    letters = Words(3, required=False)
    homeworlds = YesNo()


class RouteRow(forms.Form):
    code = Code()
    start = HexCode()
    end = HexCode()
    length = Number(1, 200, required=True)


class CalendarRow(forms.Form):
    code = Code()
    time_zone = TimeZone()


class PriceRow(forms.Form):
    price = OneOf(PRICES)
    price.takes = "The name of a price. An exported campaign lists them all"
    value = Quantity(least=-99, required=True)


class TableRow(forms.Form):
    code = Code()
    table = OneOf([*CHARTS, *UNWRITTEN])
    roll = Number(most=100, required=True)
    result = Words(300)


class FormationRow(forms.Form):
    code = Code()
    name = Words(40)
    kind = OneOf(formations.KINDS)
    tech = OneOf([formations.STANDARD, formations.INTRODUCTORY, formations.CLAN], required=False)
    fp = Quantity(most=999, required=True)
    weight = Quantity(most=99)
    collars = Number(most=99)
    special = YesNo()
    yard = Quantity(most=999)
    berths = Number(most=99)
    secret = YesNo()


OF_A_FACTION = {"faction": ["factions"]}
FACTIONS = Sheet(
    "factions",
    FactionRow,
    required=True,
    also=["teams"],
    examples={"blueprints": "Battleship"},
    headings={"faction": "name"},
    stays=True,
)
ROSTER = Sheet(
    "roster",
    SeatRow,
    required=True,
    also=["seats", "players"],
    headings={"faction": "team"},
    refers={"team": ["factions"]},
    stays=True,
    examples={"player": "Their own name"},
)
MAP = Sheet(
    "hexes",
    HexRow,
    required=True,
    also=["map"],
    headings={"hex": "code", "system": "name", "faction": "owner"},
    named_by=["code", "name"],
    refers={"owner": ["factions"]},
)
UNITS = Sheet(
    "units",
    UnitRow,
    also=["forces"],
    headings={"unit": "name", "location": "hex", "skill": "quality"},
    named_by=["faction", "name"],
    refers=OF_A_FACTION,
)
CHARACTERS = Sheet(
    "characters",
    CharacterRow,
    headings={"character": "name", "location": "hex"},
    refers=OF_A_FACTION | {"held_by": ["factions"]},
    examples={"held_by": "Duchy of Corvane"},
)
PACTS = Sheet(
    "pacts",
    PactRow,
    named_by=["kind", "faction", "other", "hex"],
    refers=OF_A_FACTION | {"other": ["factions"]},
)
MAPS = Sheet("maps", MapRow)
ROUTES = Sheet(
    "routes", RouteRow, headings={"from": "start", "to": "end"}, named_by=["start", "end"]
)
CALENDAR = Sheet("calendar", CalendarRow, named_by=["time_zone"])
PRICE_LIST = Sheet("prices", PriceRow, key="price", named_by=["price"])
TABLES = Sheet("tables", TableRow, named_by=["table", "roll"])
FORMATIONS = Sheet("formations", FormationRow)
OWN = (MAP, UNITS, CHARACTERS, PACTS, MAPS, ROUTES, CALENDAR, PRICE_LIST, TABLES, FORMATIONS)
