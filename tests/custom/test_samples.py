from tests.cast import refused
from tests.custom.samples import MARCHES, WATCHERS


def standings(game):
    numbers = [game[name, it] for name in ("Arden", "Brenn") for it in ("standing", "cash")]
    return [*numbers, game["The world", "terror"]]


def test_watchers(play):
    game = play(base=WATCHERS)
    arden, brenn = game.president_of_arden, game.premier_of_brenn
    assert game.control.panel("clock")["remaining_ms"] == 15 * 60_000
    game.until("diplomacy")
    arden.order("Campaign")
    game.adjust("Brenn", "pr", -4)
    game.next_turn()
    assert standings(game) == [7, 13, 4, 11, 5]

    assert game.control.panel("clock")["remaining_ms"] == 10 * 60_000
    game.until("diplomacy")
    assert brenn.quote("Smear", target="Arden")["odds"] == 100
    brenn.order("Smear", target="Arden")
    game.next_turn()
    assert standings(game) == [6, 22, 4, 13, 10]

    heard = [*arden.told, *(each["reason"] for each in arden.panel("statement")["lines"])]
    assert [each for each in heard if "Smear" in each or "Brenn" in each or "PR" in each] == []
    assert [each for each in brenn.told if "PR" in each] == []
    assert "pr" not in {tracker for _, tracker in [*arden.sees, *brenn.sees]}
    assert not game.log.filter(phase="lunch").exists()
    game.until("diplomacy")
    game.advance()
    assert (game.clock.turn, game.clock.phase) == (3, "lunch")


def field(game):
    cash = [game[name, "cash"] for name in ("Red", "Blue")]
    return cash, [game[name, "troops"] for name in ("Ash", "Birch", "Cove")]


def test_marches(play):
    game = play(base=MARCHES)
    red, blue = game.red_marshal, game.blue_marshal
    with refused("the origin next to the target"):
        red.order("March", origin="Ash", target="Cove", amount=1)
    red.order("March", origin="Ash", target="Birch", amount=4)
    blue.order("Recruit", target="Birch", amount=1)
    game.next_turn()
    assert field(game) == ([6, 4], [1, 1, 1])
    assert "Birch now belongs to Red." in blue.told

    blue.do("order.withdraw", order=blue.order("Recruit", target="Cove", amount=2))
    blue.order("Recruit", target="Cove", amount=1)
    red.order("March", origin="Ash", target="Birch", amount=1)
    game.next_turn()
    assert field(game) == ([10, 6], [0, 2, 2])


def test_two_games_with_different_rules_run_side_by_side(play):
    watchers, marches = play(base=WATCHERS), play(base=MARCHES)
    watchers.until("diplomacy")
    for _ in range(2):
        marches.next_turn()
    watchers.president_of_arden.order("Campaign")
    assert (watchers["Arden", "cash"], marches["Red", "cash"]) == (2, 8)
    (give,) = (
        it
        for it in marches.red_marshal.api().get("/api/v1/commands/").json()
        if it["name"] == "order.give"
    )
    assert [each["label"] for each in give["fields"][0]["choices"]] == ["Recruit", "March"]
