"""A plain set of components, and a game of it that a test can set out as it likes."""

from dataclasses import asdict
from functools import cache

from megagame.core.models import Pass, recording
from megagame.core.packs import games
from megagame.decks.files import Papers
from megagame.decks.formats.text import from_csv
from megagame.parts.turn_order.models import Rota
from megagame.systems.metrorunner import table
from megagame.systems.metrorunner.models import Beat, Table
from megagame.systems.metrorunner.rules.box import COLOURS
from megagame.systems.metrorunner.unboxing import unbox
from tests.playing import AnyPlay, AnyPlayer

# Spaces count from 0 here. On the small side, black has 0 to 3, blue 4 to 7, and so on.
HACK, JOBS, AGENTS, BORDER = range(4)
BLACK, BLUE, ORANGE, PURPLE, RED = range(0, 20, 4)
TILES = ["NS", "NE", "X", "NS", "ES", "EW", "NE", "NEW", "NW ES"]


def _sheet(heading, *rows):
    return "\n".join([heading, *rows])


def _side(side, actions):
    for at, colour in enumerate(COLOURS):
        for place, action in enumerate([*actions, ""], at * (len(actions) + 1) + 1):
            borders = "" if action else COLOURS[(at + 1) % 5]
            yield f"{side},{place},{colour},{borders},{action},{'red' * (action == 'collect assets')}"


SHEETS = {
    "board": _sheet(
        "side,space,district,borders,action,cube",
        *_side("small", ["hack", "acquire jobs", "contact agents"]),
        *_side("large", ["hack", "acquire jobs", "contact agents", "collect assets"]),
    ),
    "tracks": _sheet(
        "track,step,points,upgrade,ends_game",
        *("influence,2,1,alpha,", "influence,4,3,beta,", "influence,8,9,,yes", "influence,9,12,,"),
        *("notoriety,2,1,two cubes,", "notoriety,4,3,three cubes,", "notoriety,8,9,,yes"),
    ),
    "runner_boards": _sheet(
        "colour,name,cubes,slot_1,slot_2,slot_3",
        *(f"{it},{it.title()} Town,3 {it},credit or cubes,red,brute force" for it in COLOURS),
    ),
    "jobs": _sheet(
        "code,name,district,cost,rewards,advances,ability,points,starting",
        *(f"S{it},{it.title()} Start,{it},2 {it},,influence,,1,yes" for it in COLOURS),
        *(f"{it}{n},{it.title()} Errand {n},{it},{it},,,,2," for it in COLOURS for n in (1, 2, 3)),
        "HEIST,<xmp>Heist,red,2 red; blue,credit; job,2 influence; notoriety,,5,",
        "ODD,Odd Job,freelance,blue; any,,,,1,",
        "GAIN,Red Mill,red,red,red,,gain red,0,",
        "GAIN2,Second Mill,red,red,,,gain red,0,",
        "SUB,Fence,blue,blue,,,substitute black,0,",
        "OFF,Coupon,blue,blue,,,discount red,0,",
    ),
    "contracts": _sheet(
        "code,name,spaces,points",
        "M,Military,3,5",
        "E,Espionage,2,3",
        "T,Transit,2,3",
        "B,Bank,3,5",
    ),
    "tiles": _sheet("paths", *TILES),
    "network_cards": _sheet(
        "code,name,core,alpha,beta,core_reward,alpha_reward,beta_reward,places",
        "OPEN,Open Door,N1 E2,S3,W3,notoriety,credit,cube,red in blue; 2 black in red",
        "NEAR,Near Miss,N1 W3,E2,S2,notoriety,credit,cube,blue in blue",
        "FAR,Far Cry,N1 S1,E2,S2,notoriety,credit,cube,blue in blue",
        "HARD,Hard Nut,N3 E1,E2,S2,notoriety,credit,cube,blue in blue",
    ),
    "characters": _sheet(
        "code,name,manipulation", *(f"C{n},Spinner {n},half turn" for n in range(5))
    ),
    "solo_cards": _sheet(
        "code,name,moves,left,left_advances,right,right_advances",
        "A,Ambush,silver behind 2; gold ahead 1,cycle 1; shift N1,notoriety,discard 3; clear gold,2 influence",
        "P,Patrol,gold forward 1; silver forward 3,place red in blue,,rotate 1 left,",
    ),
}


def read(**sheets):
    tables = [
        from_csv(f"{name}.csv", text.encode(), ()) for name, text in (SHEETS | sheets).items()
    ]
    return games.read("metrorunner", Papers(tables))


@cache
def plain_box():
    return unbox(read().cells)


def stock(state, runner, things):
    """It has just these, and the supply has the rest."""
    for name, held in runner.stock.items():
        runner.stock[name] = things.split().count(name.replace(" ", "_"))
        state.supply[name] += held - runner.stock[name]


def lay(state, pile, codes):
    """This pile of jobs has just these, from wherever they were. What it had goes under the deck."""
    codes = codes.upper().split()
    state.deck += pile
    pile.clear()
    places = [state.deck, state.boxed, *(it for e in state.runners for it in (e.hand, *e.slots))]
    for place in places:
        place[:] = [each for each in place if each not in codes]
    state.offer[:] = [state.deck.pop(0) if each in codes else each for each in state.offer]
    pile += codes


def tidy(state):
    """The grid and the network cards, as the tests know them."""
    state.tiles, state.stacks = list(TILES), [["OPEN", "FAR"], ["NEAR", "HARD"]]


class Runner(AnyPlayer):
    @property
    def has(self):
        return self.play.state.runner(self.seat.code)

    def ride(self, space, **fields):
        return self.do("metro.move", to=space + 1, **fields)

    def takes_a_turn(self):
        """The plainest there is."""
        state, size = self.play.state, 20 if len(self.play.state.runners) < 4 else 25
        ahead = ((self.has.space + step) % size for step in range(1, size))
        to = next(each for each in ahead if each not in state.occupied())
        self.ride(to)
        self.do("metro.collect", district=COLOURS[to * 5 // size])
        over = self.has.cubes[10:]
        return self.do("metro.end_turn", cubes=over)


class MetroPlay(AnyPlay):
    player = Runner

    def __init__(self, game, time):
        super().__init__(game, time)
        self.control = self.host

    @property
    def state(self):
        return table.in_hand(self.scene).state

    @property
    def story(self):
        """The latest first."""
        return [each.text for each in Beat.objects.filter(game=self.id)]

    @property
    def current(self):
        seat = Rota.objects.get(game=self.id).current
        return next((each for each in self.players if each.pk == seat), None)

    def rig(self, change):
        change(state := self.state)
        with recording.record():
            Table.objects.get(game=self.id).correct(**asdict(state))

    def begin(self):
        self.host.do("clock.start")
        self.rig(tidy)

    def start(self, *players):
        """The first of them goes first."""
        Pass.objects.filter(seat__in=[each.pk for each in players]).update(taken_by=Pass.BY_LINK)
        self.host.do("table.start", first=players[0])
        self.rig(tidy)

    @property
    def prying(self):
        return {"job": "HEIST", "space": 3, "stack": 1, "round": 1, "steps": "swap 1 2"}
