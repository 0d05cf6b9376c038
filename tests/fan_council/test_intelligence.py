"""Intelligence operations and special forces."""

import re
from decimal import Decimal

import pytest

from megagame.core.transactions import rolled_back
from megagame.systems.fan_council.models import Element, Report
from tests.cast import refused
from tests.screens import fetched_by, without_ids

NOTHING = "No intelligence was gathered."
KESHIK = {"faction": "Blue", "name": "keshik"}


def learned(game, heading="Intelligence"):
    """What follows the order's own line."""
    section = game.ann.report.partition(f"# {heading}\n")[2].partition("\n#")[0]
    return " ".join(it.removeprefix("- ") for it in section.splitlines()[1:])


def test_a_bonus_doubles_the_price_each_time_and_a_target_is_tried_once(game):
    prices = [game.ann.order("garrison", hex=f"040{n + 1}", bonus=str(n or "")) for n in range(4)]
    assert prices == ["0.5 RP", "1 RP", "2 RP", "4 RP"]
    with refused("once a turn"):
        game.ann.order("garrison", hex="0401")


@pytest.mark.parametrize(
    ("roll", "said"),
    [
        (6, NOTHING),
        (7, "At 0402 Brink as the turn began: Keshik."),
        (8, "At 0402 Brink as the turn began: Keshik (Regular)."),
        (9, "At 0402 Brink as the turn began: Keshik (Regular, 10 FP)."),
        (10, "Keshik (Regular, 10 FP). Due to arrive: Talons."),
        (12, "Due to arrive: Talons (Regular, 4 FP)."),
    ],
)
def test_garrison_posting(game, roll, said):
    game.bob.order("move", units="Talons", path="0402")
    game.ann.order("garrison", hex="0402", bonus="1")
    game.process(roll)
    assert learned(game).endswith(said)


@pytest.mark.parametrize(
    ("kind", "terms", "roll", "said"),
    [
        ("garrison", {"hex": "0402", "departing": True}, 11, "Due to leave: Keshik."),
        ("orders", KESHIK, 8, "Keshik: move."),
        ("orders", {"hex": "0402"}, 10, "Keshik: move at 0502."),
        ("orders", KESHIK, 12, "Keshik: move at 0502 by way of 0402 → 0502."),
        ("orders", KESHIK | {"previous": True}, 10, "Keshik: defense at 0402."),
        ("orders", KESHIK | {"name": "Nobody"}, 12, NOTHING),
        ("locate_unit", KESHIK, 8, "In turn 1, Keshik began at 0402."),
        ("locate_unit", KESHIK, 10, "Keshik began at 0402 and ends at 0502."),
        ("locate_unit", KESHIK, 12, "It can be ambushed at 0"),
        ("locate_vip", {"faction": "Blue", "name": "Khan"}, 8, "Khan is at 0402 Brink."),
        ("locate_vip", {"faction": "Blue", "name": "Khan"}, 10, "Brink, unguarded."),
        ("espionage", {"faction": "Blue"}, 8, "You have the plans for"),
        ("espionage", {"faction": "Blue", "design": "gadget"}, 11, NOTHING),
        ("espionage", {"faction": "Blue", "design": "gadget"}, 12, "plans for Gadget"),
        (
            "espionage",
            {"faction": "Blue", "design": "Heavy Mech Company"},
            10,
            "for the GMs to tell",
        ),
    ],
)
def test_what_each_operation_learns(game, kind, terms, roll, said):
    game.bob.order("move", units="Keshik", path="0502")
    game.ann.order(kind, **terms)
    game.process(roll)
    assert said in learned(game)


def test_last_turns_movements_can_be_traced(game):
    for stop in ("0502", "0602"):
        game.bob.order("move", units="Keshik", path=stop)
        game.month()
        game.next_turn()
    game.ann.order("locate_unit", previous=True, **KESHIK)
    game.process(12)
    assert (
        learned(game)
        == "In turn 2, Keshik began at 0502 and ended at 0602. It began turn 1 at 0402."
    )


@pytest.mark.parametrize(
    ("kind", "terms", "shape"),
    [
        (
            "garrison",
            {"hex": "0402"},
            r"At 0402 Brink as the turn began: (Talons) \(Regular, 4 FP\)\.",
        ),
        ("locate_unit", KESHIK, r"In turn 1, Keshik began at (0602) and ends at 0602\."),
        (
            "locate_vip",
            {"faction": "Blue", "name": "Khan"},
            r"In turn 1, Khan is at (0602) Bluehome, (unguarded|with a protective detail)\.",
        ),
        ("orders", KESHIK, r"Orders for turn 1\. Keshik: (move|invasion|battle) at \d{4}\."),
    ],
)
def test_a_false_report_reads_as_a_true_one(game, kind, terms, shape):
    game.ann.order(kind, **terms)
    game.process(3, 10)
    assert re.fullmatch(shape, learned(game))
    assert "FALSE" in Report.objects.get(faction=game.ann.faction).notes


def test_nothing_that_a_faction_can_fetch_tells_stolen_plans_from_planted_ones(game):
    game.ann.order("espionage", faction="Blue", design="Gadget")
    seen = []
    for rolls in ((12,), (4, 12)):
        with rolled_back():
            game.month(*rolls)
            seen.append(without_ids(fetched_by(game.ann)))
            game.next_turn()
            game.ann.order("develop", design="Gadget")
            game.month(2)
            seen.append(without_ids(fetched_by(game.ann)))
            game.next_turn(2)
            assert ("Gadget" in game.ann.faction.designs) == (rolls == (12,))
    assert seen[:2] == seen[2:]


def test_a_2_is_compromised_and_the_gm_says_what_the_target_learns(game):
    game.ann.order("garrison", hex="0402", bonus="3")
    game.process(2)
    game.control.do("campaign.settle", matter=game.matters[0], for_other="You caught a Red spy.")
    assert (learned(game), "You caught a Red spy." in game.bob.report) == (NOTHING, True)


@pytest.mark.parametrize("kind", ["conceal", "frame", "investigate"])
def test_what_the_text_leaves_to_the_gms_is_rolled_and_queued(game, kind):
    game.ann.order(
        kind, text="The raid", bonus="1", **({"faction": "Blue"} if kind == "frame" else {})
    )
    game.process(7)
    assert game.matters[0].text.startswith("They wrote: “The raid” It rolled 8.")


def test_counterintelligence_is_a_penalty_and_names_the_spy(game):
    assert game.bob.order("counterintelligence", bonus="2") == "20 RP"
    game.ann.order("garrison", hex="0402")
    game.process(9, 8)
    assert learned(game) == NOTHING
    assert (
        "Passive intelligence: Red tried this, and failed. Garrison posting on 0402."
        in game.bob.report
    )


def test_a_turned_agent_spoils_1d6_operations(game):
    game.bob.order("turn_agent", faction="Red")
    for code in ("0401", "0402"):
        game.ann.order("garrison", hex=code)
    game.process(12, 1, 10, 10)
    assert Report.objects.get(faction=game.ann.faction).notes.splitlines() == [
        "Garrison posting on 0401: 2 +0. Compromised.",
        "Garrison posting on 0402: 10 +0.",
    ]


@pytest.mark.parametrize(
    ("spy", "out", "boxes", "modifier"),
    [
        ("dee", "", "", -2),
        ("cat", "Green", "", -4),
        ("cat", "Blue", "", -2),
        ("cat", "Green", "limited", -2),
        ("cat", "Green", "client", 0),
    ],
)
def test_mercenaries_and_outages_have_penalties(game, spy, out, boxes, modifier):
    if out:
        game.amend("faction", out, interdicted="yes", black_boxes=boxes)
    (player := getattr(game, spy)).order("garrison", hex="0402")
    game.process(12)
    assert Report.objects.get(faction=player.faction).notes.endswith(f"12 {modifier:+}.")


@pytest.mark.parametrize(("rolls", "target"), [((10,), "0402"), ((3, 8), "0602"), ((7,), None)])
def test_hunters_go_where_the_report_points(game, rolls, target):
    assert game.ann.order("hunt", units="Scouts", **KESHIK) == "0.5 RP and 20 MP"
    game.process(*rolls)
    assert (game.op and game.op.target) == target


def test_teams_are_raised_up_to_the_limit(game):
    assert [
        game.ann.order("raise_team", name=it, option=it, hex="0101")
        for it in ("regular", "veteran")
    ] == ["5 RP", "8 RP"]
    with refused("may have 3 teams"):
        game.ann.order("raise_team", name="Elite", option="elite", hex="0101")
    game.month()
    game.next_turn()
    assert (game.unit("regular").movement, game.unit("veteran")) == ("lfb_mobile", None)


def strike(game, kind, *rolls, **terms):
    game.ann.order("move", units="Ghosts", path="0402")
    cost = game.ann.order(kind, unit="Ghosts", **terms)
    game.process(*rolls)
    return cost


@pytest.mark.parametrize(("rolls", "until"), [((8, 3), 4), ((9, 7), 8), ((10,), None)])
def test_sabotage(game, rolls, until):
    assert strike(game, "sabotage", *rolls, option="mf") == "5 RP"
    assert (
        Element.objects.filter(at="0402", kind="mf").values_list("offline_until", flat=True).first()
        == until
    )
    assert ("Sabotage. Military factory at 0402" in game.bob.report, "Red" in game.bob.report) == (
        True,
        False,
    )


@pytest.mark.parametrize(
    ("rolls", "terms", "fate"),
    [
        ((2,), {}, "was captured. It is known to be of Red."),
        ((3,), {}, "was captured. It is known to be of Red."),
        ((3,), {"die": True}, "died rather than surrender. It is known to be of Red."),
        ((6, 2), {}, "got away, damaged. It is known to be of Red."),
        ((7,), {}, "got away. It is known to be of Red."),
        ((8,), {}, "got away. Its nationality is unknown."),
    ],
)
def test_escape_and_evasion(game, rolls, terms, fate):
    strike(game, "terrorism", 9, *rolls, **terms)
    assert (fate in game.bob.report, game.unit("Ghosts") is None) == (True, rolls[0] < 4)


def test_disinformation_hides_a_teams_nationality(game):
    game.ann.order("conceal", text="Whose they are", unit="Ghosts")
    strike(game, "terrorism", 8, 9, 7)
    assert "Its nationality is unknown." in game.bob.report


def test_a_heavily_damaged_team_mends_only_at_a_pf(game):
    strike(game, "terrorism", 9, 4, 1)
    game.next_turn(2)
    with refused("units that can"):
        game.ann.order("terrorism", unit="Ghosts")
    game.ann.order("move", units="Ghosts", path="0101")
    game.month()
    game.next_turn()
    assert game.unit("Ghosts").mending == 0


@pytest.mark.parametrize(
    ("quality", "printed", "roll"),
    [
        ("regular", 0, 12),
        ("veteran", 0, 11),
        ("heroic", 0, 9),
        ("legendary", 0, 8),
        ("heroic", 1, 8),
    ],
)
def test_terrorism_takes_10_with_the_teams_skill(game, quality, printed, roll):
    game.amend("unit", "Ghosts", quality=quality)
    if printed:
        game.set("printed_skills", 1)
    with rolled_back():
        strike(game, "terrorism", roll - 1, 12)
        assert game.hex("0402").terror_until < 1
    assert strike(game, "terrorism", roll) == "2 RP"
    assert (game.hex("0402").terror_until, game.unit("Ghosts").fought) == (4, [1])


def test_a_team_that_struck_can_be_found_without_its_name(game):
    strike(game, "terrorism", 10)
    game.next_turn()
    game.bob.order("locate_unit", hex="0402")
    game.process(8)
    assert "In turn 2, the team at 0402 began at 0402." in game.bob.report


def test_a_revolt(game):
    assert strike(game, "revolt", 11, 9) == "25 RP"
    game.release()
    assert (game.fp("Rebels of 0402 Brink"), game.public("0402")) == (9, ("BLUE", "T"))


def test_headhunting_lasts_the_turn(game):
    assert strike(game, "headhunting", 12) == "10 RP"
    assert (game.fp("Keshik"), game.matters[0].title) == (8, "Headhunting")
    game.next_turn()
    assert game.fp("Keshik") == 10


@pytest.mark.parametrize(
    ("option", "rolls", "fate"),
    [
        *(
            ("kill", (8,), "only scratched"),
            ("kidnap", (9,), "until turn 2 ends"),
            ("kill", (10, 4), "until turn 5 ends"),
        ),
        *(("kill", (11,), "has been killed"), ("kidnap", (11,), "has been kidnapped")),
    ],
)
def test_assassination_and_kidnapping(game, option, rolls, fate):
    assert (
        strike(game, "assassination", *rolls, faction="Blue", name="Khan", option=option) == "15 RP"
    )
    khan = game.character("Khan")
    assert (fate in game.bob.report, khan.dead, bool(khan.captor_id)) == (
        True,
        "killed" in fate,
        "kidnapped" in fate,
    )


@pytest.mark.parametrize(
    ("rolls", "said"), [((4, 8), "stopped by a team on guard"), ((5, 11), "only scratched")]
)
def test_a_guard_must_be_fought_and_then_costs_2_and_its_bonus(game, rolls, said):
    game.bob.order("move", units="Shades", path="0402")
    assert game.bob.order("protect_vip", unit="Shades", character="Khan", bonus="1") == "1 RP"
    strike(game, "assassination", *rolls, faction="Blue", name="Khan", option="kill")
    assert said in game.ann.report


def test_a_guarded_hex_and_a_target_of_opportunity(game):
    game.bob.order("move", units="Shades", path="0402")
    game.bob.order("protect_hex", unit="Shades")
    strike(game, "sabotage", 5, 11)
    assert len(game.elements("0402")) == 2


def test_the_team_that_deals_less_has_to_run(game):
    game.bob.order("move", units="Shades", path="0402")
    strike(game, "attack_team", 11, 4, 2, bonus="1")
    assert (game.unit("Shades"), game.fp("Ghosts")) == (None, Decimal("1.5"))


def test_the_map_tells_of_sabotage_only_with_the_reports_and_never_in_a_replay(game):
    def seen(by, **query):
        return " ".join(by.panel("survey", at="0402", **query)["hex"]["elements"])

    strike(game, "sabotage", 10, option="mf")
    assert ("factory" in seen(game.cat), "factory" in seen(game.control)) == (True, False)
    assert game.cat.panel("overlay")["overlay"]["changes"] == {}
    game.release()
    assert ("factory" in seen(game.cat), "factory" in seen(game.cat, turn="1")) == (False, True)
    assert list(game.cat.panel("overlay")["overlay"]["changes"]) == ["0402"]


def test_a_past_map_shows_what_was_offline(game):
    strike(game, "sabotage", 8, 3, option="mf")
    game.next_turn()
    then = game.cat.panel("survey", at="0402", turn="2")["hex"]
    assert then["elements"] == ["Control world", "Recharge station", "Military factory (offline)"]
