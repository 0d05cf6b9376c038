from megagame.parts.desk.models import Request
from runs.models import Contract, Job, Remedy, Shift
from tests.everything.systems.running_hot.stories import PLAYERS, story

CORPORATE = "ceo security research"


@story(
    {
        CORPORATE: "job.post",
        f"control {CORPORATE}": "job.renew job.withdraw work.offer_contract work.cancel_contract",
        "runner freelancer": """shop.buy_equipment recon.scout work.alone work.gather work.join
            work.decline work.go recovery.take recovery.buy_off""",
        "control": "shop.set_market recovery.add recovery.change",
    }
)
def runners_make_a_living(game):
    ada, control = game.ada, game.control
    game.ceo.do("job.post", fee=5, description="<xmp>Fetch")
    terms = {"description": "<xmp>Website", "skill": "hack", "successes": 9, "fee": 2}
    game.ceo.do("work.offer_contract", runner=ada, **terms)
    contract = Contract.objects.get(game=game.id)
    control.do("shop.set_market", card=game.card("Bin Search"), stock=1, price=1)
    ada.do("shop.buy_equipment", card=game.card("Bin Search"))
    ada.do("recon.scout", card=ada.copy("Bin Search"), facility=game.facility("Tower"))
    control.do("recovery.add", name="<xmp>Vet", treats="tags", price=2)
    vet = Remedy.objects.filter(game=game.id).last()
    control.do("recovery.change", option=vet, price=1)
    game.adjust(game.dot, "tags", 2)
    game.until("action")
    game.fay.do("work.alone")
    ada.do("work.gather", runners=[game.ben.pk, game.cy.pk], contract=contract)
    shift = Shift.objects.get(game=game.id)
    game.ben.do("work.join", shift=shift)
    game.cy.do("work.decline", shift=shift)
    ada.do("work.go", shift=shift)
    game.dot.do("recovery.take", option=vet, amount=1)
    game.until("team_time")
    game.dot.do("recovery.buy_off")
    game.advance()
    game.ceo.do("work.cancel_contract", contract=contract)
    for name in ("renew", "withdraw"):
        game.ceo.do(f"job.{name}", job=Job.objects.get(game=game.id))


@story(
    {
        PLAYERS: "trade.offer trade.accept trade.cancel desk.ask",
        "runner freelancer": "trade.split",
        "control": "desk.claim desk.reply",
        f"control {PLAYERS}": "desk.roll",
    }
)
def players_make_deals(game):
    ada = game.ada
    game.raid(ada, game.ben)
    ada.move("take_credits")
    ada.move("use_effect", effect="look_up", facility=game.facility("Tower"))
    ada.do("trade.split", run=game.run, shares=[1])
    game.ceo.do("trade.cancel", offer=ada.offers(game.ceo, want_credits=20, note="<xmp>Please"))
    game.ceo.do("trade.accept", offer=ada.offers(game.ceo, give=["intel"], want=["Door"]))
    ada.do("desk.ask", text="<xmp>May I?")
    request = Request.objects.get(game=game.id)
    game.control.do("desk.claim", request=request)
    card = {"new_card": "<xmp>Pass", "new_effect": "<xmp>Opens doors"}
    game.control.do("desk.reply", request=request, text="<xmp>Try", skill="hack", **card)
    ada.do("desk.roll", request=request)
