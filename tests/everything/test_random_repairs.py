"""Any mix of play and repairs: the books balance, and a rewind lands where its phase opened."""

import io
from collections import Counter
from contextlib import suppress
from unittest.mock import patch

import pytest

from facilities.models import FacilityType
from megagame.core.journal import backups, engine
from megagame.core.kit.errors import CommandError, Refused
from megagame.core.models import Seat
from tests.cast import Player
from tests.monkey import Monkey

WEIGHTS = {
    **{"tap": 10, "end_phase": 4, "ring_bell": 2, "late_seat": 2, "correct": 2, "found": 1},
    **{"undo": 4, "redo": 4, "step_back": 2, "rewind": 4, "reset": 0.4},
    **{"back_up": 1, "restore": 1},
}


class Day:
    def __init__(self, game, seed):
        self.game, self.monkey = game, Monkey(game, seed)
        self.rng, self.opened, self.files, self.made = self.monkey.rng, {}, [], 0

    def journalled(self, *command, real=engine.journalled):
        entry = real(*command)
        if entry.opened:
            self.opened[entry.pk] = self.state()
        return entry

    def state(self):
        """But for whether the clock is paused, which a rewind leaves it."""
        rows = self.game.snapshot()
        rows["core.Clock", self.game.clock.pk].pop("status")
        return rows

    def name(self):
        self.made += 1
        return f"New {self.made}"

    def pick(self, rows):
        if not (found := list(rows)):
            raise Refused("There is none.")
        return self.rng.choice(found)

    def tap(self):
        seats = Seat.objects.filter(game=self.game.id).exclude(role="control")
        player = Player(self.game, self.pick(seats))
        name, fields = self.monkey.choose(self.monkey.taps(player), {})
        player.do(name, **fields)

    def end_phase(self):
        self.game.advance()

    def ring_bell(self):
        self.game.control.do("clock.extend", seconds=-3600)
        self.game.wait(1)

    def late_seat(self):
        self.game.control.do("seat.add", name=self.name(), role="freelancer", brawn=4)

    def correct(self):
        name, number = self.name(), self.rng.randint(1, 9)
        sheets = [
            {"roster": f"code,name,role,team,credits\nADA,Ada,runner,CATS,{number}"},
            {"roster": f"name,role,team,credits,body\n{name},runner,DOGS,{number},3"},
            {"facilities": f"name,owner,type,protection\n{name},ACME,Research,P3"},
            {"protection": f"code,name,kind,cost,stock\nP2,Camera,physical,2,{number}"},
            {"settings": f"setting,value\nstability,{number}"},
        ]
        self.game.imports(**self.rng.choice(sheets))

    def found(self):
        game, name = self.game, self.name()
        kind = FacilityType.objects.get(game=game.id, name="Security")
        game.control.do("facility.found", type=kind, name=name, owner=game.holder("Acme"))
        game.control.do("facility.budget", facility=game.facility(name), amount=2)

    def undo(self, repairs=False):
        standing = self.game.log.filter(undone=False)
        entry = self.pick((standing.exclude(flips={}) if repairs else standing)[:12])
        preview, before = self.game.control.panel("undoing", entry=entry), self.game.snapshot()
        if "why_not" in preview:
            with pytest.raises(Refused) as refusal:
                self.game.undo(entry, together=999)
            assert (str(refusal.value), self.game.snapshot()) == (preview["why_not"], before)
            raise refusal.value
        undoing = self.game.log.get(pk=self.game.undo(entry, together=999))
        gone = [each["number"] for each in preview["others"]]
        assert all(undoing.flips[each.pk] for each in self.game.log.filter(number__in=gone))

    def redo(self):
        self.undo(repairs=True)

    def step_back(self):
        self.game.control.do("clock.step_back")

    def rewind(self):
        point = self.pick(self.game.log.filter(undone=False).exclude(opened=""))
        before = self.state()
        rewound = self.game.control.do("journal.rewind", to=point)
        assert self.state() == self.opened[point.pk]
        if self.rng.random() < 0.5:
            with patch.object(engine, "_catch_up"):
                self.game.undo(rewound)
            assert self.state() == before

    def reset(self):
        self.game.control.do("game.reset")

    def back_up(self):
        backups.write(file := io.BytesIO(), [self.game.scene.game])
        self.files.append((file.getvalue(), self.state()))

    def restore(self):
        file, then = self.pick(self.files)
        backups.restore(io.BytesIO(file), replace=True)
        assert self.state() == then


@pytest.mark.parametrize("seed", range(4))
def test_any_mix_of_play_and_repairs_keeps_the_game_whole(new_game, seed):
    game, done = new_game(seed), Counter()
    day = Day(game, seed)
    game.defend("Guard", "Firewall", budget=4, directed=True)
    with patch.object(engine, "journalled", day.journalled):
        for move in day.rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=90):
            if command := {"waiting": "start", "paused": "resume"}.get(game.clock.status):
                game.control.do(f"clock.{command}")
            engine.catch_up(game.id)
            with suppress(CommandError):
                getattr(day, move)()
                done[move] += 1
            assert game.faults() == [], move
    assert min(done[move] for move in ("undo", "redo", "rewind", "late_seat", "tap")) > 0
