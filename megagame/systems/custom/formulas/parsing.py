"""From a cell's text to a tree, or to a sentence that says what is wrong with it."""

import re
from functools import cache, lru_cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

Node = Tree[Token]

MOST_DEPTH = 100
HINTS = {
    "cost": "Write an amount and then a tracker, as in: 3 Cash.",
    "effects": "An effect changes something, as in: Cash += 3. Part several with semicolons.",
}


class Unreadable(Exception):
    """`name` is the one that finds nothing, if that is the trouble."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


@cache
def _parser() -> Lark:
    starts = ["formula", "effects", "cost"]
    return Lark.open(
        "formula.lark", rel_to=__file__, parser="lalr", start=starts, propagate_positions=True
    )


@lru_cache(maxsize=4096)
def parse(text: str, start: str) -> Node:
    try:
        tree = _parser().parse(text, start)
    except UnexpectedInput as error:
        raise Unreadable(_explain(text, start, error)) from None
    depths: dict[int, int] = {}
    for node in tree.iter_subtrees():
        depths[id(node)] = 1 + max((depths.get(id(each), 0) for each in node.children), default=0)
    if depths[id(tree)] > MOST_DEPTH:
        raise Unreadable("This is nested too deeply. Split it into several.")
    return tree


def _explain(text: str, start: str, error: UnexpectedInput) -> str:
    ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    at = len(text) if ended else error.pos_in_stream or 0
    before, rest = text[:at].rstrip(), text[at:]
    trouble = "This stops short" if ended else f"“{rest[:20]}” makes no sense"
    where = f" after “{'…' * (len(before) > 20)}{before[-20:]}”" if before and not ended else ""
    return f"{trouble}{where}. {_hint(text, before, rest, error) or HINTS.get(start, '')}".strip()


def _hint(text: str, before: str, rest: str, error: UnexpectedInput) -> str:
    if isinstance(error, UnexpectedCharacters) and rest[0] in '"“„':
        return "Its quotation mark is never closed."
    if text.count("(") != text.count(")") or text.count("[") != text.count("]"):
        return "Its brackets don't pair up."
    if re.search(r"\d$", before) and re.match(r",\d", rest):
        return "Write decimals with a point."
    if rest.startswith(";") and before.count("(") > before.count(")"):
        return "Part a function's values with commas."
    first, second = re.search(r"[^\W\d]\w*$", before), re.match(r"[^\W\d]\w*", rest)
    if re.match(r"\s*if\b", text, re.I) and not re.search(r"\bthen\b", text, re.I):
        return "An effect that depends on something is: IF this THEN that."
    if first and second:
        return f"A name with a space goes in square brackets: [{first[0]} {second[0]}]."
    return ""


def branches(node: Node) -> list[Node]:
    return [each for each in node.children if isinstance(each, Tree)]


def word(node: Node) -> str:
    """Of a node that holds one token: a name without its brackets, or text without its quotes."""
    token = node.children[0]
    assert isinstance(token, Token)
    return token[1:-1] if token.type in ("BRACKETED", "TEXT") else str(token)


def bare(node: Node) -> Node:
    """Without the layers that hold just one thing."""
    while node.data in ("formula", "any_of", "all_of", "brackets") and len(node.children) == 1:
        (node,) = branches(node)
    return node


def plain_name(node: Node) -> str:
    """What it says, if it is only a name or only some text."""
    node = bare(node)
    if node.data == "path" and len(node.children) == 1:
        return word(branches(node)[0]).strip()
    return word(node) if node.data == "text" else ""
