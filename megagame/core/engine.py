"""The one way in. Pages, the API and deadlines all change a game through here."""

import hashlib
import json
import logging
from collections.abc import Callable, Mapping
from typing import Any

from django.db import transaction

from megagame.core import discord, outage, quick, recording, standing_in, wall
from megagame.core.command import Command
from megagame.core.errors import Forbidden, Refused
from megagame.core.live import wake
from megagame.core.models import Entry, Game, Receipt, Seat
from megagame.core.scene import Act, Scene
from megagame.core.system import Due, system_named
from megagame.core.transactions import locked

logger = logging.getLogger(__name__)

RETRY_FAILED_DEADLINE_MS = 5000


def give(seat: Seat, name: str, data: Mapping[str, Any], key: str) -> str:
    """Give a command as a seat and return its entry's id. A repeated key repeats the answer."""
    fingerprint = hashlib.sha256(json.dumps([name, data], sort_keys=True).encode()).hexdigest()
    with locked(seat.game_id) as game:
        receipt = quick.first(Receipt, seat=seat, key=key)
        if receipt is None:
            receipt = Receipt(game=game, seat=seat, key=key, fingerprint=fingerprint)
            _catch_up(game)
            try:
                act, fields = standing_in.prepare(game, seat, data)
                receipt.entry = _run(act, name, fields)
            except Refused as refusal:
                # Kept, so that a copy of this tap delayed on the network can't succeed later.
                receipt.refusal = str(refusal)
            receipt.save()
    if receipt.fingerprint != fingerprint:
        raise Refused("That idempotency key was already used for something else.")
    if receipt.entry_id is None:
        raise Refused(receipt.refusal)
    return receipt.entry_id


def run(game_id: str, name: str, data: Mapping[str, Any]) -> str:
    """Give a command from the command line, as the game itself."""
    with locked(game_id) as game:
        _catch_up(game)
        return _run(Act(game, None), name, data).pk


def catch_up(game_id: str) -> list[str]:
    """Act on every deadline that has passed, and name the commands given. Safe to repeat."""
    with locked(game_id) as game:
        return _catch_up(game)


def journalled(act: Act, name: str, perform: Callable[[], str]) -> Entry:
    """Do something to a locked game, all or nothing, and write it in the journal."""
    entry, game = act.entry, act.game
    entry.command, entry.turn, entry.phase = name, act.clock.turn, act.clock.phase
    with transaction.atomic():
        with recording.record() as record:
            entry.summary = perform() + act.remark
        entry.changes = record.close()
        entry.topics, entry.rolls = sorted(record.topics), record.rolls
        standing_in.check(act)
        entry.save(force_insert=True)
        if act.news:
            discord.queue(game, act.news)
        _follow_clock(act)
    transaction.on_commit(lambda: wake.publish(game.pk), robust=True)
    return entry


def _run(act: Act, name: str, data: Mapping[str, Any]) -> Entry:
    command = _command(act.game, name)
    command.check_seat(act)
    fields = command.clean(act, data)
    command.check_moment(act)
    return journalled(act, name, lambda: command.perform(act, **fields))


def _command(game: Game, name: str) -> Command:
    try:
        return system_named(game.system).commands[name]
    except KeyError:
        raise Forbidden("This game has no such command.") from None


def _deadlines(scene: Scene) -> list[Due]:
    return sorted(
        (due for timer in scene.system.timers for due in timer(scene)), key=lambda d: d.at
    )


def _catch_up(game: Game) -> list[str]:
    given: list[str] = []
    tried: list[Due] = []
    if outage.struck(game):
        minutes, seconds = divmod((wall.now() - (game.heartbeat or 0)) // 1000, 60)
        outage.stop_time(game, game.heartbeat or 0)
        back = Act(game, None)
        journalled(
            back,
            "game.outage",
            lambda: outage.pause(
                back, f"The server was away for {minutes}:{seconds:02}. Nothing is lost."
            ),
        )
    while game.wake_at is not None and game.wake_at <= wall.now():
        act = Act(game, None)
        due = next((d for d in _deadlines(act) if d.at <= act.now and d not in tried), None)
        if due is None:
            _set_alarm(act, not_before=act.real_time + (RETRY_FAILED_DEADLINE_MS if tried else 1))
            break
        tried.append(due)
        try:
            given.append(_run(act, due.command, due.fields).command)
        except Exception:
            # One broken deadline must not stop the others, or everybody's commands.
            logger.exception("The deadline for %s failed", due.command)
            game.refresh_from_db()
    return given


def _follow_clock(act: Act) -> None:
    """Start or stop game time to match the clock, however that came to change."""
    game = act.game
    game.entries = act.entry.number
    if (act.clock.ticking, act.clock.speed) != (game.running_since is not None, game.speed):
        game.elapsed, game.speed = act.now, act.clock.speed
        game.running_since = act.real_time if act.clock.ticking else None
        game.heartbeat = act.real_time if wall.watched else None
    game.backup_due |= bool(act.entry.opened)
    _set_alarm(act)


def _set_alarm(scene: Scene, not_before: int = 0) -> None:
    game, wake_at = scene.game, None
    if deadlines := _deadlines(scene):
        first = deadlines[0].at
        wake_at = scene.real_time if first <= scene.now else game.real_time_of(first)
    game.wake_at = None if wake_at is None else max(wake_at, not_before)
    game.save()
