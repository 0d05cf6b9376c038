"""Fighting. Red's forces start at 0302, next to Blue's Keshik, of 10 FP, at 0402."""

from tests.fan_council.cast import dice

FIGHT = {"ann": "attack", "bob": "defend"}


def begin(game, option, units, *rolls, **terms):
    game.adjust("Red", "mp", 100)
    game.ann.attack(option, units, **terms)
    game.month()
    with dice(*rolls):
        game.ann.move("begin")


def with_air_cover(game):
    game.amend("unit", "Talons", hex="0402")


def answers(player):
    return [name for name, it in player.moves().items() if it["answers"]]


def awaited(game):
    return next(it for it in (game.ann, game.bob, game.cat) if it.faction.pk in game.op.waiting)
