"""A small table, with the network that the rulebook's examples speak of."""

from collections import defaultdict
from unittest.mock import patch

from megagame.core.kit import dice
from megagame.systems.verge import network
from tests.playing import AnyPlay

SHEETS = {
    "players": "name\nAnn\nBob\nCat",
    "nodes": """name,marks,controller,character
Mara,!!!,Ann,yes
Knight,!!,Bob,yes
Joe,!,Cat,yes
Megasoft,!!!?!
Brainframes,!
Suri Branst,!!
Ex-husband,!!
Ex-wife,!
Goons,!?
Cyberdeck,!!,Ann
Dojo,!""",
    "edges": """source,name,target,marks,attitude
Megasoft,builds,Brainframes,!!
Suri Branst,leads,Megasoft,!?!
Ex-husband,loves,Mara,!
Ex-wife,hates,Mara,!!,hostile
Ex-husband,trains at,Dojo,!!!
Goons,chase,Knight,!,hostile""",
}


def write(folder, **changes):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in (SHEETS | changes).items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    return folder


def allow(player, yes=True):
    (ask,) = player.panel("asks")["asks"]
    return player.do("verge.answer", ask=ask["id"], yes=yes)


class VergePlay(AnyPlay):
    @property
    def control(self):
        return self.gm

    @property
    def prying(self):
        return {"element": self["Mara"].pk, "holder": self.ann.purse.pk, "tracker": "tokens"}

    def __getitem__(self, name):
        """A node or an edge."""
        return network.elements(self.scene).get(name=name)

    @property
    def tokens(self):
        return {each.name: each["tokens"] for each in self.players if each["tokens"]}

    @property
    def conflict(self):
        return self.gm.panel("conflict")

    def side(self, player):
        return next(each for each in self.conflict["sides"] if each["id"] == player.pk)

    def begin(self, **tokens):
        """Ann's scene, with these seats holding this many."""
        self.gm.do("verge.begin")
        for name, wanted in tokens.items():
            player = getattr(self, name)
            if more := wanted - player["tokens"]:
                self.adjust(player, "tokens", more)

    def call(self, defender, *joining):
        self.ann.do("verge.conflict")
        self.gm.do("verge.defend", node=self[defender])
        for player in joining:
            player.do("verge.join")

    def dice(self, *handfuls):
        """The next handfuls come up like this, whatever their size, in each game that rolls."""
        supply = defaultdict(lambda: iter(handfuls))
        return patch.object(dice, "roll", lambda game, *_: [*map(int, next(supply[game.pk]))])

    def roll(self, *handfuls):
        """Each side, in turn order, rolls this and takes its strongest signal."""
        with self.dice(*handfuls):
            self.gm.do("verge.roll")
        for player in self.players:
            if signals := player.panel("conflict").get("signals"):
                player.do("verge.signal", frequency=signals[0]["frequency"])

    def settle(self, *handfuls):
        self.roll(*handfuls)
        self.gm.do("verge.close")
