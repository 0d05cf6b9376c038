from tests.cards.table import answer
from tests.cards.test_abilities import use
from tests.everything.systems.running_hot.stories import PLAYERS, RUNNERS, story

EQUIPMENT = """name,category,effect
<xmp>Hired Gun,permanent,You may direct Security at one facility
Worm,permanent,"In Team Time, take 1 Credit from a corporation where Worm is installed"
Bike,permanent,"When you leave a run, remove 1 Wound or 1 Tag\""""
PROTECTION = """name,kind,challenge,consequence
Claw,physical,Hack 1,A runner puts 1 equipped card under it. Security may collect them in Setup"""


@story(
    {
        PLAYERS: "ability.use dice.roll",
        f"control {PLAYERS}": "card.answer",
        "control security": "facility.hire facility.collect",
        "control security runner freelancer": "run.add run.pay_from",
        RUNNERS: "run.plant",
    }
)
def cards_play_themselves(game):
    ada, fay = game.ada, game.fay
    game.imports(equipment=EQUIPMENT, protection=PROTECTION)
    game.set("alert_effects", 1)
    game.set("payer_chooses", 1)
    game.press.do("dice.roll", number=2, die="d8", reason="<xmp>Luck")
    ada.gets("Worm", "Bike", equip=True)
    game.ben.gets("Crowbar", equip=True)
    fay.gets("<xmp>Hired Gun")
    game.defend("Claw")
    use(fay, "<xmp>Hired Gun", facility=game.facility("Lab"))
    game.security.do("facility.hire", offer=game.security.panel("hired_guns")["offers"][0]["id"])
    game.raid(ada, game.ben, game.cy)
    fay.move("pay_from")
    fay.move("activate")
    game.lose()
    fay.move("add", addition="alerts/2")
    fay.move("no_charge")
    ada.move("take", answer=game.ben.pk)
    ada.move("press_on")
    ada.move("plant", card=ada.copy("Worm"))
    ada.move("get_out")
    answer(ada, "Tag")
    game.next_turn()
    game.security.do("facility.collect", installation=game.installed("Claw"))
