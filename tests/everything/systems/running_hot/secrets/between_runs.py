from research.models import Storage
from tests.everything.systems.running_hot.secrets import ACME, secret


@secret(*ACME, "Ada", "Ben", "Cy")
def the_job_board(game):
    return lambda other: other and game.ceo.do("job.post", fee=5, description="Rob Rival")


@secret("Ada", *ACME)
def a_contract(game):
    terms = {
        "runner": game.ada,
        "description": "Website",
        "skill": "hack",
        "successes": 2,
        "fee": 2,
    }
    return lambda other: other and game.ceo.do("work.offer_contract", **terms)


@secret("Ada")
def reconnaissance_that_succeeds(game):
    game.ada.gets("Stakeout")
    aim = {"card": game.ada.copy("Stakeout"), "facility": game.facility("Tower")}
    return lambda other: other and game.ada.do("recon.scout", **aim)


@secret("Ada")
def what_a_runner_does_instead_of_a_run(game):
    game.until("action")
    return lambda other: other and game.ada.do("work.alone")


@secret("Ada", "Ceo")
def an_offer(game):
    return lambda other: other and game.ada.offers(game.ceo, want_credits=3)


@secret("Ben")
def whether_someone_has_what_they_are_asked_for(game):
    def play(other):
        if other:
            game.ben.gets("Flash")
        game.ada.offers(game.ben, want=["Flash"], give_credits=1)

    return play


@secret("Ada")
def a_request_and_a_card_made_up_for_it(game):
    def play(other):
        if other:
            game.ada.do("desk.ask", text="May I?")
            request = game.control.panel("queue")["requests"][0]["id"]
            game.control.do("desk.reply", request=request, new_card="Pass", new_effect="+1 die")

    return play


def find_porridge(game, in_hq):
    if in_hq:
        porridge = Storage.objects.get(game=game.id, copy__card__name="Porridge")
        game.control.do("facility.move_technology", technology=porridge, to=game.facility("HQ"))
    aim = {"corporation": game.ceo.purse, "technology": game.card("Porridge")}
    game.ada.do("recon.scout", card=game.ada.copy("Gossip"), **aim)


@secret("Ada", *ACME)
def where_a_note_or_location_card_on_offer_says_a_technology_is(game):
    game.ada.gets("Gossip")

    def play(other):
        find_porridge(game, other)
        game.ada.offers(game.rival_ceo, give=["intel on", "Location"], want_credits=3)

    return play


@secret("Ben")
def what_a_runner_who_is_asked_to_work_has_done(game):
    game.until("action")

    def play(other):
        if other:
            game.ben.do("work.alone")
        game.ada.do("work.gather", runners=[game.ben.pk])

    return play
