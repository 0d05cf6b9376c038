"""The A.I.'s turn in a solo game, a step at a time."""

from megagame.systems.metrorunner.rules import loop
from megagame.systems.metrorunner.rules.box import NOTORIETY
from megagame.systems.metrorunner.rules.manipulations import ANYONES
from megagame.systems.metrorunner.rules.play import Play
from megagame.systems.metrorunner.rules.state import Rogue
from megagame.systems.metrorunner.rules.turn import place_name
from megagame.systems.metrorunner.rules.wording import in_a_list, things_in_words

COMPARE, ADVANCE = "compare", "advance"


def reveal(play: Play, rogue: Rogue) -> None:
    if not rogue.deck:
        rogue.deck, rogue.played = play.shuffled(rogue.played), []
    rogue.played.append(rogue.deck.pop(0))
    card = play.box.rogue_cards[rogue.played[-1]]
    rogue.steps, rogue.done, rogue.side = [*card.moves, COMPARE], [], ""
    play.story.append(f"The A.I. revealed {card.name}.")
    play.revealed = True


def take_step(play: Play, rogue: Rogue) -> None:
    step, at = rogue.steps.pop(0), len(play.story)
    rogue.done.append(said := _do(play, rogue, step))
    play.story.insert(at, said)
    play.check_line(rogue.markers)


def _do(play: Play, rogue: Rogue, step: str) -> str:
    state = play.state
    if manipulation := ANYONES.get(step):
        state.tiles = list(manipulation(tuple(state.tiles)))
        return f"It changed the grid: {manipulation.label.lower()}."
    match step.split():
        case ["compare"]:
            return _compare(play, rogue)
        case ["advance", *tracks]:
            steps = [each for each in tracks if play.advance(rogue.markers, each)]
            return f"It gained {things_in_words(steps)}."
        case ["discard", place]:
            return _discard(play, int(place) - 1)
        case ["cycle", stack]:
            was = play.target(int(stack) - 1).name
            play.cycle(int(stack) - 1)
            return f"It cycled {was}, which showed {play.target(int(stack) - 1).name}."
        case ["place", cube, "in", district]:
            placed = things_in_words([cube] * play.place(cube, district))
            return f"It placed {placed} in {play.box.boards[district].name}."
        case ["clear", token]:
            return _clear(play, play.loop[rogue.tokens[token]].districts)
        case [token, way, spaces]:
            return _move(play, rogue, token, way, int(spaces))
    raise ValueError(f"An A.I. card can't {step}.")


def _move(play: Play, rogue: Rogue, token: str, way: str, spaces: int) -> str:
    size, player = len(play.loop), play.state.runners[0].space
    taken = play.state.occupied() - {rogue.tokens[token]}
    if way == "forward":
        free = loop.ahead(size, rogue.tokens[token], taken)
        to = free[(spaces - 1) % len(free)]
    else:
        aim = player + (spaces if way == "ahead" else -spaces)
        to = loop.ahead(size, aim - 1, taken)[0]
    rogue.tokens[token] = to
    return f"The {token} token went to {place_name(play, play.loop[to])}."


def _compare(play: Play, rogue: Rogue) -> str:
    card, player = play.box.rogue_cards[rogue.played[-1]], play.state.runners[0]
    mine, its = player.markers[NOTORIETY], rogue.markers[NOTORIETY]
    rogue.side, side = ("right", card.right) if mine > its else ("left", card.left)
    advances = [" ".join([ADVANCE, *side.advances])] if side.advances else []
    rogue.steps += [*side.actions, *advances]
    return f"Notoriety is {mine} against its {its}, so it plays the {rogue.side} side."


def _discard(play: Play, place: int) -> str:
    state = play.state
    code, state.offer[place] = state.offer[place], ""
    state.deck += filter(None, [code])
    play.refill_offer()
    return f"It discarded {play.box.jobs[code].name if code else 'nothing'} from the offer."


def _clear(play: Play, districts: tuple[str, ...]) -> str:
    cubes = [cube for each in districts for cube in play.state.resources[each]]
    play.state.resources |= {each: [] for each in districts}
    for each in cubes:
        play.state.supply[each] += 1
    where = in_a_list(play.box.boards[each].name for each in districts)
    return f"It cleared {things_in_words(cubes)} from {where}."
