from council.models import Agenda
from megagame.core.models import recording
from tests.everything.systems.running_hot.secrets import secret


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


def vote_in_secret(game):
    """Returns a way to cast the Chair's ballot so that Nobody wins: outright, or on a tie."""
    tax = game.table("Tax")
    game.control.do("council.seat", seat=game.minister, weight=1)
    game.until("action")
    game.ceo.do("council.open", item=tax, secret=True)
    game.rival_ceo.do("council.vote", item=tax, resolution=2)
    return lambda tied: game.ceo.do("council.split", item=tax, shares=[5 if tied else 6, 0, 0])


@secret("Ceo")
def whether_a_secret_vote_is_tied_at_the_bell(game):
    cast = vote_in_secret(game)
    return lambda other: (cast(other), game.advance())


@secret("Ceo")
def whether_a_secret_vote_that_the_chair_left_was_tied(game):
    cast = vote_in_secret(game)

    def play(other):
        cast(other)
        game.advance()
        for seconds in (59, 1):
            game.wait(seconds)
            game.ada.do("credits.pay", to=game.ben.purse, amount=1)

    return play


@secret("Ceo")
def whether_a_secret_vote_was_tied_when_team_time_is_cut_short(game):
    cast = vote_in_secret(game)
    return lambda other: (cast(other), game.next_turn())


@secret("Ceo")
def whether_a_secret_vote_was_tied_when_the_game_ends(game):
    cast = vote_in_secret(game)
    return lambda other: (cast(other), game.control.do("clock.finish"), game.wait(1))
