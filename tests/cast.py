"""Plays Running Hot, naming things as the table would."""

from contextlib import contextmanager
from unittest.mock import patch

import pytest

from council.models import Agenda
from facilities.models import Facility, Installation
from megagame.core.journal import engine
from megagame.core.kit import dice
from megagame.core.kit.errors import Refused
from megagame.core.models import recording
from megagame.parts.cards.models import Card, Copy
from megagame.parts.trades.models import Offer
from runs.models import Member, Run
from runs.play import sums
from runs.play.table import RunState
from tests.playing import AnyPlay, AnyPlayer


def faces(dice, successes):
    return ("6" * successes).ljust(dice, "1")[:dice]


@contextmanager
def refused(saying):
    with pytest.raises(Refused, match=saying):
        yield


class Player(AnyPlayer):
    def move(self, name, on=None, /, **fields):
        """Make a move in a run (by default the latest to start), at the step it is on."""
        run = on or self.play.run
        run.refresh_from_db()
        return self.do(f"run.{name}", run=run, step=run.tick, **fields)

    @property
    def sees(self):
        """The run in progress, on this runner's or Security's page."""
        if self.seat.role == "security":
            return self.panel("incursions")["large"][0]
        return self.panel("my_run")["run"]

    @property
    def cards(self):
        copies = Copy.objects.filter(holder=self.purse, installation=None, storage=None)
        return [f"{copy.form} {copy}".strip() for copy in copies.exclude(card__kind="research")]

    def copy(self, name):
        return Copy.objects.filter(holder=self.purse, card__name=name).first()

    def equate(self, hand=1, pool=1):
        """Play the first cards of the hand against the first of the pool."""
        table = self.panel("research_table")
        a, b = (
            [card["id"] for card in table[row][:n]] for row, n in (("hand", hand), ("pool", pool))
        )
        return self.do("research.play", a=a, b=b)

    def offers(self, other, **terms):
        """Things given are named as in this seat's hand, and things wanted as in the catalogue."""
        lists = self.panel("trading")
        known = {
            "give": lists["mine"],
            "want": [t for g in lists["catalogue"] for t in g["things"]],
        }
        for side in known.keys() & terms.keys():
            terms[side] = [
                next(t["id"] for t in known[side] if name in t["name"]) for name in terms[side]
            ]
        self.do("trade.offer", to=other, **terms)
        return Offer.objects.filter(maker=self.seat).first()

    def gets(self, *names, equip=False):
        for name in names:
            self.play.control.do("card.give", card=self.play.card(name), to=self.purse)
            if equip:
                self.do("run.equip", card=self.copy(name))


class Play(AnyPlay):
    player = Player

    @property
    def prying(self):
        lab, acme = self.facility("Lab"), self.ceo.purse
        return {"facility": lab.pk, "kind": "physical", "holder": acme.pk, "tracker": "credits"}

    def facility(self, name):
        return Facility.objects.get(game=self.id, name=name)

    def card(self, name):
        cards = Card.objects.filter(game=self.id).order_by("code")
        return cards.filter(code=name).first() or cards.filter(name=name)[0]

    def installed(self, name):
        return Installation.objects.get(
            game=self.id, copy__card__name=name, facility__owner__name="Acme"
        )

    def advance(self):
        entry = self.control.do("clock.advance", turn=self.clock.turn, phase=self.clock.phase)
        engine.catch_up(self.id)
        return entry

    def until(self, phase):
        if self.clock.status == "waiting":
            self.control.do("clock.start")
        while self.clock.phase != phase:
            self.advance()

    def next_turn(self):
        self.until("team_time")
        self.advance()

    def defend(self, *names, at="Lab", budget=0, directed=False):
        """Install these cards so that the runners meet each kind in this order."""
        facility = self.facility(at)
        for name in reversed(names):
            self.control.do("facility.install", facility=facility, card=self.card(name))
        if budget:
            self.security.do("facility.budget", facility=facility, amount=budget)
        if directed:
            self.security.do("facility.direct", facility=facility)

    def group(self, leader, *others, at="Lab"):
        leader.do("run.form")
        run = Run.objects.get(leader=leader.seat, turn=self.clock.turn)
        for other in others:
            leader.do("run.invite", run=run, runner=other)
            other.do("run.join", run=run)
        if at:
            leader.do("run.declare", run=run, facility=self.facility(at))
        run.refresh_from_db()
        return run

    def begin_runs(self):
        self.until("action")
        if self.control.panel("run_board")["muster"]:
            self.control.do("run.muster")

    def raid(self, *runners, at="Lab"):
        """Send a group in. It becomes the run that moves are made in."""
        self._run = self.group(*runners, at=at)
        self.begin_runs()
        return self.run

    @property
    def run(self):
        return Run.objects.get(pk=self._run.pk)

    @property
    def story(self):
        return [event.text for event in self.run.events.all()]

    def grant(self, holder="Acme", **points):
        for suit, amount in points.items():
            self.adjust(holder, suit, amount)

    def sit_down(self):
        """Begin Action with Acme's researcher to play."""
        self.until("action")
        if not self.research.panel("research_table")["my_go"]:
            self.rival_research.do("research.pass")

    def copy_for(self, holder, technology, form):
        """As if a runner had brought it."""
        with recording.record():
            made = {"card": self.card(technology), "holder": self.holder(holder), "form": form}
            return Copy.objects.create(game_id=self.id, **made)

    def roll_for(self, *faces):
        """The next dice rolled outside a run come up like this."""
        supply = iter(faces)
        return patch.object(
            dice, "roll", lambda game, why, n, sides: [next(supply) for _ in range(n)]
        )

    def agenda(self, title):
        return Agenda.objects.filter(game=self.id, title=title).exclude(state="discarded").get()

    def table(self, title):
        """Have this card, and no other, on the turn's agenda."""
        self.until("setup")
        if dealt := self.control.panel("council_desk")["dealt"]:
            self.control.do("council.discard", item=dealt[0]["id"])
        for item in self.control.panel("council_desk")["items"]:
            self.control.do("council.drop", item=item["id"])
        self.control.do("council.force", card=self.card(title))
        return self.agenda(title)

    def win(self, on=None):
        return self.roll(on, runners=99, security=0)

    def lose(self, on=None, by=1):
        return self.roll(on, runners=0, security=by)

    def roll(self, on=None, *, runners, security):
        """Enter a challenge's real dice: so many successes a side, as far as its dice allow."""
        table = RunState(self.scene, Run.objects.get(pk=(on or self._run).pk))
        if table.run.step != "challenge":
            return self.control.move("enter_dice", on)
        pools = {
            skill: sums.challenge_pool(table, skill).dice for skill, _ in table.challenge.tests
        }
        skill, printed = max(table.challenge.tests, key=lambda test: pools[test[0]])
        strength = sums.total(sums.strength(table, skill, printed))
        thrown = {"runners": faces(pools[skill], runners), "security": faces(strength, security)}
        return self.control.move("enter_dice", on, skill=skill, **thrown)

    def attempt(self, action, successes):
        """Enter an access's real dice. Control adds as many as those successes need."""
        pool = sums.access_pool(RunState(self.scene, self.run), action).dice
        if successes > pool:
            self.control.move("modify", reason="Luck", dice=successes - pool)
        thrown = faces(max(pool, successes), successes)
        return self.control.move("enter_dice", action=action, runners=thrown)

    def break_in(self, on=None):
        run = on or self.run
        while (run := Run.objects.get(pk=run.pk)).step != "access":
            if run.step == "challenge":
                self.win(run)
            else:
                self.control.move({"activate": "activate", "breather": "press_on"}[run.step], run)

    def state_of(self, player):
        return Member.objects.filter(seat=player.seat, run=self._run).get().state
