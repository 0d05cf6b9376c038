from tests.cast import refused


def scout(game, name, facility=None, technology=None):
    if not game.ada.copy(name):
        game.ada.gets(name)
    aim = {"facility": game.facility(facility)} if facility else {}
    if technology:
        aim = {"corporation": game.holder("Acme"), "technology": game.card(technology)}
    return game.ada.do("recon.scout", card=game.ada.copy(name), **aim)


def notebook(player):
    notes = player.panel("notebook")["intel"]
    return [(note["title"], [line["name"] for line in note["lines"]]) for note in notes]


def locations(player):
    return [(card["name"], card["facility"]) for card in player.panel("notebook")["locations"]]


def test_protection_is_seen_from_the_outside_in_and_noted_as_it_was(game):
    game.defend("Guard", "Camera", "Door")
    scout(game, "Stakeout", "Lab")
    game.security.do("facility.remove", installation=game.installed("Guard"))
    game.next_turn()

    assert notebook(game.ada) == [
        ("The outermost protection in Lab, 2 cards deep", ["Guard", "Camera"])
    ]
    (note,) = game.ada.panel("notebook")["intel"]
    assert (note["turn"], note["lines"][0]["card"]["challenge"]) == (1, "Brawn (2)")


def test_an_ability_has_its_cost_and_its_uses_each_setup(game):
    for _ in range(2):
        scout(game, "Stakeout", "Lab")
    assert game.ada["credits"] == 3
    with refused("can't use Stakeout again this turn"):
        scout(game, "Stakeout", "Lab")

    game.next_turn()
    scout(game, "Stakeout", "Lab")
    game.until("action")
    with refused("That is done in Setup"):
        scout(game, "Stakeout", "Lab")


def test_a_look_at_the_contents_gives_a_location_card_that_works_on_a_run(game):
    game.ada.do("shop.buy_equipment", card=game.card("Bin Search"))
    scout(game, "Bin Search", "Lab")
    ((name, place),) = locations(game.ada)
    assert (game.ada.cards, place) == ([f"location {name}"], "Lab")

    game.raid(game.ada)
    game.ada.move("use_location", card=game.ada.copy(name))
    assert game.ada.sees["technology"]["name"] == name


def test_a_technology_is_sought_from_the_packs_whole_list(game):
    game.ada.gets("Gossip")
    assert len(game.ada.panel("scout", card=game.ada.copy("Gossip"))["technologies"]) == 8
    with refused("Name a corporation and a technology"):
        scout(game, "Gossip", "Lab")

    scout(game, "Gossip", technology="Laser")
    scout(game, "Gossip", technology="Teapot")
    assert notebook(game.ada) == [("Acme doesn’t have Teapot", []), ("Laser is in", ["Lab"])]
    assert locations(game.ada) == [("Laser", "Lab")]


def test_weaker_reconnaissance_gives_a_choice_of_facilities_and_no_card(game):
    scout(game, "Rumour", technology="Laser")
    ((title, places),) = notebook(game.ada)
    assert (title, len(places), locations(game.ada)) == ("Laser is in one of these", 2, [])
    assert "Lab" in places


def test_a_failure_warns_security_without_naming_the_runner(game):
    scout(game, "Bluff", "Lab")
    (warning,) = game.security.panel("latest")["announcements"]
    assert (warning["text"], notebook(game.ada)) == ("Somebody has been looking into Lab.", [])


def test_each_runner_notes_what_they_saw_while_they_were_on_a_run(game):
    game.defend("Guard", "Camera", "Door", directed=True)
    game.raid(game.ada, game.cy)
    game.security.move("activate")
    game.win()
    game.cy.move("leave")
    game.ada.move("press_on")
    game.security.move("skip")
    game.break_in()
    game.ada.move("access", face_down=0)
    seen = game.ada.sees["technology"]["name"]
    game.ada.move("put_back")

    assert notebook(game.cy) == [("Seen at Lab", ["Guard"])]
    assert notebook(game.ada) == [("Seen at Lab", ["Guard", "Door", f"Technology: {seen}"])]
