"""Each case lists wordings that play the same. The first is the app's own."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from megagame.running_hot_base.wording import read_challenge, read_consequence, read_equipment
from megagame.running_hot_base.wording.effects import sentences

CHALLENGES = [
    ["Brawn (3)", "Brute (3)", "brawn 3", "BRAWN: three", "Brute(3)."],
    ["Brawn or Hack (4)", "Hack (4) or Brawn (4)", "Brute/Hack (4)", "Either Hack or Brute (4)"],
    ["Brawn (6) or Hack (4)", "Hack (4) / Brute (6)"],
    ["Charisma (5)"],
    [
        "Hack (2 + the number of runners)",
        "Hack (number of runners+2)",
        "Hack (N + 2, where N is the number of runners)",
        "Hack (2+N) – where N is the number of runners in the group",
        "Hack (X + 2) (X = runners)",
        "Hack (2 + 1 per runner)",
        "Hack (N+2). N is equal to the number of runners.",
    ],
    ["Brawn (1 + the number of Wounds)", "Brute (Number of wounds + 1)"],
    ["Hack (2 × the number of Alerts)", "Hack (twice the number of alerts)", "Hack (2 * alerts)"],
    [
        "Hack (1 + the number of active cards)",
        "Hack (1+N), where N is the number of active protection cards in this facility",
    ],
]

CONSEQUENCES = [
    ["No effect.", "", "None", "-"],
    ["2 Alerts.", "two alerts", "2 alert", "+2 Alerts", "1 Alert, 1 Alert", "Add 2 Alerts"],
    ["A runner takes 1 Tag. Retry.", "Retry, 1 Tag", "take a tag and retry", "1 tag\nRetry"],
    ["A runner takes 1 Wound. 2 Alerts.", "a Wound and two Alerts", "2 alerts; 1 wound"],
    ["A runner takes 2 Wounds and 1 Tag.", "1 tag, 2 wound", "1 Wound. 1 Tag. 1 Wound."],
    ["A runner takes 1 Tag. End the Run.", "1 tag. End the run", "The run ends, 1 Tag"],
    [
        "Each runner takes 1 Wound.",
        "Every runner takes a Wound",
        "All runners suffer 1 wound",
        "1 Wound each",
        "The runners take 1 Wound each",
        "Everyone gets one wound",
    ],
    ["Each runner takes 2 Wounds and 1 Tag.", "Each runner takes 1 tag and 2 wounds"],
    ["Each runner takes 1 Tag. 2 Alerts.", "Each runner takes 1 Tag, 2 Alerts"],
    [
        "Alerts equal to 2 × the number of runners.",
        "2 Alerts per runner",
        "two alerts for each runner in the group",
    ],
    [
        "Alerts equal to the margin of defeat.",
        "X Alerts, where X is the difference in successes",
        "N alerts (N = the margin of defeat)",
        "1 Alert for each success they lost by",
    ],
    [
        "A runner takes Tags equal to the number of runners. Retry.",
        "N tags, where N is equal to the number of runners. Retry",
    ],
    [
        "Each runner with Tags of at least 1 takes 1 Wound.",
        "Tagged runners take 1 Wound",
        "Each runner with a Tag takes a Wound",
        "Any runner who is tagged takes 1 wound",
        "Runners with 1 or more Tags take 1 Wound",
    ],
    ["Each runner with Hack of at most 1 takes 1 Tag.", "Runners with Hack below 2 take a Tag"],
    [
        "The runner with the highest Tags takes 2 Wounds.",
        "The runner with the most Tags takes 2 Wounds",
        "The most tagged runner takes two wounds",
    ],
    ["The runner with the lowest Body takes 1 Wound."],
    [
        "The runner with the highest Tags + Wounds takes 1 Tag.",
        "The runner with the highest total of wounds and tags takes a tag",
    ],
    ["The leader takes 1 Wound.", "The Run Leader takes a Wound"],
    [
        "The runners take 4 Wounds (shared out).",
        "4 Wounds, shared among the runners",
        "4 wounds split between the runners",
        "As a group, the runners take 4 Wounds (divided as they like)",
    ],
    [
        "The next 3 cards have +1 strength.",
        "The next 3 protection cards have +1 strength",
        "+1 strength to the next three cards",
    ],
    ["The next card has +2 strength.", "Increase the strength of the next card by 2"],
    ["All later cards have +1 strength.", "All remaining protection cards get +1 strength"],
    ["Go back 2 cards.", "The runners move back two protection cards"],
    ["Go back 1 card.", "Move back a card", "Return to the previous card"],
    ["Go back to the start.", "Return to the first card"],
    [
        "A runner takes 1 Tag. Runners may not leave for the rest of the run.",
        "1 Tag, runners may not leave",
        "Runners can’t leave the run. 1 Tag",
    ],
    ["Runners may not leave at this Breather.", "No one may leave during the next Breather step"],
    ["Runners may not play cards for the rest of the run.", "Runners cannot play cards"],
    ["Runners may not play cards in the next encounter."],
    [
        "If the number of Wounds is at least 1, Retry.",
        "If wounded, Retry",
        "Retry if any runner is Wounded",
    ],
    ["If the leader is Tagged, End the Run, otherwise 1 Alert."],
    [
        "A runner takes 1 Tag. If the number of Alerts is at least 3, End the Run.",
        "1 Tag. If there are 3 or more Alerts, end the run",
        "1 Tag, and if there are more than 2 Alerts then End the Run",
    ],
    [
        "If the margin of defeat is at least 2, a runner takes 1 Wound.",
        "1 Wound if they lose by 2 or more",
    ],
    [
        "The runners choose: a runner takes 1 Wound, or a runner takes 2 Tags.",
        "1 Wound or 2 Tags (runner's choice)",
        "2 Tags or 1 Wound",
        "The Run Leader chooses either: 1 Wound or 2 Tags",
    ],
    ["Security chooses: 2 Alerts, or Retry.", "2 Alerts or Retry (Security's choice)"],
]

EQUIPMENT = [
    ["+2 Brawn.", "+2 Brute", "Gain +2 brawn", "Brawn +2"],
    ["+2 dice.", "Roll two extra dice", "Add 2 dice to the pool"],
    ["+1 die against cyber cards.", "Against cyber protection, roll an additional die"],
    ["+3 dice to copy.", "+3 dice when copying a technology"],
    ["-1 die for the next roll. Remove 1 Wound.", "Heal a Wound. −1 die on your next roll"],
    ["Reroll failed dice.", "You may re-roll any failed dice once"],
    ["Once per run: Reroll up to 2 dice.", "Once per run, reroll two dice"],
    ["+2 successes against physical cards.", "Add 2 successes against a Physical card"],
    [
        "Beat “Hall of Mirrors”.",
        "Automatically succeed against a Hall of Mirrors protection card",
        "Bypass Hall of Mirrors",
    ],
    ["Beat “Bloodhound.exe”.", "Beats Bloodhound.exe."],
    ["-1 strength.", "All cards have -1 strength", "Reduce the strength of every card by 1"],
    ["-2 strength for the next roll.", "Lower the strength of this card by 2"],
    ["Prevent all Wounds.", "Ignore all Wounds"],
    ["Prevent 1 Tag.", "Avoid a Tag"],
    ["+1 access.", "Gain one extra access", "You may access one more card"],
    ["You have the Steal ability.", "You may steal technologies"],
    ["You have the Destroy ability.", "Counts as destroy equipment"],
    [
        "On a successful run: Gain 4 Credits.",
        "Gain 4 Credits on success.",
        "If the run is successful, gain four Credits",
    ],
    [
        "+3 Hack for the rest of the run. When the run ends: You take 2 Wounds.",
        "+3 Hack for the rest of the run. Take 2 Wounds when the run ends.",
        "+3 Hack for this run. At the end of the run, take 2 Wounds",
    ],
    ["+4 dice. 2 Alerts.", "+4 dice. Add 2 Alerts.", "+4 dice and +2 Alerts"],
]


def reads_as(text):
    effects = read_consequence(text)
    return None if effects is None else sentences(effects)


def pairs(cases):
    return [(text, texts[0]) for texts in cases for text in texts]


@pytest.mark.parametrize(("text", "canonical"), pairs(CHALLENGES))
def test_challenges(text, canonical):
    assert str(read_challenge(text)) == canonical


@pytest.mark.parametrize(("text", "canonical"), pairs(CONSEQUENCES))
def test_consequences(text, canonical):
    assert reads_as(text) == canonical


@pytest.mark.parametrize(("text", "canonical"), pairs(EQUIPMENT))
def test_equipment(text, canonical):
    assert str(read_equipment(text)) == canonical


@pytest.mark.parametrize(
    "text",
    [
        "1 Tag, then the runners swap all their skills until they next win a challenge",
        "The runners take 2 Wounds",
        "Each runner takes 1 Wound or 1 Tag",
        "Each runner takes 1 Tag and 1 Alert",
        "Each runner takes 1 Wound per Tag",
        "Each runner takes 1 Tag if wounded",
        "1 Alert and 1 Wound or 2 Tags",
        "1 Tag, 4 Wounds, shared among the runners",
        "X Alerts",
        "2 Alerts, where X is the number of runners",
        "1.5 Wounds",
        "100 Wounds",
        "2 runner takes 1 Wound",
        "End the Run (2)",
        "1 Tag, " * 200,
    ],
)
def test_a_consequence_that_is_unknown_or_ambiguous_is_not_read_at_all(text):
    assert read_consequence(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Hack",
        "Hack (N)",
        "Hack (4) and Brawn (4)",
        "Hack (3) or Hack (4)",
        "Juggling (2)",
        "Hack (X), where X is the margin of defeat",
    ],
)
def test_such_a_challenge_is_not_read_either(text):
    assert read_challenge(text) is None


@pytest.mark.parametrize(
    "text", ["Roll 2 dice", "+2 Hack. Then ask Control", "Beat a card if you can", "+0 Hack", ""]
)
def test_nor_is_such_equipment(text):
    assert read_equipment(text) is None


def test_order_is_kept_where_it_changes_the_result():
    first = "Each runner takes 1 Tag. Tagged runners take 1 Wound."
    second = "Tagged runners take 1 Wound. Each runner takes 1 Tag."
    assert read_consequence(first) != read_consequence(second)


def test_cases_that_play_differently_read_differently():
    for cases in (CHALLENGES, CONSEQUENCES, EQUIPMENT):
        assert len({texts[0] for texts in cases}) == len(cases)


@given(st.lists(st.sampled_from([texts[0] for texts in CONSEQUENCES[1:]]), min_size=1, max_size=3))
def test_the_canonical_wording_reads_back_as_itself(parts):
    canonical = reads_as(" ".join(parts))
    assert canonical is not None
    assert reads_as(canonical) == canonical


WORDS = sorted({word for texts in CONSEQUENCES + EQUIPMENT for word in " ".join(texts).split()})


@given(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join) | st.text(max_size=30))
def test_any_text_is_read_whole_or_not_at_all(text):
    if (canonical := reads_as(text)) is not None:
        assert reads_as(canonical) == canonical
    if gear := read_equipment(text):
        assert read_equipment(str(gear)) == gear
