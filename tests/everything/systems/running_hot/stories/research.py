from research.models import Equation, Proposal, Researcher, Storage
from tests.everything.systems.running_hot.stories import story


@story(
    {
        "research": """research.play research.pass research.leave research.return
            research.enter_points""",
        "control research": "research.score",
        "control": "research.skip research.reorder",
        "": "research.time_out",
    }
)
def researchers_make_equations(game):
    ours, theirs = game.research, game.rival_research
    game.sit_down()
    ours.equate()
    ours.do("research.score", equation=Equation.objects.get(game=game.id), suit="leaf")
    theirs.do("research.pass")
    theirs.do("research.leave")
    theirs.do("research.return")
    players = Researcher.objects.filter(game=game.id)
    game.control.do("research.skip", player=players.get(corporation=ours.purse))
    game.control.do("research.reorder", order=[each.pk for each in players.reverse()])
    game.wait(45)
    game.set("research_table", 0)
    game.until("team_time")
    ours.do("research.enter_points", cog=2)
    game.control.do("announcement.send", to="public", text="<xmp>Pencils down")


@story(
    {
        "research": """research.research research.again research.share research.buy_card
            research.upgrade research.propose""",
        "control security research": "research.store_copy research.take_out research.throw_away",
        "control": "research.price research.decline",
    }
)
def a_researcher_spends(game):
    lab, hq = game.research, game.facility("HQ")
    game.grant(cog=20, brain=1, leaf=2)
    for name in ("Prophecy", "Menagerie"):
        lab.do("research.research", technology=game.card(name), facility=hq)
    lab.do("research.again", technology=game.card("Prophecy"))
    lab.do("research.buy_card", card=game.card("R3"))
    lab.do("research.upgrade", card=lab.copy("3 Cog"))
    game.rival_research.do("research.share", technology=game.card("Teapot"), to=lab.purse)
    lab.do("research.store_copy", copy=lab.copy("Teapot"), facility=game.facility("Fort"))
    lab.do("research.take_out", copy=Storage.objects.get(game=game.id, copy__form="shared"))
    lab.do("research.throw_away", copy=lab.copy("Teapot"))
    for name in ("<xmp>Moon", "<xmp>Mars"):
        lab.do("research.propose", name=name, description="<xmp>A base")
    moon, mars = Proposal.objects.filter(game=game.id)
    game.control.do("research.price", proposal=moon, cog=3, effect="<xmp>Tides")
    game.control.do("research.decline", proposal=mars, reply="<xmp>Too far")
