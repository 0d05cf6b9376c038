"""Plays a game that a workbook describes, naming things as its players would."""

from megagame.core.journal import engine
from megagame.core.packs import games
from megagame.parts.cards.models import Copy
from megagame.parts.messages.models import Thread
from megagame.systems.custom.models import Motion, Order, Place
from tests import copying
from tests.playing import AnyPlay, AnyPlayer

SHEETS = {
    "phases": """name,minutes,instructions,hidden,upkeep
Talks,10,Talk to anyone
Orders,10,,yes
Books,2,,,yes""",
    "teams": """name,kind,briefing,secret,Gold
Red,house,Red's aim,Red's shame,10
Blue,house,Blue's aim,,10
Herald,paper""",
    "roster": """name,role,team,briefing,secret
Control,control
Ann,lord,Red,Ann's aim,Ann's shame
Bob,knight,Red
Cat,lord,Blue
Dee,knight,Blue
Ed,press,Herald""",
    "trackers": """name,of,start,min,max,decimals,labels,seen_by,edited_by,currency,formula,projector
Gold,house,,0,,,,owner,,yes
Grain,house,2.5,0,,1,,owner,,yes
Fame,house,3,0,9,,,everyone,,,,track
Plots,house,0,,,,,control
Mood,house,Calm,,,,Calm; Cross; Furious,everyone,lord
Honour,knight,1,0,,,,owner
Doom,world,0,0,10,,,everyone,,,,bar
Troops,place,2,0,,,,neighbours
Lands,house,,,,,,everyone,,,"COUNT(place, owner = team)\"""",
    "places": """name,neighbours,owner,seen_by
Ash,Birch,Red
Birch,Cove,Blue
Cove,Den,Blue
Den,,,owner""",
    "orders": """name,who,phase,limit,origin,target,amount,text,requires,cost,resolve,roll,success,failure
Feast,lord,,1,,,,,,3 Gold,at once,,Fame += 1
Recruit,house,Orders,,,place,1-9,,target.owner = team,amount Gold,end of phase,,target.Troops += amount
Slander,lord,Orders,,,house,,,target <> team,1 Gold,end of phase,1d6 + Fame >= 7,target.Plots += 2,Fame -= 1
Scheme,house,,2 per team,,,,What is it?,,1 Gold,control,,Plots += 1
Poison,spy,,,,house,,,,,at once,,target.Grain -= 1""",
    "rules": """name,when,for_each,if,effects
Rents,end of Books,house,,"Gold += Lands + Plots; TELL(team, ""Rents are in"")"
Omen,by hand,,,Doom += 1""",
    "cards": """name,deck,count,text,holder,when,tradable,role,briefing,target,resolve,success
Bribe,Tricks,3,Take 2 Gold,,,yes,,,house,end of phase,"TRANSFER(Gold, 2, target, team)"
Dagger,Knives,1,For holding
Locket,Keepsakes,1,Yours,Bob
Spy,Roles,1,,,,,spy,You serve the enemy
Storm,Events,1,Doom rises,,drawn,,,,,,world.Doom += 2
Tithe,Laws,3,Doom falls,,,,,,,,Doom -= 1; FOR EACH house DO Gold -= 1""",
    "votes": """name,voters,phase,weight,quorum,threshold,veto,secret,proposers,deck
Moot,house,Talks,Fame,50%,majority,,no,lord,Laws
Ballot,lord; knight,,,,two thirds,Cat,yes
Cabal,Ann; Cat,,,,,,closed""",
    "settings": "setting,value\nask_control,yes",
}


def write(folder, base=SHEETS, **sheets):
    for name, text in (base | sheets).items():
        if text:
            (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    return folder


def problems(folder, **sheets):
    return [
        str(it) for it in games.try_out("custom", games.read("custom", write(folder, **sheets)))
    ]


def start(folder, time, base=SHEETS, seed=1, **sheets):
    game = WorkbookPlay(copying.create("custom", write(folder, base, **sheets), seed=seed), time)
    game.begin()
    return game


class Player(AnyPlayer):
    def _inputs(self, inputs):
        named = {it: self.play.holder(inputs[it]) for it in ("origin", "target") if it in inputs}
        return inputs | named

    def order(self, name, **inputs):
        self.do("order.give", order=name.upper(), **self._inputs(inputs))
        return self.last

    def plays(self, name, **inputs):
        self.do("card.play", card=self.copy(name), **self._inputs(inputs))
        return self.last

    def quote(self, name, **inputs):
        typed = {key: str(getattr(it, "pk", it)) for key, it in self._inputs(inputs).items()}
        return self.panel("quote", order=name.upper(), **typed)["quote"]

    @property
    def last(self):
        return Order.objects.filter(seat=self.seat).last()

    def copy(self, name):
        return Copy.objects.filter(holder=self.purse, card__name=name).first()

    @property
    def cards(self):
        hand = self.panel("hand")
        held = (*hand.get("cards", ()), *hand.get("roles", ()))
        return [each["card"]["name"] for each in held for _ in range(each["count"])]

    def votes(self, choice, motion=None):
        return self.do("motion.vote", motion=motion or self.play.motion, choice=choice)

    @property
    def sees(self):
        """Every number that the API gives it."""
        state = self.api().get("/api/v1/state/").json()
        return {(each["name"], each["tracker"]): each["value"] for each in state["trackers"]}


class WorkbookPlay(AnyPlay):
    player = Player

    def __init__(self, game, time):
        super().__init__(game, time)
        self.control = next(each for each in self.players if each.seat.is_control)

    def __getitem__(self, holder_and_tracker):
        return self.control.sees[holder_and_tracker]

    @property
    def prying(self):
        den = Place.objects.get(game=self.id, code="DEN").holder_id
        thread = Thread.objects.filter(game=self.id).first()
        return {
            **{"place": den, "target": den, "order": "POISON", "body": "CABAL", "deck": "roles"},
            **{"thread": thread and thread.pk, "words": "poison"},
        }

    @property
    def motion(self):
        return Motion.objects.filter(game=self.id).first()

    def begin(self):
        self.control.do("clock.start")
        engine.catch_up(self.id)

    def advance(self):
        entry = self.control.do("clock.advance", turn=self.clock.turn, phase=self.clock.phase)
        engine.catch_up(self.id)
        return entry

    def until(self, phase):
        while self.clock.phase != phase:
            self.advance()

    def next_turn(self):
        turn = self.clock.turn
        while self.clock.turn == turn and self.clock.status != "finished":
            self.advance()

    def apply(self, effects, holder=None):
        holder = holder and self.holder(holder)
        return self.control.do("rule.apply", effects=effects, reason="Test", holder=holder)

    def deal(self, player, name):
        self.apply(f'GIVE("{name}")', player.name)
