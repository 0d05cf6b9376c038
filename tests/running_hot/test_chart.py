"""Our parser reads a card exactly as Lark's own does."""

import random
import re
from types import SimpleNamespace

from lark.exceptions import UnexpectedInput

from megagame.core.packs import games
from megagame.running_hot_base import wording
from megagame.running_hot_base.wording import parser

READERS = [wording.read_challenge, wording.read_consequence, wording.read_equipment]


def texts(seed, many):
    """The demo's, and others made by joining two and dropping a word."""
    demo, chance = games.read("running-hot").cells, random.Random(seed)
    columns = ["challenge", "consequence", "effect"]
    for read, column in zip(READERS, columns, strict=True):
        real = [row[column] for row in (*demo["protection"], *demo["equipment"]) if column in row]
        # Lark's lexer can't take a 1 both as a word of the grammar and as any number.
        real = [re.sub(r"\b(1|one)\b", "2", text) for text in real]
        yield from ((read, text) for text in real)
        for _ in range(many):
            words = (
                chance.choice([", ", ". ", " and ", " or "]).join(chance.sample(real, 2)).split()
            )
            words[(place := chance.randrange(2 * len(words))) : place + 1] = []
            yield read, " ".join(words)


def test_it_agrees_with_earley(monkeypatch):
    lark = parser.compiled()

    def earley(words, start, own):
        try:
            if len([*lark.lex(text := " ".join(words))]) == len(words):
                return lark.parse(text, start)
        except UnexpectedInput:
            return None

    ours = {(read, text): read.__wrapped__(text) for read, text in texts(1, 60)}
    monkeypatch.setattr(parser, "_grammar", lambda: SimpleNamespace(parse=earley))
    assert ours == {(read, text): read.__wrapped__(text) for read, text in ours}
    assert 120 < sum(each is not None for each in ours.values()) < len(ours)
