"""Bots for a server that will be killed: `python -m tests.benchmark.tapping GAME URL`.

Given a line of input, it audits and says how that went. Then it prints each entry acknowledged.
"""

import io
import os
import sys
import time

import django
import httpx

os.environ["DJANGO_SETTINGS_MODULE"] = "megagame.settings"
django.setup()

from django.core.management import CommandError, call_command  # noqa: E402

from megagame.core.bots.troupe import Troupe  # noqa: E402
from megagame.core.kit.errors import Refused  # noqa: E402
from megagame.core.models import Pass, Seat  # noqa: E402


def audit():
    try:
        call_command("audit", stdout=io.StringIO())
    except CommandError as error:
        print(error, file=sys.stderr)
        return "failed"
    return "audited"


def play(game, url):
    tokens = dict(Pass.objects.filter(game=game).values_list("seat", "token"))
    server = httpx.Client(base_url=url, timeout=120, trust_env=False)

    def give(seat, name, fields, key):
        headers = {"Authorization": f"Bearer {tokens[seat.pk]}", "Idempotency-Key": key}
        try:
            answer = server.post(f"/api/v1/commands/{name}/", json=fields, headers=headers)
        except httpx.TransportError:
            os._exit(0)
        # A repair may have taken away what the bot was looking at.
        if answer.is_client_error:
            raise Refused(answer.text)
        print(answer.raise_for_status().json()["entry"], flush=True)

    troupe = Troupe(game, give)
    troupe.cast(seat for seat in Seat.objects.filter(game=game) if not seat.is_control)
    while True:
        troupe.look_up()
        if troupe.next_due is None:
            time.sleep(0.05)
        else:
            troupe.step(troupe.next_due)


if __name__ == "__main__":
    input()
    print(audit(), flush=True)
    play(*sys.argv[1:])
