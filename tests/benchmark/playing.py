"""Bots that tap over HTTP at a steady rate, from a process of their own.

`python -m tests.benchmark.playing GAME RATE SECONDS URL…` prints what they sent, as JSON.
"""

import itertools
import json
import os
import sys
import time

import django
import httpx

os.environ["DJANGO_SETTINGS_MODULE"] = "megagame.settings"
django.setup()

from megagame.core.bots.troupe import Troupe  # noqa: E402
from megagame.core.kit.errors import Malformed, Refused  # noqa: E402
from megagame.core.models import Entry, Pass, Seat  # noqa: E402

# The bots' own sense of time runs ahead of the clock's, so that one of them always has a tap.
# When they have thought through a phase, Control ends it.
MUSTER_MS = 60_000
TURNS = 8


def play(game, rate, seconds, urls):
    tokens = dict(Pass.objects.filter(game=game).values_list("seat", "token"))
    seats = list(Seat.objects.filter(game=game))
    control = next(seat for seat in seats if seat.is_control)
    servers = itertools.cycle(
        [httpx.Client(base_url=u, timeout=120, trust_env=False) for u in urls]
    )
    sent, too_fast, start = [], [], time.time()

    def give(seat, name, fields, key):
        time.sleep(max(0, start + len(sent) / rate - time.time()))
        headers = {"Authorization": f"Bearer {tokens[seat.pk]}", "Idempotency-Key": key}
        at = time.time()
        answer = next(servers).post(f"/api/v1/commands/{name}/", json=fields, headers=headers)
        # With few bots left in a phase, one may tap faster than a seat is allowed to.
        if answer.status_code == 429:
            too_fast.append(name)
        if answer.status_code in (409, 429):
            raise Refused(answer.text)
        if answer.status_code == 400:
            raise Malformed(answer.text)
        entry = answer.raise_for_status().json()["entry"]
        sent.append({"entry": entry, "command": name, "at": at, "answered": time.time()})

    troupe, keys = Troupe(game, give), map(str, itertools.count(time.time_ns()))
    troupe.cast(seat for seat in seats if seat == control or not seat.is_control)
    first = troupe.scene.game.entries
    give(control, "clock.start", {}, next(keys))
    began, mustered = 0, False
    while time.time() < start + seconds and troupe.scene.clock.turn <= TURNS:
        troupe.look_up()
        clock, due = troupe.scene.clock, troupe.next_due
        if clock.phase == "action" and not mustered and (due or 1e99) > began + MUSTER_MS:
            mustered = True
            give(control, "run.muster", {}, next(keys))
        elif due is None or due > began + troupe.scene.setting(troupe.scene.phase.minutes) * 60_000:
            give(control, "clock.advance", {"turn": clock.turn, "phase": clock.phase}, next(keys))
            began, mustered = troupe.time, False
        else:
            troupe.step(due)

    given = Entry.objects.filter(game=game, number__gt=first).exclude(seat=None)
    numbers = dict(given.values_list("pk", "number"))
    return {
        "sent": [each | {"number": numbers.get(each["entry"])} for each in sent],
        "lost_or_doubled": len(numbers.keys() ^ {each["entry"] for each in sent}),
        "errors": troupe.errors,
        "too_fast": len(too_fast),
        "rate": len(sent) / (time.time() - start),
    }


if __name__ == "__main__":
    game, rate, seconds, *urls = sys.argv[1:]
    print(json.dumps(play(game, float(rate), float(seconds), urls)))
