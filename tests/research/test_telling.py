"""What researchers, and the owners of technologies, are called for and told."""

from research.models import Equation, Proposal


def test_a_go_calls_its_player_who_is_told_if_it_runs_out(game):
    game.sit_down()
    assert game.research.waits == ["It is your go at the research table."]
    assert game.rival_research.waits == game.security.waits == []
    game.wait(45)
    assert (game.research.waits, game.research.told) == ([], ["Your go ran out of time."])
    game.wait(90)
    assert "until you come back" in game.research.told[0]


def test_an_equation_calls_to_be_scored_but_not_during_a_go(game):
    game.sit_down()
    game.research.equate()
    assert game.research.waits == ["You have an equation to score."]
    game.rival_research.do("research.pass")
    assert game.research.waits == ["It is your go at the research table."]
    game.advance()
    assert game.research.waits == ["You have an equation to score."]
    game.control.do("research.score", equation=Equation.objects.get(), suit="cog")
    assert game.research.waits == []
    assert game.research.told[0].startswith("Control scored")


def test_a_proposal_calls_control_and_its_answer_is_kept(game):
    for name in ("Moon", "Mars"):
        game.research.do("research.propose", name=name, description="A base")
    assert game.deputy.waits == ["Acme wants a price for Moon.", "Acme wants a price for Mars."]
    moon, mars = Proposal.objects.all()
    game.control.do("research.price", proposal=moon, cog=3)
    game.control.do("research.decline", proposal=mars, reply="Too far.")
    assert game.deputy.waits == []
    assert game.research.told == [
        "Control turned down Mars. Too far.",
        "Control priced Moon at 3 Cog. It is in your tree.",
    ]


def test_a_shared_copy_names_its_sender_is_in_the_lab_and_can_be_thrown_away(game):
    game.rival_research.do("research.share", technology=game.card("Teapot"), to=game.ceo.purse)
    for seat in (game.research, game.security):
        assert seat.told[0].startswith("Rival shared Teapot with you.")
    (copy,) = game.research.panel("tree")["loose"]
    assert (copy["name"], copy["senders"], len(copy["homes"])) == ("Teapot", ["Rival"], 3)

    game.research.do("research.throw_away", copy=copy["id"])
    assert game.research.panel("tree")["loose"] == game.ceo.panel("vault")["loose"] == []


def test_a_shared_copy_that_is_sold_on_names_nobody(game):
    game.rival_research.do("research.share", technology=game.card("Teapot"), to=game.ceo.purse)
    game.rival_ceo.do("trade.accept", offer=game.ceo.offers(game.rival_ceo, give=["Teapot"]))
    assert game.rival_research.panel("tree")["loose"][0]["senders"] == []


def test_the_owner_hears_of_a_lost_technology_only_as_the_run_ends(game):
    game.ada.gets("Rig", equip=True)
    game.raid(game.ada, game.ben, game.cy)
    for action in ("steal", "destroy"):
        game.ada.move("access", face_down=0)
        game.attempt(action, 8)
    assert game.research.told == []
    game.ada.move("get_out")
    fates = sorted(text.split(" ", 1)[1] for text in game.research.told)
    assert fates == ["was destroyed in Lab.", "was stolen from Lab."]
