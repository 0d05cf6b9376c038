"""Any mix of play and repairs: the books balance, and a rewind lands where its phase opened."""

import io
from contextlib import suppress
from unittest.mock import patch

import pytest

from megagame.core.journal import backups, engine
from megagame.core.kit.errors import CommandError, Refused
from megagame.core.models import Seat
from tests.everything.shelf import every_system
from tests.monkey import Monkey


class Day:
    def __init__(self, playbook, game, seed):
        self.playbook, self.game, self.monkey = playbook, game, Monkey(game, seed)
        self.rng, self.opened, self.files, self.made = self.monkey.rng, {}, [], 0

    def moves(self):
        """With how often each is made. Some need a command that not every system has."""
        moves = {Day.tap: 10, Day.end_phase: 4, Day.undo: 4, Day.redo: 4, Day.rewind: 4}
        moves |= {Day.back_up: 1, Day.restore: 1, **self.playbook.upsets}
        for command, move, weight in [
            ("clock.extend", Day.ring_bell, 2),
            ("clock.step_back", Day.step_back, 2),
            ("game.reset", Day.reset, 0.4),
        ]:
            if command in self.game.system.commands:
                moves[move] = weight
        return moves

    def keep_going(self):
        if self.game.clock.status == "waiting":
            self.playbook.begin(self.game)
        elif self.game.clock.status == "paused":
            self.game.control.do("clock.resume")
        engine.catch_up(self.game.id)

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
        player = self.game.player(self.game, self.pick(seats))
        if (chosen := self.monkey.choose(self.monkey.taps(player), {})) is None:
            raise Refused("It has nothing to tap.")
        name, fields = chosen
        player.do(name, **fields)

    def end_phase(self):
        self.playbook.move_on(self.game)

    def ring_bell(self):
        self.game.control.do("clock.extend", seconds=-3600)
        self.game.wait(1)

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


@every_system
@pytest.mark.parametrize("seed", range(2))
def test_any_mix_of_play_and_repairs_keeps_the_game_whole(playbook, new_game, seed):
    game, done = new_game(seed), set()
    day = Day(playbook, game, seed)
    moves = day.moves()
    playbook.furnish(game)
    with patch.object(engine, "journalled", day.journalled):
        for move in day.rng.choices(list(moves), list(moves.values()), k=90):
            day.keep_going()
            with suppress(CommandError):
                move(day)
                done.add(move)
            assert game.faults() == [], move.__name__
    assert {Day.tap, Day.undo, Day.redo, Day.rewind} <= done
    assert done & playbook.upsets.keys()
