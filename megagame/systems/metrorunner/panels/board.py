"""What lies on the table, for anyone to see."""

from collections import Counter
from collections.abc import Iterable, Sequence

from megagame.core.kit.audiences import Per
from megagame.core.kit.panel import Data, seats
from megagame.systems.metrorunner import table
from megagame.systems.metrorunner.commands.mending import MENDABLE
from megagame.systems.metrorunner.models import Beat
from megagame.systems.metrorunner.panels import drawing
from megagame.systems.metrorunner.panels.seeing import View, ability, bits, shown
from megagame.systems.metrorunner.rules import box, scoring, turn
from megagame.systems.metrorunner.rules.loop import ahead
from megagame.systems.metrorunner.rules.manipulations import TALENTS
from megagame.systems.metrorunner.rules.play import UNLOCKS
from megagame.systems.metrorunner.rules.state import Runner

ICONS = {
    box.HACK: "cpu",
    box.ACQUIRE_JOBS: "briefcase",
    box.CONTACT_AGENTS: "handshake",
    box.COLLECT_ASSETS: "boxes",
    "": "train-front",
}
MARKS = {
    box.ALPHA: "\N{GREEK SMALL LETTER ALPHA}",
    box.BETA: "β",
    box.TWO_CUBES: "×2",
    box.THREE_CUBES: "×3",
}
LATEST = 12


def heaps(things: Iterable[str]) -> list[Data]:
    return [{"kind": kind, "many": many} for kind, many in Counter(things).items()]


def _round_the_edge(spaces: Sequence[Data]) -> Data:
    """Clockwise from the top left. Seven across is the most that a thumb can hit."""
    across = 6 if len(spaces) <= 20 else 7
    down = max(4, -(-(len(spaces) - 2 * across) // 2))
    cells = [*spaces, *[{}] * (2 * (across + down) - len(spaces))]
    corner, half = across + down, across + down + across
    sides = [cells[:across], cells[across:corner], cells[corner:half], cells[half:]]
    return {"across": across, "sides": sides}


def _fares(view: View) -> dict[int, int]:
    """For a player who is about to move: each space that they can pay for."""
    if not view.me or view.why_not(turn.move):
        return {}
    play, me = view.play, view.me
    stops = ahead(len(play.loop), me.space, view.state.occupied(me))
    fares = {each: turn.fare(play, me, each) for each in stops}
    return {each: len(fare.cubes) for each, fare in fares.items() if play.cheapest(me, fare)}


def _stage(view: View) -> str:
    return "wait" if view.current is not view.me else "" if view.state.turn.moved else "move"


@shown("loop", Per.SEAT)
def loop(view: View) -> Data:
    state, fares = view.state, _fares(view)
    figures = {
        each.space: view.pawn(each) | {"current": each is view.current} for each in state.runners
    }
    for token, space in state.rogue.tokens.items() if state.rogue else ():
        figures[space] = {"colour": token, "name": f"The {token} rogue token", "rogue": True}
    spaces = [
        {
            "number": at + 1,
            "name": turn.place_name(view.play, space),
            "districts": space.districts,
            "icon": ICONS[space.action],
            "cube": space.cube,
            "figure": figures.get(at),
            "fare": fares.get(at),
        }
        for at, space in enumerate(view.play.loop)
    ]
    return _round_the_edge(spaces) | {
        "seated": bool(view.look.viewer.seat_id),
        # The board comes back into view for a player's move, and when their turn is over.
        "stage": "" if view.is_over or not view.me else _stage(view),
        "grid": drawing.picture(state.tiles),
        "resources": [
            view.district(each) | {"cubes": heaps(state.resources[each])} for each in box.COLOURS
        ],
    }


def target(view: View, stack: int, tiles: Sequence[str], upgrades: Sequence[str]) -> Data:
    """The face of a stack's top card."""
    card = view.play.target(stack)
    return {
        "stack": stack + 1,
        "name": card.name,
        "grid": drawing.picture(tiles, card, upgrades),
        "rewards": [{"kind": kind, "bits": bits(them)} for kind, them in card.rewards.items()],
    }


@shown("network", Per.SEAT)
def network(view: View) -> Data:
    upgrades = view.play.upgrades(view.me) if view.me else [*UNLOCKS]
    return {
        "cards": [target(view, each, view.state.tiles, upgrades) for each in (0, 1)],
        "seated": bool(view.look.viewer.seat_id),
    }


@shown("offer")
def offer(view: View) -> Data:
    state = view.state
    return {
        "jobs": [view.job(each) for each in state.offer if each],
        "deck": len(state.deck),
        "on": True,
    }


@shown("contracts")
def contracts(view: View) -> Data:
    return {
        "contracts": [
            {"name": each.name, "points": each.points}
            | {"tokens": [view.district(it) for it in view.state.contracts[code]]}
            for code, each in view.box.contracts.items()
        ]
    }


@shown("tracks")
def tracks(view: View) -> Data:
    markers = [(view.pawn(each), each.markers) for each in view.state.runners]
    if ai := view.state.rogue:
        markers.append(({"colour": box.GOLD, "name": "The A.I."}, ai.markers))
    return {
        "tracks": [
            {
                "name": name,
                "steps": [
                    {
                        "points": points if step and points != track.points[step - 1] else None,
                        "upgrades": [MARKS[it] for it, at in track.upgrades.items() if at == step],
                        "ends": step >= track.line,
                        "markers": [pawn for pawn, at in markers if at[name] == step],
                    }
                    for step, points in enumerate(track.points)
                ],
            }
            for name, track in view.box.tracks.items()
        ]
    }


def slots(view: View, runner: Runner) -> list[Data]:
    fulfilled = next(it for it in view.scores if it.colour == runner.colour).contracts
    return [
        {
            "number": at + 1,
            "bonus": bits(view.box.boards[runner.colour].bonuses[at]),
            "jobs": [
                {"name": job.name, "points": job.points, "ability": ability(job.ability)}
                | {"district": view.district(job.district)}
                for job in (view.box.jobs[code] for code in codes)
            ],
            "room": box.JOBS_IN_A_SLOT - len(codes),
            "contract": view.box.contracts[fulfilled[at]].name if at in fulfilled else "",
        }
        for at, codes in enumerate(runner.slots)
    ]


def holdings(runner: Runner) -> list[Data]:
    return [
        *(
            {"kind": it.replace(" ", "-"), "name": it, "many": runner.stock[it]}
            for it in box.SUPPLY
        ),
        {"kind": box.JOB, "name": "job cards", "many": len(runner.hand)},
        *({"kind": it, "name": it, "many": runner.markers[it]} for it in box.TRACKS),
    ]


@shown("runners")
def runners(view: View) -> Data:
    bots = {each.code for each in seats(view.look).values() if each.bot}
    totals = {each.colour: each.total for each in view.scores}
    return {
        "runners": [
            view.pawn(each)
            | {
                "current": each is view.current,
                "bot": each.colour in bots,
                "home": view.box.boards[each.colour].name,
                "character": view.box.characters[each.character]._asdict(),
                "talent": TALENTS[view.play.talent(each)].text,
                "upgrades": [UNLOCKS[it] for it in view.play.upgrades(each)],
                "holdings": holdings(each),
                "slots": slots(view, each),
                "points": totals[each.colour],
            }
            for each in view.state.runners
        ]
    }


@shown("rogue", Per.SEAT)
def rogue(view: View) -> Data:
    if (ai := view.state.rogue) is None or not ai.played or view.is_over:
        return {}
    return {
        "name": view.box.rogue_cards[ai.played[-1]].name,
        "done": ai.done,
        "busy": bool(ai.steps),
        "playing": view.me is not None,
    }


def _fulfilled(view: View, slot: int, code: str) -> Data:
    contract = view.box.contracts[code]
    return {"slot": slot + 1, "name": contract.name, "points": contract.points}


@shown("score")
def score(view: View) -> Data:
    if not view.is_over:
        return {}
    pad = view.scores
    level = [each for each in pad if each.total == pad[0].total]
    return {
        "result": table.result(view.play),
        "lines": [
            {"name": name, "points": [it.points[name] for it in pad]} for name in pad[0].points
        ],
        "ties": [
            {"name": name, "counts": [it.ties[place] if it in level else None for it in pad]}
            for place, name in enumerate(scoring.TIE_BREAKS)
            if level[1:]
        ],
        "players": [
            view.pawn(view.state.runner(each.colour))
            | {"total": each.total, "won": each in scoring.winners(pad)}
            | {"contracts": [_fulfilled(view, *it) for it in each.contracts.items()]}
            for each in pad
        ],
    }


def beats(view: View, most: int, **which: int) -> list[Data]:
    view.look.watch(Beat)
    rows = Beat.objects.filter(game=view.look.game, **which).values_list("round", "colour", "text")
    return [{"round": at, "colour": colour, "text": text} for at, colour, text in rows[:most]]


@shown("story")
def story(view: View) -> Data:
    return {"beats": beats(view, LATEST), "round": view.look.clock.turn}


@shown("history")
def history(view: View) -> Data:
    """One `round` of the story."""
    last = view.look.clock.turn
    number = (view.number("round", last) or 0) + 1
    return {
        "beats": beats(view, 500, round=number)[::-1],
        "round": number,
        "next": number + 1 if number < last else None,
    }


@shown("mending")
def mending(view: View) -> Data:
    ids = {each.code: each.pk for each in seats(view.look).values()}
    current = view.current
    return {
        "seats": [{"id": ids[it.colour], "name": view.play.name(it)} for it in view.state.runners],
        "things": [{"id": it, "name": name.capitalize()} for it, name in MENDABLE.items()],
        "spaces": [
            {"id": at, "name": f"{at}. {turn.place_name(view.play, each)}"}
            for at, each in enumerate(view.play.loop, 1)
        ],
        "current": current and {"id": ids[current.colour], "name": view.play.name(current)},
    }
