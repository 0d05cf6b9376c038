from facilities.models import FacilityType
from tests import pack
from tests.cast import Play
from tests.everything.playbook import Playbook
from tests.everything.systems.running_hot.waits import waited_on


def move_on(game):
    game.advance()
    if game.clock.phase == "action":
        game.begin_runs()


def stir(game):
    game.group(game.ada, game.ben)
    return [game.ada, game.ada, game.cy, game.ceo, game.security, game.research, game.press]


def late_seat(day):
    day.game.control.do("seat.add", name=day.name(), role="freelancer", brawn=4)


def correct(day):
    name, number = day.name(), day.rng.randint(1, 9)
    sheets = [
        {"roster": f"code,name,role,team,credits\nADA,Ada,runner,CATS,{number}"},
        {"roster": f"name,role,team,credits,body\n{name},runner,DOGS,{number},3"},
        {"facilities": f"name,owner,type,protection\n{name},ACME,Research,P3"},
        {"protection": f"code,name,kind,cost,stock\nP2,Camera,physical,2,{number}"},
        {"settings": f"setting,value\nstability,{number}"},
    ]
    day.game.imports(**day.rng.choice(sheets))


def found(day):
    game, name = day.game, day.name()
    kind = FacilityType.objects.get(game=game.id, name="Security")
    game.control.do("facility.found", type=kind, name=name, owner=game.holder("Acme"))
    game.control.do("facility.budget", facility=game.facility(name), amount=2)


PLAYBOOK = Playbook(
    name="running-hot",
    sheets=pack.SHEETS,
    cast=Play,
    begin=lambda game: game.until("setup"),
    move_on=move_on,
    furnish=lambda game: game.defend("Guard", "Firewall", budget=6, directed=True),
    stir=stir,
    waited_on=waited_on,
    bots_wait_for={"offer", "request", "leader", "go", "vote", "chair"},
    upsets={late_seat: 2, correct: 2, found: 1},
    lookalikes={"Deputy", "Dot", "Fay", "Minister"},
    briefings={
        "Ada's secret aim": {"Ada"},
        "The CEO's secret aim": {"Ceo"},
        "Acme's secret aim": {"Ceo", "Security", "Research"},
    },
)
