from megagame.core.models import Seat
from runs.models import Intel
from tests.cast import Player
from tests.everything.systems.running_hot.secrets import ACME, secret


@secret("Ada", "Cy")
def a_group_and_its_target(game):
    return lambda other: other and game.group(game.ada, game.cy, at="HQ")


@secret("Cy")
def what_an_invited_runner_is_doing(game):
    run = game.group(game.ada)

    def play(other):
        if other:
            game.group(game.cy, at="HQ")
        game.ada.do("run.invite", run=run, runner=game.cy)

    return play


@secret("Ada")
def the_target_of_a_group_that_invites_you(game):
    def play(other):
        game.ada.do(
            "run.invite", run=game.group(game.ada, at="HQ" if other else "Lab"), runner=game.cy
        )

    return play


@secret(*ACME)
def the_cards_that_runners_have_not_reached(game):
    def play(other):
        game.defend(
            "Guard", *(["Door", "Camera", "Tracer"] if other else ["Firewall"]), budget=5 * other
        )
        game.raid(game.ada, game.ben)
        game.ada.move("roll")

    return play


@secret(*ACME)
def an_inactive_card(game):
    def play(other):
        game.defend("Guard" if other else "Firewall", directed=True)
        game.raid(game.ada)
        game.security.move("skip")

    return play


@secret(*ACME)
def whether_security_can_afford_a_charge(game):
    def play(other):
        game.defend("Guard", directed=True, budget=5 * other)
        game.raid(game.ada)
        game.security.move("activate")
        game.lose()
        game.security.move("no_charge")

    return play


@secret("Cy", *ACME)
def active_cards_further_in(game):
    def play(other):
        game.defend("Virus", *(["Firewall"] if other else []), budget=1)
        game.raid(game.cy)
        game.break_in()
        game.cy.move("get_out")
        game.raid(game.ada)

    return play


@secret(*ACME)
def which_technologies_lie_face_down(game):
    def play(other):
        game.control.do(
            "facility.store",
            technology=game.card("Kite" if other else "Teapot"),
            facility=game.facility("HQ"),
        )
        game.raid(game.ada, at="HQ")

    return play


@secret("Ada", "Cy")
def accesses_where_security_is_not_directing(game):
    game.raid(game.ada, game.cy)

    def play(other):
        if other:
            game.ada.move("take_credits")
        else:
            game.ada.move("access", face_down=0)
            game.ada.move("attempt", action="copy")
        game.ada.move("get_out")

    return play


@secret("Ada")
def what_a_spy_read(game):
    game.raid(game.ada, at="Fort")
    game.ada.move("use_effect", effect="spy", facility=game.facility("Tower"))
    intel = Intel.objects.get(game=game.id)
    return lambda other: other and game.ada.do("run.read_card", intel=intel, card=0)


@secret("Ada", "Security")
def how_a_run_went_after_you_left(game):
    game.defend("Guard")
    game.raid(game.ada, game.cy)
    game.win()
    game.cy.move("leave")
    return lambda other: (
        (game.ada.move("press_on"), game.ada.move("get_out")) if other else game.ada.move("leave")
    )


def second_security(game):
    game.control.do("seat.add", name="Night Watch", role="security", team=game.ceo.seat.team)
    game.players.append(Player(game, Seat.objects.get(game=game.id, name="Night Watch")))


@secret("Ada", "Cy", "Security")
def accesses_where_only_a_colleague_is_directing(game):
    second_security(game)
    game.defend(directed=True)
    game.ada.gets("Patch")
    game.raid(game.ada, game.cy)

    def play(other):
        if other:
            game.ada.move("take_credits")
            game.ada.move("play", card=game.ada.copy("Patch"))
        else:
            game.ada.move("access", face_down=0)
            game.ada.move("attempt", action="copy")
        game.ada.move("get_out")
        game.until("team_time")

    return play


def raid_on_a_technology(game, action):
    """Menagerie lets Acme build zoos, so its loss would show on the CEO's page too."""
    game.control.do(
        "facility.store", technology=game.card("Menagerie"), facility=game.facility("HQ")
    )
    game.ada.gets("Rig", equip=True)
    game.raid(game.ada, game.cy, at="HQ")
    game.ada.move("access", face_down=0)
    return lambda other: game.attempt(action, 8 if other else 0)


@secret("Ada", "Cy")
def a_technology_destroyed_while_the_runners_are_inside(game):
    return raid_on_a_technology(game, "destroy")


@secret("Ada", "Cy")
def a_technology_stolen_while_the_runners_are_inside(game):
    return raid_on_a_technology(game, "steal")


@secret("Ada", "Cy")
def a_theft_that_control_undoes_while_the_runners_are_inside(game):
    roll = raid_on_a_technology(game, "steal")
    return lambda other: game.undo(roll(other))


@secret("Ada", "Cy")
def a_runs_channel_even_from_one_who_was_dropped_and_in_the_debrief(game):
    game.set("messages", 1)
    run = game.group(game.ada, game.cy, game.dot)
    game.ada.do("run.withdraw", run=run, runner=game.dot)

    def play(other):
        if other:
            game.ada.do("message.post", channel=f"run:{run.pk}", text="Dot talks")
        game.control.do("clock.finish")
        game.control.do("game.open_books")

    return play


@secret(*ACME, "Ada")
def a_teams_channel_and_a_private_thread(game):
    game.set("messages", 1)

    def play(other):
        if other:
            game.ceo.do("message.post", channel=f"team:{game.ceo.seat.team_id}", text="Hire her")
            game.ceo.do("message.start", title="Work", text="Tower", to=[f"seat:{game.ada.pk}"])

    return play
