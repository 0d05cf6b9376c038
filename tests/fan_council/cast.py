"""Plays Fan Council, naming things as its players would.

Red holds columns 1 to 3 of rows 1 to 3, and Blue, a Clan, columns 4 to 6. Green, Red's ally, holds
row 4 of all six. Columns 7 to 12 are nobody's. Gold is a mercenary command, and Red's guest.
"""

from contextlib import contextmanager
from decimal import Decimal
from unittest.mock import patch

from megagame.core.journal import engine
from megagame.core.packs import games
from megagame.parts.messages.models import Post
from megagame.systems.fan_council.models import (
    Character,
    Element,
    Faction,
    Hex,
    Matter,
    Operation,
    Pact,
    Report,
    Unit,
)
from megagame.systems.fan_council.play import forces
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules.dice import Dice
from tests import copying
from tests.playing import AnyPlay, AnyPlayer

WORLDS = {
    "0101": "Redhold,National capital; 2 x MF; SY; PF; IC",
    "0202": "Rust,Regional capital; RS; Member world",
    "0302": "Ridge,Control world",
    "0402": "Brink,Control world; MF; RS",
    "0502": "Bay,Regional capital",
    "0602": "Bluehome,National capital; MF; SY; IC",
    "0104": "Grove,National capital; MF",
}


def _hexes():
    yield "hex,owner,name,elements"
    for column in range(1, 13):
        for row in range(1, 5):
            owner = "" if column > 6 else "Green" if row == 4 else "Red" if column < 4 else "Blue"
            yield f"{(code := f'{column:02}{row:02}')},{owner},{WORLDS.get(code, ',')}"
    yield "H0101,Blue,Cradle,Homeworld zone"


SHEETS = {
    "factions": """name,kind,technology,rp,hpg,black_boxes,designs,equipment,briefing
Red,,,200,primary,primary,Widget,Black box 9; Mobile HPG,Red's aim
Blue,,clan,200,,,Battleship; Gadget
Green,,,200
Gold,mercenary,,20""",
    "roster": """name,role,faction,email,briefing
Control,control
Ann,,Red,ann@example.org,Ann's aim
Al,,Red
Bob,,Blue,bob@example.org
Cat,,Green
Dee,,Gold""",
    "hexes": "\n".join(_hexes()),
    "units": """name,faction,hex,formations,movement,quality,arm,clandestine,npc_mercenary
Lancers,Red,0302,10 x Medium Mech Company
Guards,Red,0302,10 x Medium Mech Company
Scouts,Red,0302,4 x Medium Mech Company
Wing,Red,0302,4 x Medium Fighter Squadron
Runner,Red,0302,JumpShip; 2 x Medium Fighter Squadron,lfb_mobile,,,yes
Fleet,Red,0101,Destroyer; 2 x Medium Fighter Squadron
Ghosts,Red,0302,,,,special_forces
Keshik,Blue,0402,4 x Heavy Mech Binary; 5 x Medium Mech Binary
Talons,Blue,0602,4 x Medium Fighter Squadron
Shades,Blue,0602,,,,special_forces
Rangers,Green,0304,6 x Medium Mech Company
Sellswords,Gold,0101,6 x Medium Mech Company
Barge,Gold,0101,JumpShip; 2 x Troop DropShip""",
    "characters": """name,faction,hex,vip
Duke,Red,0101,yes
Page,Red,0302
Khan,Blue,0402,yes""",
    "pacts": "kind,faction,other\nalliance,Red,Green\nalliance,Red,Gold",
    "maps": "name,letters,homeworlds\nThe Reach\nHomeworlds,H,yes",
    "routes": "from,to,length\nH0101,0602,12",
    "calendar": "time_zone\nAmerica/New_York",
}


def write(folder, **sheets):
    for name, text in (SHEETS | sheets).items():
        if text:
            (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    return folder


def problems(folder, **sheets):
    return [
        str(it)
        for it in games.try_out("fan-council", games.read("fan-council", write(folder, **sheets)))
    ]


def start(folder, time, seed=1, **sheets):
    game = Campaign(copying.create("fan-council", write(folder, **sheets), seed=seed), time)
    game.begin()
    return game


@contextmanager
def dice(*totals):
    """The next rolls come up like this, and then fall as they will."""
    supply, real = list(totals), Dice.roll
    with patch.object(Dice, "roll", lambda it, n=2: supply.pop(0) if supply else real(it, n)):
        yield
    assert supply == [], "These were never rolled."


class Player(AnyPlayer):
    def _terms(self, terms):
        """Units, characters and factions go by their names."""
        game, terms = self.play, dict(terms)
        for name, value in terms.items():
            if name == "units":
                terms[name] = [game.unit(it).code for it in value.split(", ")]
            elif name in ("unit", "origin", "to") and not value[-1].isdigit():
                terms[name] = game.unit(value).code
            elif name in ("character", "faction"):
                terms[name] = value.upper()
            elif name == "formations":
                terms[name] = [f"{it.upper()}={n}" for it, n in value.items()]
        return terms

    def order(self, kind, /, **terms):
        """Returns what it costs."""
        had = {it["id"] for it in self.draft.get("orders", ())}
        self.do("campaign.order", kind=kind, **self._terms(terms))
        return next(it["cost"] for it in self.draft["orders"] if it["id"] not in had)

    def attack(self, option, units, path="0402", **terms):
        return self.order("attack", option=option, units=units, path=path, **terms)

    def submit(self):
        return self.do("campaign.submit")

    def offer(self, kind, to, /, **terms):
        had = set(Pact.objects.values_list("pk", flat=True))
        self.do("campaign.offer", kind=kind, faction=to.seat.team.code, **self._terms(terms))
        return Pact.objects.exclude(pk__in=had).get()

    def agree(self, kind, to, /, **terms):
        to.do("campaign.accept", pact=(pact := self.offer(kind, to, **terms)))
        return pact

    def move(self, name, op=None, /, **terms):
        return self.do(
            "campaign.declare", operation=op or self.play.op, move=name, **self._terms(terms)
        )

    def moves(self, op=None):
        shown = self.panel("operation", operation=op or self.play.op)
        return {it["name"]: it for mover in shown.get("movers", ()) for it in mover["moves"]}

    @property
    def draft(self):
        return self.panel("draft")

    @property
    def faction(self):
        return Faction.objects.get(team=self.seat.team_id)

    @property
    def report(self):
        """The latest, whether or not it has been released."""
        return Report.objects.filter(faction=self.faction).first().text

    def __getitem__(self, tracker):
        return Decimal(super().__getitem__(tracker)) / 100


class Campaign(AnyPlay):
    player = Player

    def __init__(self, game, time):
        super().__init__(game, time)
        self.control = next(it for it in self.players if it.seat.is_control)

    @property
    def prying(self):
        reports = Report.objects.filter(faction__team__code="RED")
        asked = {
            "at": "0302",
            "units": "RED LANCERS",
            "faction": self.ann.faction.pk,
            "kind": "move",
        }
        return asked | {
            "operation": self.op.pk if self.op else "",
            "report": reports.values_list("pk", flat=True).first(),
        }

    def begin(self):
        self.control.do("clock.start")

    def advance(self):
        entry = self.control.do("clock.advance", turn=self.clock.turn, phase=self.clock.phase)
        engine.catch_up(self.id)
        return entry

    def process(self, *rolls):
        """Whoever has drafted anything submits it, and the deadline passes."""
        for each in {it.seat.team_id: it for it in self.players if it.seat.team_id}.values():
            if each.draft.get("changed"):
                each.submit()
        with dice(*rolls):
            self.advance()

    def release(self):
        return self.control.do("campaign.release", anyway=True)

    def month(self, *rolls):
        """As far as the reports."""
        self.process(*rolls)
        self.release()

    def next_turn(self, turns=1):
        turn = self.clock.turn + turns
        while self.clock.turn < turn:
            self.advance()

    def amend(self, thing, name, /, **cells):
        code = self.unit(name).code if thing == "unit" and name else name.upper()
        typed = [f"{column}={value}" for column, value in cells.items()]
        return self.control.do("campaign.amend", thing=thing, code=code, cells=typed)

    def add_unit(self, name, faction, hex, formations, **cells):
        self.amend("unit", "", name=name, faction=faction, hex=hex, formations=formations, **cells)

    def unit(self, name):
        return Unit.objects.filter(game=self.id, name=name).first()

    def fp(self, name):
        return forces.fp(World(self.scene), self.unit(name))

    def character(self, name):
        return Character.objects.get(game=self.id, name=name)

    def hex(self, code):
        return Hex.objects.get(game=self.id, code=code)

    def elements(self, code):
        return list(
            Element.objects.filter(game=self.id, at=code)
            .order_by("order")
            .values_list("kind", flat=True)
        )

    def public(self, code):
        """Its owner and its marks, as anyone sees them."""
        return tuple(self.cat.panel("chart")["hexes"][code][1::2])

    @property
    def matters(self):
        return list(Matter.objects.filter(game=self.id, settled=False))

    @property
    def op(self):
        """The first that is going on, or else the last."""
        every = Operation.objects.filter(game=self.id).order_by("code")
        return every.exclude(state="done").first() or every.last()

    @property
    def story(self):
        return "\n".join(
            Post.objects.filter(game=self.id).order_by("order", "at").values_list("text", flat=True)
        )

    def round(self, *rolls, **orders):
        """Each player's order, given when it is their turn. The rolls follow the last of them."""
        waiting = {
            getattr(self, name).faction.pk: (getattr(self, name), it) for name, it in orders.items()
        }
        while waiting:
            player, order = waiting.pop(self.op.waiting[0])
            name, terms = (order, {}) if isinstance(order, str) else order
            with dice(*() if waiting else rolls):
                player.move(name, **terms)
