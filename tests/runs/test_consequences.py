from tests.cast import refused


def face(game, *cards, runners=None, **defence):
    """Send runners in and have them lose to the first card."""
    game.defend(*cards, **defence)
    game.raid(*(runners or [game.ada]))
    if game.run.step == "activate":
        game.security.move("activate")
    return game.lose()


def test_the_leader_chooses_who_takes_it_seeing_each_result_first(game):
    game.adjust(game.ben, "wounds", 2)
    face(game, "Guard", runners=[game.ada, game.ben])
    assert [option["then"] for option in game.ada.sees["options"]] == [
        ["Ada takes 1 Wound."],
        ["Ben takes 1 Wound and is incapacitated."],
    ]
    with refused("isn't one of the options"):
        game.ada.move("take", answer=game.cy.pk)

    game.ada.move("take", answer=game.ada.pk)
    assert (game.ada["wounds"], game.ben["wounds"], game.run.step) == (1, 2, "breather")


def test_losing_still_passes_the_card(game):
    face(game, "Guard")
    game.ada.move("take")
    game.ada.move("press_on")
    assert game.run.won


def test_a_charge_adds_to_the_consequence(game):
    face(game, "Guard", budget=3, directed=True)
    game.security.move("charge")
    game.ada.move("take")
    assert (game.ada["wounds"], game.ada["tags"], game.number("Lab", "credits")) == (1, 1, 1)


def test_alerts_raise_strength_and_give_security_credits(game):
    face(game, "Camera", "Guard")
    game.ada.move("take")
    game.ada.move("press_on")
    assert (game.run.alert_credits, game.ada.sees["tests"][0]["strength"]) == (2, 3)


def test_a_tag_raises_no_alert_until_the_next_run(game):
    face(game, "Firewall")
    game.ada.move("take")
    assert game.run.alerts == 0

    game.next_turn()
    assert game.raid(game.ada).alerts == 1


def test_a_retry_comes_after_the_breather_and_does_not_pass_the_card(game):
    game.defend("Camera", "Turnstile")
    game.raid(game.ada)
    game.win()
    game.ada.move("press_on")
    game.lose()
    game.ada.move("take")
    assert game.run.step == "breather"

    game.ada.move("press_on")
    assert (game.ada.sees["card"]["name"], game.ada.sees["tests"][0]["strength"]) == (
        "Turnstile",
        1,
    )


def test_end_the_run_ends_it(game):
    face(game, "Door")
    game.ada.move("accept_end")
    assert game.story[0] == "The run failed. Door ended it."


def test_ignoring_end_the_run_costs_one_of_each_then_two_then_three(game):
    face(game, "Door", runners=[game.dot])
    costs = []
    for _ in range(3):
        game.dot.move("ignore_end")
        costs.append((game.dot["wounds"], game.dot["tags"], game.run.alerts))
        if game.run.status == "running":
            game.dot.move("press_on")
            game.lose()
    assert costs == [(1, 1, 1), (3, 3, 3), (6, 6, 6)]
    assert game.run.outcome == "Nobody was left standing."


def test_a_cards_other_effects_come_before_end_the_run(game):
    face(game, "Turnstile", budget=1, directed=True)
    game.security.move("charge")
    game.ada.move("take")
    assert (game.ada["tags"], game.run.step) == (1, "ending")


def test_an_incapacitated_runner_is_out_and_security_gets_what_they_wore(game):
    game.ben.gets("Crowbar", equip=True)
    game.ben.gets("Deck", "Patch")
    game.adjust(game.ben, "wounds", 2)
    face(game, "Guard", runners=[game.ben, game.ada])
    game.ben.move("take", answer=game.ben.pk)

    assert (game.state_of(game.ben), game.run.leader) == ("down", game.ada.seat)
    assert game.ben.cards == ["Deck", "Patch"]
    assert "Crowbar" in game.security.cards


def test_wounds_can_be_shared_out_one_by_one_or_evenly(game):
    face(game, "Shrapnel", runners=[game.ada, game.ben, game.dot])
    game.ada.move("take", answer=game.dot.pk)
    assert game.dot["wounds"] == 0

    game.ada.move("take", answer="evenly")
    assert [each["wounds"] for each in (game.ada, game.ben, game.dot)] == [1, 1, 2]


def test_each_runner_can_be_hit(game):
    face(game, "Virus", runners=[game.ada, game.ben])
    game.ada.move("take")
    assert (game.ada["wounds"], game.ben["wounds"]) == (1, 1)


def test_an_amount_can_be_the_margin_of_defeat(game):
    game.defend("Tracer")
    game.raid(game.ada)
    game.control.move("modify", reason="A bad day", strength=1)
    game.lose(by=3)
    game.ada.move("take")
    assert game.run.alerts == 3


def test_a_card_can_send_the_runners_back(game):
    game.defend("Guard", "Lift")
    game.raid(game.ada)
    game.win()
    game.ada.move("press_on")
    game.lose()
    game.ada.move("take")
    game.ada.move("press_on")
    assert game.ada.sees["card"]["name"] == "Guard"


def test_a_card_can_strengthen_the_next_two(game):
    face(game, "Escalator", "Guard", "Camera", "Firewall")
    game.ada.move("take")
    extra = []
    for _ in range(3):
        game.ada.move("press_on")
        parts = game.ada.sees["tests"][0]["parts"]
        extra.append(sum(part["amount"] for part in parts if part["label"] == "Escalator"))
        game.win()
    assert extra == [2, 2, 0]


def test_a_card_can_stop_runners_leaving_or_playing_cards(game):
    game.ada.gets("Flash")
    face(game, "Tar", "Guard", budget=1, directed=True)
    game.security.move("charge")
    game.ada.move("take")
    with refused("Tar stops the runners leaving"):
        game.ada.move("leave")

    game.ada.move("press_on")
    game.security.move("activate")
    with refused("Tar stops the runners playing cards"):
        game.ada.move("play", card=game.ada.copy("Flash"))
    game.win()
    game.ada.move("leave")
    assert game.run.status == "over"


def test_a_card_can_give_the_runners_a_choice(game):
    face(game, "Toll")
    game.ada.move("take", answer="1")
    assert (game.ada["wounds"], game.ada["tags"]) == (0, 2)


def test_securitys_choice_waits_for_a_director(game):
    face(game, "Lawyer", directed=True)
    game.security.move("choose", answer="1")
    game.ada.move("take")
    assert (game.ada["tags"], game.run.alerts) == (0, 3)


def test_with_no_director_securitys_choice_is_the_first_on_the_card(game):
    face(game, "Lawyer")
    game.ada.move("take")
    assert (game.ada["tags"], game.run.alerts) == (2, 0)


def test_text_that_is_half_understood_is_not_half_applied(game):
    face(game, "Mirror")
    assert (game.run.step, game.ada["tags"]) == ("declare", 0)
    assert game.ada.sees["unread"] == ["1 Tag, then swap all skills"]

    game.security.move("declare_consequence", alerts=2, note="Swap your sheets.")
    told = "Security declares the consequence: 2 Alerts. Swap your sheets."
    assert game.ada.sees["story"][0]["text"] == told
    assert told in game.log[0].summary

    game.ada.move("take")
    assert (game.ada["tags"], game.run.alerts) == (0, 2)


def test_a_manual_challenge_is_declared_and_then_scales_as_usual(game):
    game.defend("Riddle")
    game.raid(game.ada, game.cy)
    game.security.move("declare_challenge", skill="charisma", strength=3)

    (test,) = game.ada.sees["tests"]
    assert (test["skill"], test["pool"]["dice"], test["strength"]) == ("charisma", 3, 4)


def test_if_security_is_away_the_leader_reads_a_manual_card_and_play_goes_on(game):
    face(game, "Mirror")
    with refused("Security reads this card out"):
        game.ada.move("declare_consequence")

    game.wait(40)
    game.ada.move("declare_consequence", tags=1)
    game.ada.move("take")
    assert game.ada["tags"] == 1
