from council.models import Agenda
from megagame.core import recording
from tests.everything.secrets import secret


@secret("Ceo")
def the_cards_dealt_to_the_chair(game):
    def play(other):
        with recording.record():
            Agenda.objects.filter(state="dealt").update(text="One way" if other else "Another")

    return play


@secret("Ada")
def a_custom_agenda_before_it_reaches_the_chair(game):
    agenda = {"title": "Holidays", "resolutions": ["Yes", "No"]}
    return lambda other: other and game.ada.do("council.draft", **agenda)


@secret("Ceo")
def an_amendment_that_is_not_yet_signed(game):
    tax = game.table("Tax")
    return lambda other: other and game.ceo.do("council.amend", item=tax, text="Rival")


@secret("Ceo")
def ballots_while_a_vote_is_open(game):
    tax = game.table("Tax")
    game.until("action")
    game.ceo.do("council.open", item=tax)
    return lambda other: game.rival_ceo.do("council.vote", item=tax, resolution=1 + other)


@secret("Ceo")
def the_ballots_totals_and_tie_of_a_secret_vote(game):
    tax = game.table("Tax")
    game.until("action")
    game.ceo.do("council.open", item=tax, secret=True)

    def play(other):
        game.ceo.do("council.split", item=tax, shares=[5, 0, 0])
        game.rival_ceo.do("council.vote", item=tax, resolution=1 + other)
        game.ceo.do("council.announce", item=tax, resolution=1)

    return play


@secret("Press")
def a_draft_story(game):
    return lambda other: other and game.press.do("press.draft", headline="Scoop")


@secret()
def who_sent_a_tip(game):
    tip = {"outlet": game.press.seat.team, "text": "Psst"}
    return lambda other: (game.ada if other else game.ceo).do("press.tip", **tip)
