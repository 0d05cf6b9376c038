from runs.models import Intel
from tests.everything.systems.running_hot.stories import PLAYERS, RUNNERS, story


@story(
    {
        RUNNERS: "run.form run.invite run.join run.withdraw run.declare run.cede run.appoint",
        "runner freelancer": "run.lend",
        "control": "run.muster run.promote run.overtime run.stop",
    }
)
def groups_queue_up(game):
    game.defend("Guard")
    first = game.group(game.ada, game.ben, game.cy)
    game.cy.do("run.withdraw", run=first)
    game.ben.do("run.lend", run=first)
    game.ada.do("run.appoint", run=first, runner=game.ben)
    second, third = game.group(game.cy), game.group(game.dot)
    game.cy.do("run.cede", run=second)
    game.begin_runs()
    game.control.do("run.promote", run=second)
    game.control.do("run.stop", run=third, reason="<xmp>Fire drill")
    game.control.do("run.overtime", run=second)
    game.next_turn()


@story(
    {
        "control security runner freelancer": """run.activate run.skip run.boost run.charge
            run.no_charge run.choose run.declare_challenge run.declare_consequence""",
        RUNNERS: """run.equip run.roll run.take run.play run.ignore_end run.accept_end
            run.press_on run.leave""",
        "control": "run.modify run.enter_dice card.give",
        "": "run.time_out",
    }
)
def a_directed_run_goes_badly(game):
    ada, security = game.ada, game.security
    game.defend("Camera", "Turnstile", "Riddle", "Mirror", "Lawyer", budget=9, directed=True)
    ada.gets("Crowbar", equip=True)
    ada.gets("Patch")
    game.raid(ada, game.ben)
    security.move("skip")
    ada.move("press_on")
    security.move("boost")
    game.lose()
    security.move("charge")
    ada.move("take", answer=ada.pk)
    ada.move("ignore_end")
    ada.move("play", card=ada.copy("Patch"))
    game.ben.move("leave")
    ada.move("press_on")
    game.wait(21)
    game.lose()
    security.move("no_charge")
    ada.move("take")
    ada.move("press_on")
    security.move("activate")
    game.control.move("modify", reason="<xmp>Luck", beat=True)
    ada.move("roll")
    ada.move("press_on")
    security.move("activate")
    security.move("declare_challenge", skill="charisma", strength=2)
    game.win()
    ada.move("press_on")
    security.move("activate")
    game.lose()
    security.move("declare_consequence", end=True, note="<xmp>Swap")
    ada.move("accept_end")
    game.raid(game.cy)
    for _ in range(4):
        security.move("activate" if game.cy.sees["card"] else "skip")
        if game.run.step == "declare":
            security.move("declare_challenge", skill="hack", strength=1)
        if game.run.step == "challenge":
            game.win()
        game.cy.move("press_on")
    security.move("activate")
    game.lose()
    security.move("choose", answer="1")


@story(
    {
        RUNNERS: """run.access run.use_location run.attempt run.put_back run.take_credits
            run.use_effect run.get_out run.read_card""",
        "control": "run.give_location",
        PLAYERS: "trade.cash_certificate",
    }
)
def runners_get_in(game):
    ada, lab = game.ada, game.facility("Lab")
    game.control.do("run.give_location", runner=ada, technology=game.card("Laser"), facility=lab)
    game.raid(ada, game.ben, game.cy)
    ada.move("use_location", card=ada.copy("Laser"))
    ada.move("put_back")
    ada.move("access", face_down=0)
    ada.move("attempt", action="destroy")
    ada.move("get_out")
    game.raid(game.dot, at="Fort")
    game.dot.move("use_effect", effect="spy", facility=game.facility("Tower"))
    game.dot.do("run.read_card", intel=Intel.objects.get(seat=game.dot.seat), card=0)
    game.raid(game.fay, at="HQ")
    game.control.move("modify", reason="<xmp>Luck", accesses=1)
    game.fay.move("take_credits")
    game.fay.move("use_effect", effect="stock")
    certificate = game.fay.copy("Acme stock certificate")
    game.fay.do("trade.cash_certificate", certificate=certificate, dump=True)
