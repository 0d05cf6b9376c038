"""A turn, on the rules alone."""

import pytest

from megagame.systems.metrorunner.rules import counting, gains, rogue, scoring, turn
from megagame.systems.metrorunner.rules.box import Illegal
from megagame.systems.metrorunner.rules.paying import Payment
from megagame.systems.metrorunner.rules.state import Turn
from tests.metrorunner import cast
from tests.metrorunner.cast import AGENTS, BLUE, BORDER, HACK, JOBS, PURPLE, RED, TILES
from tests.metrorunner.tabletop import RULES, set_out


class Maggie:
    """She plays red. Any move of the rules is a method."""

    def __init__(self, *others):
        self.play = set_out(["red", *others], box=cast.plain_box())
        self.state, self.has = self.play.state, self.play.state.runners[0]
        cast.tidy(self.state)
        self.holds("", "")

    def __getattr__(self, rule):
        return lambda *args, **fields: RULES[rule](self.play, self.has, *args, **fields)

    def holds(self, things, hand=None):
        cast.stock(self.state, self.has, things)
        if hand is not None:
            cast.lay(self.state, self.has.hand, hand)
        return self

    def has_done(self, jobs):
        for slot, codes in zip(self.has.slots, jobs.split(","), strict=False):
            cast.lay(self.state, slot, codes)

    def arrives(self, space, things=None, hand=None):
        self.has.space, self.state.turn = space, Turn(moved=True)
        return self if things is None else self.holds(things, hand)

    def finds(self, district, *cubes):
        for each in cubes:
            self.play.place(each, district)

    @property
    def cubes(self):
        return " ".join(self.has.cubes)


def illegal(saying):
    return pytest.raises(Illegal, match=saying)


@pytest.fixture
def maggie():
    yield (player := Maggie("blue"))
    assert list(counting.faults(player.play.box, player.state)) == []


@pytest.mark.parametrize(("players", "spaces"), [(1, 20), (3, 20), (4, 25), (5, 25)])
def test_the_game_is_set_out(players, spaces):
    play = set_out(cast.COLOURS[:players], box=cast.plain_box())
    state = play.state
    assert (len(play.loop), len(state.offer), len(state.deck)) == (spaces, 4, 21 - 4 - players)
    assert [len(each) for each in state.stacks] == [2, 2]
    assert sorted(it for each in state.contracts.values() for it in each) == sorted(
        cast.COLOURS * 2
    )
    assert len({each.character for each in state.runners}) == players
    for each in state.runners:
        assert play.loop[each.space][:2] == ((each.colour,), "hack")
        assert (each.cubes, each.stock["credit"]) == ([each.colour] * 3, 1)
        assert (each.hand[0], len(each.hand)) == (f"S{each.colour.upper()}", 2)


def test_advancing_three_spaces_costs_maggie_one_cube(maggie):
    maggie.holds("blue blue").move(RED + 3)
    assert (maggie.has.space, maggie.cubes) == (RED + 3, "blue")


def test_maggie_skips_an_opponent_as_no_advancement(maggie):
    maggie.state.runners[1].space = RED + 1
    with illegal("occupied"):
        maggie.move(RED + 1)
    maggie.move(RED + 3)
    assert maggie.has.space == RED + 3


def test_a_move_must_be_made_once_and_paid_for(maggie):
    with illegal("Move first"):
        maggie.collect()
    with illegal("You must move on"):
        maggie.move(RED)
    with illegal("That costs 2 cubes of any colour, and you have 1 red cube"):
        maggie.holds("red").move(0)
    maggie.move(RED + 1)
    with illegal("already moved"):
        maggie.move(RED + 2)
    with illegal("Take an action first"):
        maggie.end_turn()


def test_one_job_card_pays_for_one_cube_and_goes_under_the_deck(maggie):
    maggie.holds("red", "blue1 blue2")
    with illegal("That costs 3"):
        maggie.move(1)
    maggie.move(0, paid=Payment(["red"], "BLUE2"))
    assert (maggie.has.hand, maggie.state.deck[-1]) == (["BLUE1"], "BLUE2")


def test_a_discarded_starting_job_goes_back_in_the_box(maggie):
    maggie.holds("", "sred").move(RED + 3)
    assert "SRED" in maggie.state.boxed


def test_the_cheapest_fare_keeps_the_cubes_that_the_hand_needs(maggie):
    maggie.holds("red red blue orange", "heist").move(RED + 3)
    assert maggie.cubes == "blue red red"


def test_a_car_goes_anywhere_free_or_nowhere(maggie):
    with illegal("That costs 1 credit, and you have 0"):
        maggie.move(RED, car=True)
    with illegal("occupied"):
        maggie.holds("credit").move(BLUE, car=True)
    maggie.move(RED, car=True)
    assert (maggie.has.space, maggie.has.stock["credit"], maggie.state.turn.moved) == (RED, 0, True)


def test_jobs_come_from_the_offer_or_the_deck_and_the_offer_refills_after_both(maggie):
    offer, deck = list(maggie.state.offer), list(maggie.state.deck)
    maggie.arrives(JOBS, "credit").visit()
    maggie.draw(offer[1])
    assert (maggie.state.offer[1], maggie.play.revealed) == ("", False)
    with illegal("Not between taking two"):
        maggie.crash_job_boards()
    maggie.draw()
    assert (maggie.has.hand, maggie.state.offer[1]) == ([offer[1], deck[0]], deck[1])
    assert maggie.play.revealed


def test_crashing_the_boards_puts_the_offer_under_the_deck_in_her_order(maggie):
    offer, deck = list(maggie.state.offer), list(maggie.state.deck)
    maggie.holds("credit credit").crash_job_boards([offer[2]])
    assert maggie.state.offer == deck[:4]
    assert maggie.state.deck[-4:] == [offer[2], offer[0], offer[1], offer[3]]
    with illegal("You have had Crash Job Boards this turn"):
        maggie.crash_job_boards()


@pytest.mark.parametrize(("notoriety", "cubes"), [(1, 1), (2, 2), (5, 3)])
def test_agents_give_more_to_the_notorious(maggie, notoriety, cubes):
    maggie.has.markers["notoriety"] = notoriety
    maggie.arrives(AGENTS).visit()
    for _ in range(cubes):
        maggie.choose("purple")
    assert (maggie.has.cubes, maggie.state.turn.owed) == (["purple"] * cubes, [])


def test_collect_assets_gives_two_of_the_cube_shown():
    maggie = Maggie("blue", "black", "orange")
    maggie.arrives(3).visit()
    assert maggie.cubes == "red red"


def test_only_a_district_action_takes_the_districts_cubes(maggie):
    maggie.finds("red", "blue", "black")
    maggie.arrives(RED + AGENTS).visit()
    maggie.choose("red")
    assert maggie.cubes == "red"
    maggie.arrives(RED + AGENTS).collect()
    assert (maggie.cubes, maggie.state.resources["red"]) == ("black blue red red", [])


def test_strong_arm_collects_in_both_purple_and_red_on_their_border(maggie):
    maggie.finds("red", "blue")
    with illegal("Finish your action first"):
        maggie.arrives(PURPLE + BORDER, "credit credit").strong_arm()
    with illegal("say which district"):
        maggie.collect()
    maggie.collect("purple")
    assert maggie.cubes == "purple"
    with illegal("You have taken your action"):
        maggie.collect("red")
    maggie.strong_arm()
    with illegal("must be a different one"):
        maggie.collect("purple")
    maggie.collect("red")
    assert (maggie.cubes, maggie.has.stock["credit"]) == ("blue purple red", 0)


def test_viral_marketing_advances_the_lower_marker(maggie):
    with illegal("level, so choose one"):
        maggie.holds("credit credit").viral_marketing()
    maggie.arrives(RED, "credit credit").viral_marketing("influence")
    with illegal("Your notoriety is lower"):
        maggie.arrives(RED, "credit credit").viral_marketing("influence")
    maggie.arrives(RED, "credit credit").viral_marketing()
    assert maggie.has.markers == {"influence": 1, "notoriety": 1}


def test_a_job_is_paid_for_rewarded_tucked_and_followed_by_its_slots_bonus(maggie):
    maggie.finds("red", "orange")
    with illegal("can only be completed in Red Town"):
        maggie.arrives(BLUE + JOBS, "red red blue", "heist").complete("HEIST", 0)
    maggie.arrives(RED).complete("HEIST", 0)
    with illegal("First take your job card"):
        maggie.end_turn()
    maggie.draw()
    assert maggie.has.markers == {"influence": 2, "notoriety": 1}
    assert "Red unlocked alpha hacks." in maggie.play.story
    maggie.choose("black")
    with illegal("This reward is a cube"):
        maggie.choose("credit")
    maggie.choose("purple")
    assert (maggie.cubes, maggie.has.stock["credit"]) == ("black orange purple", 1)
    assert maggie.has.slots == [["HEIST"], [], []]


def test_a_freelance_job_is_done_anywhere_and_a_slot_holds_three(maggie):
    maggie.has_done("red1 red2 red3")
    with illegal("That slot has its 3 jobs"):
        maggie.arrives(PURPLE, "blue black", "odd").complete("ODD", 0)
    maggie.complete("ODD", 2)
    assert (maggie.cubes, maggie.has.stock["brute force"]) == ("", 1)


@pytest.mark.parametrize(
    ("done", "held", "hand", "paid"),
    [
        ("", "red red blue black", "", Payment(["blue", "red", "red"])),
        ("", "red red", "blue1", Payment(["red", "red"], "BLUE1")),
        ("", "red", "blue1 blue2", None),
        ("off", "red blue", "", Payment(["blue", "red"])),
        ("sub", "red red black black", "blue1", Payment(["black", "red", "red"])),
        ("sub", "red black black", "", None),
        ("off sub", "black", "blue1", Payment(["black"], "BLUE1")),
    ],
)
def test_the_cheapest_way_works_in_abilities_and_a_discard(maggie, done, held, hand, paid):
    maggie.holds(held, f"heist {hand}").has_done(done)
    price = maggie.play.price(maggie.has, maggie.play.box.jobs["HEIST"])
    assert maggie.play.cheapest(maggie.has, price, but="HEIST") == paid


@pytest.mark.parametrize(
    ("paid", "why"),
    [
        (Payment(["red", "red"]), "you have chosen 2 to pay with"),
        (Payment(["red", "black", "black"]), "1 black cube won't do"),
        (Payment(["red", "red", "orange"]), "1 orange cube won't do"),
        (Payment(["red", "red", "blue"]), "You are 1 blue cube short"),
        (Payment(["red", "red"], "HEIST"), "can't be discarded to pay for itself"),
    ],
)
def test_a_payment_that_wont_do_says_why(maggie, paid, why):
    maggie.arrives(RED, "red red black black orange", "heist").has_done("sub")
    with illegal(why):
        maggie.complete("HEIST", 0, paid=paid)


def test_abilities_take_nothing_off_a_fare(maggie):
    maggie.holds("red").has_done("off")
    maggie.move(RED + 3)
    assert maggie.cubes == ""


def test_an_ability_works_for_its_slots_bonus_and_not_its_own_rewards(maggie):
    maggie.arrives(RED, "red", "gain").complete("GAIN", 2)
    assert maggie.cubes == "red"
    maggie.has_done(",,")
    maggie.arrives(RED, "red", "gain").complete("GAIN", 1)
    assert maggie.cubes == "red red red"


def test_abilities_stack_and_each_triggers_once_an_action(maggie):
    maggie.has_done("gain gain2")
    maggie.finds("red", "red")
    maggie.arrives(RED + AGENTS, "credit credit").collect()
    assert len(maggie.has.cubes) == 1 + 2 + 1
    maggie.strong_arm()
    maggie.visit()
    maggie.choose("red")
    assert len(maggie.has.cubes) == 4 + 1 + 2


def test_what_the_supply_lacks_is_not_gained(maggie):
    maggie.arrives(RED + AGENTS, "red " * 20 + "credit credit").collect()
    maggie.strong_arm()
    maggie.visit()
    with illegal("The supply has none"):
        maggie.choose("red")
    assert len(maggie.has.cubes) == 20


def test_cleanup_keeps_ten_cubes_and_five_jobs(maggie):
    maggie.arrives(RED, "blue " * 10, "red1 red2 red3 blue1 blue2 blue3").collect()
    with illegal("give up 1 cube of any colour and 1 job card"):
        maggie.end_turn()
    maggie.end_turn(["blue"], ["RED2"])
    assert (len(maggie.has.cubes), len(maggie.has.hand), maggie.state.deck[-1]) == (10, 5, "RED2")


def test_a_hack_pays_its_reward_and_then_its_back_places_cubes(maggie):
    maggie.arrives(RED + HACK).hack(0)
    assert maggie.has.markers["notoriety"] == 1
    assert (maggie.state.resources["blue"], maggie.state.resources["red"]) == (
        ["red"],
        ["black"] * 2,
    )
    assert (maggie.state.stacks[0], maggie.state.hacked) == (["FAR"], ["OPEN"])


def test_the_third_manipulation_costs_a_cube_and_tiles_stay_as_they_are_left(maggie):
    steps = ["rotate 2 left", "rotate 2 left", "own 2"]
    with illegal("That costs 1 cube of any colour"):
        maggie.arrives(RED).hack(0, steps)
    with illegal("can be used once in a hack"):
        maggie.arrives(RED, "blue").hack(0, ["own 2", "own 2"])
    maggie.hack(0, [*steps[1:], "swap 2 3"])
    assert (maggie.cubes, maggie.state.tiles[:3]) == ("", ["NS", "X", "ES"])


@pytest.mark.parametrize(
    ("influence", "steps", "got"),
    [
        (1, ["force 9"], ""),
        (2, [], ""),
        (2, ["force 9"], "credit"),
        (3, ["force 7"], ""),
        (4, ["force 7"], "cube"),
    ],
)
def test_a_bonus_node_pays_if_it_is_unlocked_and_joined(maggie, influence, steps, got):
    maggie.has.markers["influence"] = influence
    maggie.arrives(RED, "brute_force").hack(0, steps)
    assert maggie.has.markers["notoriety"] == 1
    assert ["credit"] * maggie.has.stock["credit"] + maggie.state.turn.owed[:1] == got.split()


def test_brute_force_moves_with_its_tile_and_goes_back_to_the_supply(maggie):
    for steps, why in [
        (["force 3"], "no effect on the skull"),
        (["force 1", "force 2"], "Only one"),
        (["force 1"], "1 brute force token short"),
    ]:
        with illegal(why):
            maggie.arrives(RED).hack(1, steps)
    maggie.arrives(RED, "brute_force").hack(1, ["force 8", "swap 7 8"])
    assert (maggie.state.hacked, maggie.state.supply["brute force"]) == (["NEAR"], 10)
    assert maggie.state.tiles == [*TILES[:6], "NEW", "NE", "NW ES"]


def test_a_failed_hack_cycles_its_card(maggie):
    maggie.arrives(RED).hack(1)
    assert (maggie.has.markers["notoriety"], maggie.state.stacks[1]) == (0, ["HARD", "NEAR"])


def test_one_card_may_be_cycled_and_the_action_is_then_a_hack(maggie):
    with illegal("aren't on a Hack space"):
        maggie.arrives(RED + JOBS).cycle(0)
    maggie.arrives(RED).cycle(0)
    assert maggie.play.target(0).name == "Far Cry"
    with illegal("one network card"):
        maggie.cycle(1)
    with illegal("this action is a hack"):
        maggie.collect()


def test_an_empty_stack_is_made_again_from_the_discards(maggie):
    maggie.state.stacks[0], maggie.state.hacked = ["OPEN"], ["FAR"]
    maggie.arrives(RED).hack(0)
    assert (sorted(maggie.state.stacks[0]), maggie.state.hacked) == (["FAR", "OPEN"], [])


def test_crossing_the_line_triggers_the_end_and_a_marker_stops_on_the_last_step(maggie):
    maggie.has.markers["influence"] = 6
    gains.gain(maggie.play, maggie.has, ["influence"])
    assert maggie.state.ending == ""
    gains.gain(maggie.play, maggie.has, ["influence"] * 5)
    assert (maggie.state.ending, maggie.has.markers["influence"]) == ("track", 9)


def test_a_ninth_job_triggers_the_end(maggie):
    maggie.has_done("red1 red2 red3, blue1 blue2 blue3, black1 black2")
    maggie.arrives(RED, "red red", "sred").complete("SRED", 2)
    assert maggie.state.ending == "jobs"


def test_an_empty_deck_triggers_the_end_for_good(maggie):
    state = maggie.state
    state.boxed, state.deck = state.boxed + state.deck[1:], state.deck[:1]
    maggie.arrives(JOBS).visit()
    maggie.draw()
    with illegal("The job deck is empty"):
        maggie.draw()
    maggie.draw(state.offer[0])
    maggie.play.discard(maggie.has, maggie.has.hand[-1])
    assert (state.ending, state.offer[0]) == ("deck", "")


def against_the_ai(card, notoriety):
    ramona = Maggie()
    ai = ramona.state.rogue
    ai.deck.sort(key=lambda code: code != card)
    ramona.has.markers["notoriety"] = notoriety
    return ramona, ai


def resolve(player):
    rogue.reveal(player.play, player.state.rogue)
    while player.state.rogue.steps:
        rogue.take_step(player.play, player.state.rogue)


def test_the_rogue_tokens_start_on_the_hacks_either_side_and_are_skipped():
    ramona = Maggie()
    assert ramona.state.rogue.tokens == {"gold": 0, "silver": PURPLE}
    assert len(turn.fare(ramona.play, ramona.has, 1).cubes) == 2


def test_ramona_is_ahead_so_the_ai_plays_the_right_side_of_its_card():
    ramona, ai = against_the_ai("A", notoriety=1)
    ramona.has.space, offer, top = RED + AGENTS, list(ramona.state.offer), ramona.state.deck[0]
    for district in ("red", "black", "blue"):
        ramona.finds(district, "orange")
    resolve(ramona)
    assert ai.tokens == {"silver": RED, "gold": RED + BORDER}
    assert (ramona.state.offer, ramona.state.deck[-1]) == ([*offer[:2], top, offer[3]], offer[2])
    assert [each for each, cubes in ramona.state.resources.items() if cubes] == ["blue"]
    assert (ai.markers, len(ai.done)) == ({"influence": 2, "notoriety": 0}, 6)


def test_level_with_the_ai_it_plays_the_left_side():
    ramona, ai = against_the_ai("A", notoriety=0)
    resolve(ramona)
    assert (ramona.play.target(0).name, ramona.state.tiles[::3]) == ("Far Cry", ["NE", "NS", "NS"])
    assert ai.markers == {"influence": 0, "notoriety": 1}


def test_a_rogue_token_skips_the_other_and_the_player():
    ramona, ai = against_the_ai("P", notoriety=0)
    ai.tokens = {"gold": RED - 1, "silver": RED - 2}
    resolve(ramona)
    assert (ai.tokens, ramona.state.resources["blue"]) == ({"gold": 17, "silver": 19}, ["red"])
    ai.tokens["gold"] = RED - 2
    resolve(ramona)
    assert ai.tokens["silver"] == RED - 1


def test_the_ais_deck_is_shuffled_again_and_its_marker_triggers_the_end():
    ramona, ai = against_the_ai("A", notoriety=7)
    for _ in range(8):
        resolve(ramona)
    assert (ai.markers["influence"], ramona.state.ending) == (8, "track")


def test_solo_scores_a_point_for_each_home_job():
    ramona = Maggie()
    ramona.has_done("red1 red2 odd")
    points = scoring.scores(ramona.play.box, ramona.state)[0].points
    assert (points["Home jobs"], "Majority" in points) == (2, False)
