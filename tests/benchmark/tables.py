"""Metrorunner over HTTP, with five pages and the projector's worth of sockets open."""

import time
from contextlib import ExitStack
from statistics import median

from tests.benchmark.timing import timed
from tests.servers import Server, eventually, heard

ROUNDS = (2, 13)


def to_every_page(sockets, action, text):
    """Milliseconds until it is answered, and until the last page has it."""
    start, answered = time.perf_counter(), timed(action)
    for each in sockets:
        heard(each, text)
    return answered, 1000 * (time.perf_counter() - start)


def a_move_and_back(seats, me):
    with ExitStack() as stack:
        sockets = [stack.enter_context(each.socket()) for each in seats.values()]
        for each in sockets:
            heard(each, "panel-clock")
        spaces = me.state["panels"]["loop"]["sides"]
        to = next(it["number"] for side in spaces for it in side if it and it["fare"] == 0)
        moves = [lambda: me.do("metro.move", to=to), lambda: me.do("turn.take_back")] * 10
        times = [time.sleep(0.1) or to_every_page(sockets, each, "panel-loop") for each in moves]
    for what, own in (("a move", times[::2]), ("taking it back", times[1::2])):
        yield (
            what,
            "{:.0f} ms, and {:.0f} ms to the last page".format(
                *map(median, zip(*own, strict=True))
            ),
        )


def measure(folder):
    with Server(folder) as server:
        seats = server.new_game("--system", "metrorunner", "--seed", 2027)
        host, me = seats["Host"], seats["Red"]
        host.do("bots.fill", speed=20, start=True)
        for number in ROUNDS:
            eventually(lambda wanted=number: host.state["clock"]["turn"] >= wanted, 600)
            host.do("bots.seat", seat=me.id, bot=False)
            eventually(lambda: (host.state["clock"]["whose"] or {}).get("id") == me.id)
            for what, figure in a_move_and_back(seats, me):
                yield f"Round {number}: {what}", figure
            steps = [f"rotate {tile} left,swap 1 2" for tile in range(1, 10)]
            for what, query in (("a step in a hack", ""), ("a hint", "&hint=1")):
                asks = (
                    f"lookups/hack/?stack={it}&steps={each}{query}"
                    for it in (1, 2)
                    for each in steps
                )
                times = [timed(lambda ask=each: me.get(ask)) for each in asks]
                yield (
                    f"Round {number}: {what}",
                    f"{median(times):.0f} ms, and {max(times):.0f} at most",
                )
            host.do("bots.seat", seat=me.id)
        rehearsal = timed(
            lambda: server.run("rehearse", "--system", "metrorunner").check_returncode()
        )
        yield "Rehearsing a four-player game", f"{rehearsal / 1000:.1f} s"
