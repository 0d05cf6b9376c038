import pytest

from facilities.models import FacilityType
from megagame.core.kit.errors import Refused
from megagame.systems.running_hot.editions import LATER_RULES
from runs import rules
from tests.cards.table import harm, strength, take
from tests.cast import refused


@pytest.fixture
def later(game):
    game.set("later_edition", 1)
    return game


def alerts(game, number):
    game.control.move("modify", reason="Noise", alerts=number)


def test_one_switch_turns_them_all_on_and_off_and_a_pack_may_except_one(game):
    def on():
        return {rule.name for rule in LATER_RULES if game.scene.setting(rule)}

    assert on() == set()
    game.imports(settings="setting,value\nown_access,no\nlater_edition,yes")
    assert on() == {rule.name for rule in LATER_RULES} - {"own_access"}
    game.set("later_edition", 0)
    assert on() == set()


def test_security_decides_everywhere_and_spends_alerts_on_effects(later):
    later.defend("Camera", "Guard")
    with refused("directs at none"):
        later.security.do("facility.direct", facility=later.facility("Lab"))
    later.raid(later.ada)
    alerts(later, 8)
    later.security.move("activate")
    later.lose()
    assert [(it["label"], it["cost"]) for it in later.security.sees["additions"]] == [
        ("1 Tag", 2),
        ("1 Wound", 5),
    ]
    for addition in ("alerts/5", "alerts/2"):
        later.security.move("add", addition=addition)
    later.security.move("no_charge")
    take(later)
    later.ada.move("press_on")
    later.security.move("activate")
    assert (harm(later.ada), later.run.alerts, strength(later.ada)) == ((1, 1), 3, 2 + 2)


def test_what_was_added_is_refunded_if_the_roll_is_rescued(later):
    later.ada.gets("Exploit")
    later.defend("Camera")
    later.raid(later.ada)
    alerts(later, 2)
    later.security.move("activate")
    later.lose()
    later.security.move("add", addition="alerts/2")
    later.ada.move("play", card=later.ada.copy("Exploit"))
    assert (later.run.alerts, later.run.step, harm(later.ada)) == (2, "breather", (0, 0))


def test_security_chooses_what_pays_and_tops_up_during_a_run(later):
    later.defend("Guard", budget=1)
    later.raid(later.ada)
    alerts(later, 3)
    lab = later.facility("Lab")
    with refused("only be topped up"):
        later.security.do("facility.budget", facility=lab, amount=0)
    later.security.do("facility.budget", facility=lab, amount=2)
    later.security.move("pay_from", budget=True)
    later.security.move("boost", times=2)
    assert (later.number("Lab", "credits"), later.run.alerts) == (0, 2)


def test_big_groups_start_with_fewer_alerts():
    assert [rules.starting_alerts(n, 0, widening=True) for n in (6, 7, 8, 9)] == [11, 16, 22, 29]


def test_each_runner_spends_their_own_access_and_keeps_what_it_brings(later):
    later.raid(later.ada, later.ben)
    with refused("up to Ada"):
        later.ben.move("take_credits")
    later.ada.move("take_credits")
    later.ben.move("access", face_down=0)
    assert later.ben.sees["attempts"][0]["pool"]["parts"][0]["label"].startswith("Ben")
    later.attempt("copy", 1)
    assert (later.ada["credits"], len(later.ben.cards), later.ada.cards) == (8, 1, [])


@pytest.mark.parametrize(("successes", "left"), [(11, 2), (12, 1)])
def test_only_twelve_successes_destroy(later, successes, left):
    later.raid(later.ada)
    later.ada.move("access", face_down=0)
    later.attempt("destroy", successes)
    assert sum(len(each["technologies"]) for each in later.ceo.panel("vault")["places"]) == left


def test_a_runners_notoriety_adds_to_their_gangs_even_for_a_late_player(later):
    later.control.do("seat.add", name="Zed", role="runner", team=later.ada.seat.team)
    later.adjust(later.ada, "notoriety", 2)
    entry = later.adjust("Zed", "notoriety", 1)
    assert (later.ada["notoriety"], later.number("Cats", "notoriety")) == (2, 3 + 3)
    later.undo(entry)
    assert later.number("Cats", "notoriety") == 3 + 2


def test_only_members_draft(later):
    later.until("setup")
    with pytest.raises(Refused, match="only Council members"):
        later.ada.do("council.draft", title="Jam", resolutions=["Yes", "No"])
    later.ceo.do("council.draft", title="Jam", resolutions=["Yes", "No"])


def test_a_plot_facility_has_no_limit(later):
    later.control.do("facility.found", type=FacilityType.objects.get(name="Zoo"), name="Vault")
    later.defend(*(f"P{n}" for n in range(1, 9)), "P10", "P11", "P12", "IP01", "IP03", at="Vault")
    assert later.facility("Vault").installations.count() == 13
