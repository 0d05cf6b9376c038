"""The one way in. Pages, the API and deadlines all change a game through here."""

import hashlib
import json
import logging
from collections.abc import Callable, Mapping
from typing import Any

from django.db import transaction

from megagame.core import realtime
from megagame.core.journal import acting_for, ahead, deadlines, news, outage, wake
from megagame.core.kit import steps
from megagame.core.kit.command import Command
from megagame.core.kit.errors import Forbidden, Refused
from megagame.core.kit.registry import system_for
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Due
from megagame.core.models import Entry, Game, Receipt, Seat, Stall, kept_sql, recording
from megagame.core.transactions import UNUSABLE, locked
from megagame.core.vitals import vitals

logger = logging.getLogger(__name__)


def give(
    seat: Seat,
    name: str,
    data: Mapping[str, Any],
    key: str,
    check: Callable[[Seat], None] = lambda seat: None,
) -> str:
    """Give a command as a seat and return its entry's id. A repeated key repeats the answer.

    Much can happen in the wait for the lock, so `check` then asks if the giver still has the seat.
    """
    fingerprint = hashlib.sha256(json.dumps([name, data], sort_keys=True).encode()).hexdigest()
    worked = ahead.for_a_tap(seat, name, data, key)
    with locked(seat.game_id) as game:
        seat = _as_it_is_now(seat, game)
        check(seat)
        receipt = Receipt.objects.filter(seat=seat, key=key).first()
        if receipt is None:
            receipt = Receipt(game=game, seat=seat, key=key, fingerprint=fingerprint)
            _catch_up(game)
            try:
                act, fields = acting_for.prepare(game, seat, data)
                if worked:
                    worked.hand_to(act)
                receipt.entry = _run(act, name, fields)
            except Refused as refusal:
                # Kept, so that a copy of this tap delayed on the network can't succeed later.
                receipt.refusal = str(refusal)
                if isinstance(refusal, steps.StepFailed):
                    _note_stall(game, refusal.why, refusal, step=refusal.step)
            kept_sql.insert(receipt)
    if receipt.fingerprint != fingerprint:
        raise Refused("That idempotency key was already used for something else.")
    if receipt.entry_id is None:
        raise Refused(receipt.refusal)
    return receipt.entry_id


def _as_it_is_now(seat: Seat, game: Game) -> Seat:
    found = Seat.objects.filter(game=game, pk=seat.pk).select_related("team", "purse").first()
    if found is None:
        raise Refused(f"{seat} is no longer in the game.")
    found.game = game
    return found


def run(game_id: str, name: str, data: Mapping[str, Any]) -> str:
    """Give a command from the command line, as the game itself."""
    worked = ahead.for_the_game(game_id, name, data)
    with locked(game_id) as game:
        _catch_up(game)
        act = Act(game, None)
        if worked:
            worked.hand_to(act)
        return _run(act, name, data).pk


def catch_up(game_id: str) -> list[str]:
    """Act on every deadline that has passed, and name the commands given. Safe to repeat."""
    with locked(game_id) as game:
        given = _catch_up(game)
    with ahead.work(game) as worked:
        if worked:
            with locked(game_id) as game:
                given += _catch_up(game, worked)
    return given


def journalled(act: Act, name: str, perform: Callable[[], str]) -> Entry:
    """Do something to a locked game, all or nothing, and write it in the journal."""
    entry, game = act.entry, act.game
    entry.command, entry.turn, entry.phase = name, act.clock.turn, act.clock.phase
    with transaction.atomic():
        with recording.record() as record:
            entry.summary = perform() + act.remark
        entry.changes = record.close()
        entry.topics, entry.rolls = sorted(record.topics), record.rolls
        acting_for.check(act)
        kept_sql.insert(entry)
        if act.news:
            news.queue(game, act.news)
        if act.mail:
            news.remind(game, act.mail)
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
        return system_for(game).commands[name]
    except KeyError:
        raise Forbidden("This game has no such command.") from None


def _catch_up(game: Game, worked: ahead.Worked | None = None) -> list[str]:
    """A slow deadline is left for whoever has worked it out."""
    if vitals.was_away(game) and not vitals.watching:
        return []  # Only a web process can tell whether that is an outage.
    _mend_time(game)
    given: list[str] = []
    failed: set[str] = set()
    tried: set[str] = set()
    while worked or (game.wake_at is not None and game.wake_at <= realtime.now()):
        act = Act(game, None)
        overdue = (due for due, _ in deadlines.pending(act) if due.at <= act.now)
        if (due := next((d for d in overdue if deadlines.key_of(d) not in failed), None)) is None:
            deadlines.set_alarm(act, not_before=act.real_time + 1)
            break
        key = deadlines.key_of(due)
        if ahead.is_slow(game, due.command):
            if not (worked and worked.due and deadlines.key_of(worked.due) == key):
                failed.add(key)
                continue
            worked.hand_to(act)
            worked = None
        if key in tried:
            why = f"{deadlines.title_of(act, due)} is due again as soon as it is met."
            _note_stall(game, why, None, deadline=key, state=Stall.State.LOOPING)
            continue
        tried.add(key)
        if _meet(act, due):
            given.append(due.command)
        else:
            failed.add(key)
    return given


def _mend_time(game: Game) -> None:
    since = game.last_seen
    if vitals.was_away(game):
        outage.stop_time(game, since)
        act = Act(game, None)
        journalled(act, "game.outage", lambda: outage.come_back(act, since))
    elif outage.was_set_back(game):
        outage.stop_time(game, since)
        journalled(Act(game, None), "game.set_back", outage.carry_on)


def _meet(act: Act, due: Due) -> bool:
    """One broken deadline must not stop the others, or everybody's commands."""
    key = deadlines.key_of(due)
    try:
        _run(act, due.command, due.fields)
    except UNUSABLE:
        raise
    except steps.StepFailed as failure:
        _note_stall(act.game, failure.why, failure, step=failure.step, deadline=key)
    except Exception as error:
        why = f"{deadlines.title_of(act, due)} fails: {steps.explain(error)}"
        _note_stall(act.game, why, error, deadline=key)
    else:
        if Stall.objects.filter(game=act.game, deadline=key).exists():
            journalled(Act(act.game, None), "game.stall", lambda: _clear_stall(act, due))
        return True
    return False


def _clear_stall(act: Act, due: Due) -> str:
    Stall.objects.filter(game=act.game, deadline=deadlines.key_of(due)).delete()
    return f"{deadlines.title_of(act, due)} works again."


def _note_stall(
    game: Game,
    why: str,
    error: Exception | None,
    step: str = "",
    deadline: str = "",
    state: str = Stall.State.FAILING,
) -> None:
    """Once, however often it fails."""
    game.refresh_from_db()
    fields = {"step": step, "deadline": deadline, "state": state}
    if Stall.objects.filter(game=game, **fields).exists():
        return
    logger.error(why, exc_info=error)
    same = (
        Stall.objects.filter(step=step)
        if step
        else Stall.objects.filter(step="", deadline=deadline)
    )

    def note() -> str:
        same.update_or_create(fields | {"why": why}, game=game)
        return why

    journalled(Act(game, None), "game.stall", note)


def _follow_clock(act: Act) -> None:
    """Start or stop game time to match the clock, however that came to change."""
    game = act.game
    game.entries = act.entry.number
    if (act.ticking, act.clock.speed) != (game.running_since is not None, game.speed):
        game.elapsed, game.speed = act.now, act.clock.speed
        game.running_since = act.real_time if act.ticking else None
        watched = vitals.watching and not act.system.time_zone
        game.heartbeat = act.real_time if watched else None
    game.backup_due |= bool(act.entry.opened)
    deadlines.set_alarm(act)
