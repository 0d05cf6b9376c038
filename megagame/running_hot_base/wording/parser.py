"""From a card's text to a parse tree, and the parts of reading that all kinds of card share."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from lark import Lark, Token, Transformer, Tree
from lark.exceptions import VisitError

from megagame.running_hot_base.wording.chart import Grammar

T = TypeVar("T")

# Nothing the grammar knows is this long, and its cost grows faster than its input.
MOST_WORDS = 90

FILLER = {"the", "also", "additionally", "immediately"}
NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
# The grammar's word, then others that mean the same.
SYNONYMS = """
    a an | access accesses | alert alerts | among amongst | and & | beat beats bypass
    brawn brute | card cards | challenge challenges | choose chooses picks pick wish
    credit credits | destroy destroying | copy copying | steal stealing | die dice | each every
    end ends concludes | equal equals | equipment gear | extra additional | facility facilities
    gain gains get gets | go goes | move moves | return returns | have has | is are
    least fewest | leave escape leaving | less fewer | later subsequent following further
    lost lose fail | lower reduce decrease | otherwise else | play use | prevent avoid
    protection protections | reroll rerolls | roll rolls | shared split divided distributed spread
    strength strengths | succeed succeeds | success successes | tag tags | heal recover
    take takes suffer suffers receive receives | technology technologies | wound wounds
    everyone everybody | . ; ! | × * | - – — − | + plus
"""
SAME = {
    other: words[0]
    for words in (group.split() for group in re.split(r"[|\n]", SYNONYMS))
    for other in words[1:]
} | {word: str(number) for number, word in enumerate(NUMBERS)}
PHRASES = {
    r"can['’]?t\b|cannot": "can not",
    r"['’]s\b|['’]": "",
    r"re-roll": "reroll",
    r"(shared?|split|divided|distributed|spread)( out)? (between|across)": "shared among",
    r"\b(one|1)( of)?:": ":",
    r"no[ -]one": "nobody",
    r"\s*\n\s*": ". ",
}


class Unclear(Exception):
    """The words parse, but could mean more than one thing."""


class Reader(Transformer[Token, Any]):
    def _ambig(self, readings: list[Any]) -> Any:
        if any(reading != readings[0] for reading in readings):
            raise Unclear
        return readings[0]

    def NUM(self, token: Token) -> int:
        return int(token)

    def _word(self, words: list[Token]) -> str:
        return str(words[-1])

    var = status = harm = counter = kind = skill_name = stat = end_of_scale = _word
    attempt = copy = sign = joint = both = _word


def compiled() -> Lark:
    starts = ["challenge", "consequence", "equipment"]
    return Lark.open(
        "cards.lark", rel_to=__file__, start=starts, lexer="basic", ambiguity="explicit"
    )


@cache
def _grammar() -> Grammar:
    return Grammar(compiled())


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).strip()
    words: list[str] = []
    for index, part in enumerate(re.split(r"(«[^»]+»)", text)):
        if index % 2:
            words.append(part)
            continue
        part = part.casefold()
        for pattern, plain in PHRASES.items():
            part = re.sub(pattern, plain, part)
        for word in re.findall(r"\d+\.\d+|\d+|[^\W\d]+|\S", part):
            word = SAME.get(word, word)
            if word not in FILLER and not (word == "." and words[-1:] in (["."], [","])):
                words.append(word)
    return words


def read(text: str, start: str, interpret: Callable[[Tree[Token]], T]) -> T | None:
    if len(words := _words(text)) > MOST_WORDS:
        return None
    try:
        tree = _grammar().parse(words, start)
        return interpret(tree) if tree else None
    except Unclear:
        return None
    except VisitError as error:
        if isinstance(error.orig_exc, Unclear):
            return None
        raise


def of_type(children: tuple[Any, ...], kind: type[T]) -> T:
    """For rules whose parts may come in either order."""
    return next(child for child in children if isinstance(child, kind))
