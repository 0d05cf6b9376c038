"""Every way to read some words by a Lark grammar, as the tree that Lark's own Earley parser gives.

That one predicts every rule at every word, which is most of a large deck's preview. This follows
only the rules that the next word can begin, and reads each symbol once at each place.
A rule may begin with itself, as Lark's `*` and `+` do, but not through another, nor be empty.
"""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import chain

from lark import Lark, Token, Tree
from lark.grammar import Rule

# Past this the words are too ambiguous to be worth reading.
MOST_STEPS = 50_000

# What one symbol adds to its parent's children.
Branches = tuple[Tree[Token] | Token, ...]
# By the place after its last word, each way to read a symbol.
Readings = dict[int, list[Branches]]
# Terminals, each with the words that it stands for in place of its pattern.
Own = tuple[tuple[str, tuple[str, ...]], ...]


class TooAmbiguous(Exception):
    pass


@dataclass
class Fork:
    """What may come next in the rules that began alike."""

    ending: list[Rule] = field(default_factory=list)
    onward: dict[str, "Fork"] = field(default_factory=dict)
    # By terminal, those of the onward symbols that can begin with it.
    opened_by: dict[str, list[str]] = field(default_factory=dict)
    _opened: dict[tuple[str, ...], list[str]] = field(default_factory=dict)

    def opened(self, terminals: tuple[str, ...]) -> list[str]:
        """The onward symbols that can begin with a word that is any of these."""
        if (found := self._opened.get(terminals)) is None:
            each = (self.opened_by.get(terminal, ()) for terminal in terminals)
            found = self._opened[terminals] = [*dict.fromkeys(chain.from_iterable(each))]
        return found


class Grammar:
    def __init__(self, lark: Lark) -> None:
        patterns = {each.name: each.pattern for each in lark.terminals}
        self._words = {it.value: name for name, it in patterns.items() if it.type == "str"}
        self._kinds = {name: it.to_regexp() for name, it in patterns.items() if it.type == "re"}
        self._terminals = lru_cache(maxsize=4096)(self._match)
        self.rules: dict[str, Fork] = {}
        forks = []
        for rule in lark.rules:
            fork = self.rules.setdefault(str(rule.origin.name), Fork())
            for symbol in rule.expansion:
                forks.append(fork)
                fork = fork.onward.setdefault(str(symbol.name), Fork())
            fork.ending.append(rule)

        @cache
        def firsts(symbol: str) -> set[str]:
            if symbol not in self.rules:
                return {symbol}
            return set[str]().union(*map(firsts, self.rules[symbol].onward.keys() - {symbol}))

        for fork in forks:
            for name in () if fork.opened_by else fork.onward:
                for terminal in firsts(name):
                    fork.opened_by.setdefault(terminal, []).append(name)

    def parse(self, words: list[str], start: str, own: Own = ()) -> Tree[Token] | None:
        if not all(terminals := [self._terminals(word, own) for word in words]):
            return None
        try:
            whole = _Chart(self, words, terminals).read(start, 0).get(len(words))
        except TooAmbiguous:
            return None
        return whole[0][0] if whole and isinstance(whole[0][0], Tree) else None

    def is_keyword(self, word: str) -> bool:
        return word in self._words

    def _match(self, word: str, own: Own) -> tuple[str, ...]:
        """A word may be a keyword and also match a pattern."""
        patterns = self._kinds | {name: "|".join(words) for name, words in own}
        kinds = [name for name, pattern in patterns.items() if re.fullmatch(pattern, word)]
        return (self._words[word], *kinds) if word in self._words else (*kinds,)


class _Chart:
    def __init__(
        self, grammar: Grammar, words: list[str], terminals: list[tuple[str, ...]]
    ) -> None:
        self.rules, self.words, self.terminals = grammar.rules, words, [*terminals, ()]
        self.known: dict[tuple[str, int], Readings] = {}
        self.steps = 0

    def read(self, symbol: str, at: int) -> Readings:
        if (symbol, at) in self.known:
            return self.known[symbol, at]
        if symbol not in self.rules:
            return {at + 1: [(Token(symbol, self.words[at]),)]}
        # Where it begins with itself, it finds nothing at first. Its readings are grown below.
        self.known[symbol, at], fork, found = {}, self.rules[symbol], Readings()
        self._follow(fork, at, (), found)
        for end in range(at + 1, len(self.terminals)) if symbol in fork.onward else ():
            for branches in found.get(end, ()):
                self._follow(fork.onward[symbol], end, (branches,), found)
        for end, ways in found.items():
            if ways[1:] and not symbol.startswith("_"):
                found[end] = [(Tree("_ambig", [way[0] for way in ways]),)]
        self.known[symbol, at] = found
        return found

    def _follow(self, fork: Fork, at: int, read: tuple[Branches, ...], found: Readings) -> None:
        self.steps += 1
        if self.steps > MOST_STEPS:
            raise TooAmbiguous
        for rule in fork.ending:
            found.setdefault(at, []).append(_built(rule, read))
        for symbol in fork.opened(self.terminals[at]):
            for end, ways in self.read(symbol, at).items():
                for branches in ways:
                    self._follow(fork.onward[symbol], end, (*read, branches), found)


def _built(rule: Rule, read: tuple[Branches, ...]) -> Branches:
    """As Lark shapes a tree: `_rule` and `?rule` are inlined, and only `!rule` keeps its words."""
    children = [
        child
        for symbol, branches in zip(rule.expansion, read, strict=True)
        if rule.options.keep_all_tokens or not getattr(symbol, "filter_out", False)
        for child in branches
    ]
    name = rule.alias or rule.origin.name
    if name.startswith("_") or (rule.options.expand1 and not rule.alias and len(children) == 1):
        return tuple(children)
    return (Tree(name, children),)
