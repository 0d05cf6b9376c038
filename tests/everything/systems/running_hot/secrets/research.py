from megagame.core.models import recording
from research.models import Researcher, Table
from tests.everything.systems.running_hot.secrets import ACME, secret


@secret(*ACME)
def research_points_and_progress_up_a_tree(game):
    def play(other):
        if other:
            game.grant(cog=5)
            prophecy = {"technology": game.card("Prophecy"), "facility": game.facility("HQ")}
            game.research.do("research.research", **prophecy)

    return play


@secret("Research")
def a_proposal_and_its_price(game):
    def play(other):
        if other:
            game.research.do("research.propose", name="Moon Base", description="A base")
            proposal = game.control.panel("proposals")["proposals"][0]["id"]
            game.control.do("research.price", proposal=proposal, cog=3)

    return play


@secret("Research", control_is_shown=False)
def a_researchers_hand(game):
    game.sit_down()
    card = Researcher.objects.get(corporation__name="Acme").hand[0]

    def play(other):
        with recording.record():
            game.research.purse.copies.filter(pk=card).update(detail={"upgrades": int(other)})

    return play


@secret(control_is_shown=False)
def the_order_of_the_decks(game):
    game.sit_down()

    def play(other):
        with recording.record():
            for pile in (*Table.objects.all(), *Researcher.objects.all()):
                pile.change(deck=pile.deck[:: -1 if other else 1])

    return play


@secret(*ACME)
def a_shared_technology(game):
    share = {"technology": game.card("Teapot"), "to": game.ceo.purse}
    return lambda other: other and game.rival_research.do("research.share", **share)
