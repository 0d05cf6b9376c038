"""When a server is looked at, and what is done to it in which order."""

import logging
import time
from dataclasses import replace
from functools import partial

from django.db import IntegrityError

from megagame.core import realtime
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Scene
from megagame.core.models import Game, Guild, Made
from megagame.core.server.guild import bulletins, people, plan, report, roles, survey
from megagame.core.server.guild.channels import Channels
from megagame.core.server.guild.client import NEVER, Client, Halt, Later, Refusal
from megagame.core.server.guild.work import Work
from megagame.core.transactions import UNUSABLE, snapshot

logger = logging.getLogger(__name__)

# A long job is cut into passes of so many seconds, each from a fresh plan. So what has just
# happened in the game waits for no backlog.
LONGEST_PASS = 6
EVERY_MS, SOON_MS = 30_000, 2000
# A pass keeps renewing its hold, so one that is killed is soon taken over.
LEASE_MS = 6000
Aim = Guild.Aim

_clients: dict[int, Client] = {}


def keep_in_step() -> None:
    """Call it from one thread. Of several web processes, one at a time has each server."""
    guilds = list(Guild.objects.select_related("game"))
    keys = {each.pk: each.token for each in guilds}
    for pk in [pk for pk, each in _clients.items() if keys.get(pk) != each.token]:
        _clients.pop(pk).close()
    for guild in guilds:
        now, row = realtime.now(), Guild.objects.filter(pk=guild.pk)
        is_due = guild.asked > guild.heard or guild.due_at <= now
        has_moved = guild.entries != guild.game.entries and not guild.failures
        if guild.not_before > now or not (is_due or has_moved):
            continue
        with snapshot():
            game = Game.objects.get(pk=guild.game_id)
            wanted = plan.of(Scene(game))
        learnt: Data = {"entries": game.entries, "plan": wanted.fingerprint}
        if not is_due and wanted.fingerprint == guild.plan:
            row.update(**learnt)
        elif row.filter(not_before=guild.not_before).update(not_before=now + LEASE_MS):
            guild.not_before = now + LEASE_MS
            _make_a_pass(guild, wanted, learnt)


def _renew_lease(guild: Guild) -> None:
    if (until := realtime.now() + LEASE_MS) > guild.not_before + LEASE_MS / 3:
        if not Guild.objects.filter(pk=guild.pk, not_before=guild.not_before).update(
            not_before=until
        ):
            raise Halt
        guild.not_before = until


def _make_a_pass(guild: Guild, wanted: plan.Plan, learnt: Data) -> None:
    if guild.pk not in _clients:
        _clients[guild.pk] = Client(guild.token)
    ask, told, wait = _clients[guild.pk], dict(guild.report), 0
    ask.meanwhile = partial(_renew_lease, guild)
    if guild.asked > guild.heard:
        ask.forget_refusals()
        guild.people.update(checked_at=0, refuses_messages=False)
    try:
        _look_and_mend(guild, wanted, ask, told)
        again, guild.failures = SOON_MS if told["busy"] else EVERY_MS, 0
    except Later:
        again = SOON_MS
    except Halt as halt:
        if str(halt):
            guild.failures += 1
            told |= {"stops": [str(halt)], "busy": False}
            again = halt.wait_ms or min(60, 2**guild.failures) * 1000
        else:
            told["busy"], again, wait = True, 0, halt.wait_ms
    except IntegrityError:
        return  # Control has disconnected it meanwhile.
    except UNUSABLE:
        raise
    except Exception:
        # Or it would seem to be busy for ever.
        logger.exception("A Discord server couldn't be kept in step")
        guild.failures, again = guild.failures + 1, EVERY_MS
        told |= {
            "stops": ["Something unexpected went wrong. The server’s log has it."],
            "busy": False,
        }
    now, row = realtime.now(), Guild.objects.filter(pk=guild.pk)
    is_gone = guild.aim == Aim.TAKE_DOWN and not guild.made.exclude(kind=Made.Kind.LINK).exists()
    learnt |= {"report": told, "heard": guild.asked, "due_at": now + again, "bot": guild.bot}
    row.filter(asked=guild.asked).update(**learnt)
    row.filter(not_before=guild.not_before).update(not_before=now + wait, failures=guild.failures)
    if is_gone:
        row.filter(aim=Aim.TAKE_DOWN).delete()


def _look_and_mend(guild: Guild, wanted: plan.Plan, ask: Client, told: Data) -> None:
    """It fills in `told`, even if it is cut short."""
    ask.deadline = float("inf")
    bot = int(ask(ask.rest.fetch_my_user).id)
    if guild.bot not in (None, bot) and guild.made.exists():
        raise Halt("That token is another bot’s. Give the one of the bot that built it.", NEVER)
    guild.bot = bot
    try:
        server = survey.Survey(ask, guild.server, bot)
    except Refusal:
        told["invite"] = survey.invitation(bot)
        raise Halt("The bot isn’t in a server with that ID. Check the ID, or invite it.") from None
    if guild.aim == Aim.TAKE_DOWN:
        wanted = replace(wanted, roles={}, rooms=[], players=[])
    work, stops = Work(guild, wanted, ask, server), [*server.lacks()]
    told.update(invite=survey.invitation(bot) if stops else "", stops=stops)
    ask.deadline = time.monotonic() + LONGEST_PASS
    try:
        for step in [people.find] if stops else STEPS[Aim(guild.aim)]:
            step(work)
    finally:
        if guild.aim == Aim.PREVIEW:
            told.update(preview=report.preview(work), stops=[*stops, *report.too_big(work)])
        told.update(report.of(work), busy=work.unfinished)


def _channels(work: Work) -> None:
    Channels(work).reconcile()


STEPS = {
    Aim.PREVIEW: [people.find],
    # Whatever takes a secret out of someone's sight comes first.
    Aim.BUILD: [
        *(roles.reconcile, _channels, people.give_roles),
        *(bulletins.reconcile, people.find, people.send_links),
    ],
    Aim.TAKE_DOWN: [_channels, bulletins.reconcile, roles.reconcile],
}
