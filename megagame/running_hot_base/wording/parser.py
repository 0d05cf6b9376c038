"""From a card's text to a parse tree, and the parts of reading that all kinds of card share."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from lark import Lark, Token, Transformer, Tree

from megagame.running_hot_base.wording.chart import Grammar
from megagame.running_hot_base.wording.lingo import Lingo
from megagame.running_hot_base.wording.words import words_of

T = TypeVar("T")

# Nothing the grammar knows is this long, and its cost grows faster than its input.
MOST_WORDS = 150


class Unclear(Exception):
    """The words parse, but could mean more than one thing."""


class Nonsense(Unclear):
    """The words can't mean this, though they may parse in another way that they can."""


class Name(str):
    """The title of a card or a type of facility."""


class Reader(Transformer[Token, Any]):
    def _transform_tree(self, tree: Tree[Token]) -> Any:
        """Words may parse in several ways. Those that make sense must all mean the same."""
        if tree.data != "_ambig":
            return super()._transform_tree(tree)  # type: ignore[no-untyped-call]
        readings = []
        for way in tree.children:
            with suppress(Nonsense):
                readings.append(self._transform_tree(way) if isinstance(way, Tree) else way)
        if not readings:
            raise Nonsense
        if any(reading != readings[0] for reading in readings):
            raise Unclear
        return readings[0]

    def _call_userfunc(self, tree: Tree[Token], new_children: Any = None) -> Any:
        """Each method takes a rule's children. With none, the words are another kind of card's."""
        if not hasattr(self, tree.data):
            raise Nonsense
        return getattr(self, tree.data)(*new_children)

    def NAME(self, token: Token) -> "Name":
        return Name(token.strip("«»"))

    def NUM(self, token: Token) -> int:
        return int(token)

    def _word(self, *words: Token) -> str:
        return str(words[-1])

    var = status = harm = counter = kind = skill_name = stat = end_of_scale = _word
    attempt = copy = sign = joint = both = held = suit = place = period = verdict = _word


def compiled() -> Lark:
    starts = ["challenge", "consequence", "rules"]
    return Lark.open(
        "cards.lark", rel_to=__file__, start=starts, lexer="basic", ambiguity="explicit"
    )


@cache
def _grammar() -> Grammar:
    return Grammar(compiled())


def is_spoken_for(word: str) -> bool:
    """Whether the grammar would take it for something else than a skill or a suit."""
    return words_of(word) != [word] or _grammar().is_keyword(word)


def read(
    text: str,
    start: str,
    interpret: Callable[[Tree[Token]], T],
    lingo: Lingo,
    most: int = MOST_WORDS,
) -> T | None:
    if len(words := words_of(text)) > most:
        return None
    tree = _grammar().parse(words, start, (("SKILL", lingo.skills), ("SUIT", lingo.suits)))
    for every in tree.find_data("all_stats") if tree and "stat" in words else ():
        every.data, every.children = "stats", [Token("SKILL", each) for each in lingo.skills]
    try:
        return interpret(tree) if tree else None
    except Unclear:
        return None


def always(value: T) -> Callable[[Any], T]:
    """The method for words that can mean only one thing."""
    return lambda reader, *words: value


def of_type(children: tuple[Any, ...], kind: type[T]) -> T:
    """For rules whose parts may come in either order."""
    return next(child for child in children if isinstance(child, kind))
