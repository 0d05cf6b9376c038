"""From a card's text to a parse tree, and the parts of reading that all kinds of card share."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any, TypeVar

from lark import Lark, Token, Transformer, Tree
from lark.exceptions import UnexpectedInput, VisitError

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


@cache
def _grammar() -> Lark:
    starts = ["challenge", "consequence", "equipment"]
    return Lark.open(
        "cards.lark", rel_to=__file__, start=starts, lexer="basic", ambiguity="explicit"
    )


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


@lru_cache(maxsize=2048)
def _parse(shape: str, start: str) -> Tree[Token] | None:
    try:
        # Each word must be one token, or "alerts" might be read as "a" and something else.
        if sum(1 for _ in _grammar().lex(shape)) != shape.count(" ") + 1:
            return None
        return _grammar().parse(shape, start)
    except UnexpectedInput:
        return None


def _filled(tree: Tree[Token], blanks: Mapping[str, str]) -> Tree[Token]:
    def fill(child: Tree[Token] | Token) -> Tree[Token] | Token:
        if isinstance(child, Tree):
            return _filled(child, blanks)
        return Token(child.type, blanks[child]) if child in blanks else child

    return Tree(tree.data, [fill(child) for child in tree.children])


def read(text: str, start: str, interpret: Callable[[Tree[Token]], T]) -> T | None:
    """Parsing is slow, so texts that differ only in their numbers and titles share one parse."""
    if len(words := _words(text)) > MOST_WORDS:
        return None
    blanks: dict[str, str] = {}
    for place, word in enumerate(words):
        if re.fullmatch(r"\d{1,2}|«.+»", word):
            words[place] = f"«{len(blanks)}»" if word.startswith("«") else str(len(blanks))
            blanks[words[place]] = word
    try:
        tree = _parse(" ".join(words), start)
        return interpret(_filled(tree, blanks)) if tree else None
    except Unclear:
        return None
    except VisitError as error:
        if isinstance(error.orig_exc, Unclear):
            return None
        raise


def of_type(children: tuple[Any, ...], kind: type[T]) -> T:
    """For rules whose parts may come in either order."""
    return next(child for child in children if isinstance(child, kind))
