"""A game from a workbook with 300 seats, 200 places and 50 rules, over HTTP."""

import json
import time
from contextlib import ExitStack
from statistics import median

from tests.benchmark.timing import timed
from tests.servers import Server, heard

TEAMS, ROLES, PLACES, RULES = 60, ("lord", "spy", "general", "envoy", "sage"), 200, 50
# For each kind of holder, in turn.
EFFECTS = [
    ("house", "", "Gold += SUM(place, Yield, owner = team)"),
    ("place", "Troops > 1", "Yield = MAX(0, Yield + 1d3 - 2)"),
    ("seat", "", "Honour += IF(Fame > 4, 1, -1)"),
    ("house", "Gold > 5", 'Fame += LOOKUP("Swing", Plots - 2); Plots = 1d4'),
    ("place", "", "Troops = MAX(1, ROUND(Troops * 0.9)) + 1d2 - 1"),
]
LEVY = (
    *("Levy", "place", "1-9", "target.owner = team", "amount Gold", "end of phase"),
    *("1d6 > 1", "target.Troops += amount"),
)


def sheets():
    def table(heading, rows):
        return "\n".join([heading, *("\t".join(map(str, row)) for row in rows)])

    def near(n):
        return "; ".join(f"P{it}" for it in (n + 1, n + 14) if it < PLACES)

    return {
        "phases": "name\tminutes\nOrders\t10\nReckoning\t5",
        "teams": table("name\tkind", ((f"H{n}", "house") for n in range(TEAMS))),
        "roster": table(
            "name\trole\tteam", ((f"{it} {n}", it, f"H{n}") for n in range(TEAMS) for it in ROLES)
        ),
        "trackers": table(
            "name\tof\tstart\tseen_by\tcurrency\tformula",
            [
                *(("Gold", "house", 50, "owner", "yes"), ("Fame", "house", 5, "everyone")),
                *(("Plots", "house", 0, "control"), ("Honour", "seat", 0, "owner")),
                *(("Yield", "place", 2, "everyone"), ("Troops", "place", 3, "neighbours")),
                ("Army", "house", "", "owner", "", "SUM(place, Troops, owner = team)"),
            ],
        ),
        "tables": "table\tfrom\tvalue\nSwing\t-99\t-1\nSwing\t0\t1",
        "places": table(
            "name\tneighbours\towner", ((f"P{n}", near(n), f"H{n % TEAMS}") for n in range(PLACES))
        ),
        "rules": table(
            "name\twhen\tfor_each\tif\teffects",
            ((f"R{n}", "end of Orders", *EFFECTS[n % len(EFFECTS)]) for n in range(RULES)),
        ),
        "orders": table("name\ttarget\tamount\trequires\tcost\tresolve\troll\tsuccess", [LEVY]),
    }


def measure(folder):
    (pack := folder / "pack").mkdir()
    for name, text in sheets().items():
        (pack / f"{name}.tsv").write_text(text)
    with Server(folder) as server, ExitStack() as sockets:
        started = time.monotonic()
        seats = server.new_game("--pack", pack)
        yield "Making the game, from starting the program", f"{time.monotonic() - started:.1f} s"
        control, players = seats.pop("Control"), [*seats.values()]
        places = {it["name"]: it["holder"] for it in control.state["trackers"]}
        control.do("clock.start")

        def levy(n):
            players[n].do(
                "order.give", order="LEVY", target=places[f"P{n // len(ROLES)}"], amount=1
            )

        for turn in range(1, 9):
            taps = (
                [timed(lambda n=n: levy(n)) for n in range(len(players))] if turn in (1, 8) else []
            )
            bell = timed(lambda turn=turn: control.do("clock.advance", turn=turn, phase="orders"))
            if taps:
                yield f"Turn {turn}: giving an order", f"{median(taps):.0f} ms"
                yield f"Turn {turn}: the bell, with 300 orders and 50 rules", f"{bell:.0f} ms"
            control.do("clock.advance", turn=turn, phase="reckoning")
        yield (
            "The bell, with the rules alone",
            f"{timed(lambda: control.do('clock.advance', turn=9, phase='orders')):.0f} ms",
        )
        control.do("clock.advance", turn=9, phase="reckoning")

        live = [sockets.enter_context(each.socket("?tab=", max_queue=None)) for each in players]
        for each in live:
            heard(each, '"clock":')

        def reaches(command, some, text):
            return timed(lambda: (command(), [heard(each, text) for each in some]))

        pushes = [reaches(lambda n=n: levy(n), [live[n]], '"given":') for n in range(0, 300, 10)]
        yield "With 300 pages open: an order reaches its giver", f"{median(pushes):.0f} ms"
        last = reaches(
            lambda: control.do("clock.advance", turn=10, phase="orders"), live, "Reckoning</b>"
        )
        yield "With 300 pages open: the bell reaches the last", f"{last:.0f} ms"
        yield "A player's state", f"{timed(lambda: json.dumps(players[0].state)):.0f} ms"
