"""What must hold of the wording, whichever card it is on."""

import json
import re
from itertools import product

import pytest

from facilities import protection
from megagame.core.packs import games
from megagame.parts.cards.models import Card
from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording import (
    read_ability,
    read_challenge,
    read_consequence,
    read_equipment,
    read_standing,
    recall,
)
from megagame.running_hot_base.wording.perks import Kind, Perk
from megagame.running_hot_base.wording.rules import Rule
from megagame.running_hot_base.wording.words import words_of
from runs import rules
from runs.rules.odds import Faces
from runs.rules.tables import nudged, successes
from tests.cards import samples
from tests.servers import ROOT

DEMO = games.read("running-hot").cells
PROTECTION = [*samples.PROTECTION, *DEMO["protection"]]
COLUMNS = [
    (read_challenge, PROTECTION, "challenge"),
    *((read_consequence, PROTECTION, each) for each in ("consequence", "charge_consequence")),
    (read_equipment, [*samples.EQUIPMENT, *DEMO["equipment"]], "effect"),
    (read_standing, [*samples.rows_of(samples.TECHNOLOGIES), *DEMO["technologies"]], "effect"),
    (read_ability, [*samples.rows_of(samples.ABILITIES), *DEMO["abilities"]], "effect"),
]
AUTOMATIC = {
    (read, row[column])
    for read, rows, column in COLUMNS
    for row in rows
    if read(row.get(column) or "")
}
# Within each, any word plays differently from any other.
RIVALS = [
    *("wound tag alert", "brawn hack charisma", "physical cyber", "highest lowest", "most least"),
    *("2 3 4 5 6 7 8 9", "+ -", "success failure", "steal destroy copy", "setup action"),
    *("wounded tagged", "leader security", "once twice", "turn game", "and or"),
]
# None of these may be lost without a trace either.
ALSO_MEANINGFUL = (
    "may not each instead otherwise if when retry end discard pay equipped shared next later"
)


def a_card(row, **changes):
    blank = {"charge_cost": None, "charge_consequence": "", "consequence": ""}
    return Card(name=row["name"], facts=blank | {k: v for k, v in row.items() if v != ""} | changes)


def test_every_sample_is_automatic():
    assert [row["name"] for row in samples.PROTECTION if protection.read(a_card(row)).unread] == []
    assert [row["name"] for row in samples.EQUIPMENT if not read_equipment(row["effect"])] == []


def test_how_a_card_reads_is_wording_that_plays_the_same():
    for row in PROTECTION:
        if reads_as := (reading := protection.read(a_card(row))).reads_as:
            story = a_card(
                {"name": "Story", "challenge": "Sing"}, consequence="Dance", plays_as=reads_as
            )
            assert protection.read(story).reads_as == reads_as
            assert protection.read(story).effects == reading.effects
    for read, text in AUTOMATIC:
        if read not in (read_challenge, read_consequence):
            assert read(str(read(text))) == read(text)


def test_a_rule_that_is_stored_comes_back_as_it_was():
    for read, text in AUTOMATIC:
        if read is read_consequence:
            stored = [
                Rule(it.effects, when=it.when) for it in read(text) if isinstance(it, fx.Later)
            ]
        else:
            stored = getattr(read(text), "rules", ())
        for rule in stored:
            assert recall(str(rule)) == rule


def changed(text):
    """With one meaningful word deleted, or swapped for a rival."""
    needless = {each.start(each.lastindex) for each in re.finditer(NEEDLESS, text, re.IGNORECASE)}
    for found in re.finditer(r"\w+|[+-](?=\d)", text):
        before, after, word = (
            text[: found.start()],
            text[found.end() :],
            "".join(words_of(found[0])),
        )
        rivals = next((each.split() for each in RIVALS if word in each.split()), [])
        meaningful = (rivals and word not in ("and", "+")) or word in ALSO_MEANINGFUL.split()
        if meaningful and found.start() not in needless:
            yield before + after
        yield from (f"{before}{each}{after}" for each in rivals[:3] if each != word)


# Each of these means the same without its bracketed word.
NEEDLESS = r"direct (security)|play (further) cards|(each) protection you|(leader) chooses"


def test_no_meaningful_word_can_be_dropped_or_changed_unnoticed():
    tried = [(read, text, other) for read, text in AUTOMATIC for other in changed(text)]
    assert len(tried) > 1000
    assert [(text, other) for read, text, other in tried if read(other) == read(text)] == []


def test_a_word_that_the_app_does_not_know_makes_any_text_manual():
    for read, text in AUTOMATIC:
        words = text.split()
        for place in range(len(words) + 1):
            reading = read(" ".join([*words[:place], "never", *words[place:]]))
            # Within a name it is part of that, and the import then finds no such card.
            assert reading is None or re.search("“[^”]*never", str(reading))


def kinds_in(effects):
    for effect in fx.flattened(effects):
        yield (
            effect.kind
            if isinstance(effect, Perk)
            else effect
            if isinstance(effect, str)
            else type(effect)
        )


def effects_of(reading):
    return reading if isinstance(reading, tuple) else getattr(reading, "effects", ())


EVERY_KIND = {
    *(
        each
        for each in fx.Effect.__subclasses__()
        if each.__module__ == fx.__name__ and not issubclass(each, str)
    ),
    *(*Kind, *fx.Act, *fx.Lock, *fx.Verdict),
}


def test_the_demo_uses_every_kind_of_effect():
    demo = {row.get(column) for rows in DEMO.values() for row in rows for column in row}
    readings = [read(text) for read, text in AUTOMATIC if text in demo]
    readings += (read_consequence(row.get("plays_as", "")) for row in DEMO["protection"])
    assert EVERY_KIND - {kind for each in readings for kind in kinds_in(effects_of(each))} == set()


def test_every_phrase_in_the_lists_reads_and_together_they_offer_every_kind():
    lists = json.loads((ROOT / "static/js/running_hot/phrases.json").read_text(encoding="utf-8"))
    slots, offered = lists["slots"] | {"n": ["2"], "name": ["Door"]}, set()
    readers = [read_challenge, read_consequence, read_equipment, read_standing, read_ability]
    # What follows a phrase that only opens a sentence.
    endings = ["1 Alert.", "Gain 1 Credit.", "Income +1.", "Look at 1 protection card."]
    for phrase in {each for group in lists["groups"].values() for each in group} - {
        "Charge {n}:",
        "Unlock: {name}",
    }:
        names = sorted({*re.findall(r"{(\w+)}", phrase)})
        for values in product(*(slots[name] for name in names)):
            said = phrase.format(**dict(zip(names, values, strict=True)))
            texts = [f"{said} {each}" for each in endings] if said[-1] in ",:" else [said]
            readings = [it for read in readers for text in texts if (it := read(text))]
            assert readings, said
            offered.update(kind for each in readings for kind in kinds_in(effects_of(each)))
    assert EVERY_KIND - offered == set()


@pytest.mark.parametrize("faces", [Faces(4), Faces(5, (1,)), Faces(5, (1, 2)), Faces(3, (1, 1))])
def test_the_odds_with_altered_faces_are_exact(faces):
    rolls = list(product(range(1, 7), repeat=4))
    hits = [successes(nudged(each, faces.nudges, faces.needs), faces.needs) for each in rolls]
    for needed in range(1, 5):
        chance = sum(each >= needed for each in hits) / len(rolls)
        assert rules.chance_of(needed, 4, 6, faces=faces) == pytest.approx(chance)


@pytest.mark.parametrize(
    ("text", "plays"),
    [
        (
            "The leader takes 1 Wound. They also take 1 Tag",
            "The leader takes 1 Wound. That runner takes 1 Tag.",
        ),
        (
            "If the leader has no Tags, they take a Tag",
            "If the leader is untagged, the leader takes 1 Tag.",
        ),
        (
            "Each wounded runner takes another Wound, then try again",
            "Each runner with Wounds of at least 1 takes 1 Wound. Retry.",
        ),
        ("If there are no Alerts, 2 Alerts", "If the number of Alerts is at most 0, 2 Alerts."),
        ("They take 2 Wounds", None),
        ("Each runner takes 1 Wound. They take 1 Tag", None),
        ("If a runner is Tagged, they take 2 Wounds", None),
        ("The runner with the lowest Hack takes 1 Tag. If wounded, they take End the Run", None),
        ("1 Wound and 1 Tag per runner", None),
    ],
)
def test_a_consequence_is_about_whom_it_says_or_else_is_manual(text, plays):
    reading = protection.read(a_card({"name": "Trap", "challenge": "Hack (1)"}, consequence=text))
    assert reading.reads_as == (plays and f"Hack (1). {plays}")


@pytest.mark.parametrize(
    ("read", "text", "same"),
    [
        (read_equipment, "Ignore the first Wound you take each run", "Prevent 1 Wound in all"),
        (
            read_equipment,
            "You may take 1 Wound to get +3 dice",
            "If you like: +3 dice, then you take 1 Wound",
        ),
        (read_equipment, "Bypass a physical card", "Beat this card against physical cards"),
        (read_equipment, "Every runner heals 1 Wound", "Remove 1 Wound from each runner"),
        (
            read_equipment,
            "Whoever accesses this card takes 2 Tags",
            "When this card is accessed: You take 2 Tags",
        ),
        (read_standing, "Income +2 each turn", "Income +2"),
        (read_standing, "Earn 2 Credits every Team Time", "In Team Time: Gain 2 Credits"),
        (read_standing, "The first activation each run is free", "1 free activation"),
        (
            read_ability,
            "Choose a facility and roll Hack. For each success, look at one card",
            "Choose a facility and roll Hack. Look at a card for each success",
        ),
    ],
)
def test_other_ways_of_saying_it(read, text, same):
    assert read(text) == read(same) is not None


@pytest.mark.parametrize(
    "text", ["Once per run, prevent 1 Wound. +1 Brawn", "+2 Brawn and +1 Hack against cyber cards"]
)
def test_words_that_may_or_may_not_cover_both_effects_are_manual(text):
    assert read_equipment(text) is None
