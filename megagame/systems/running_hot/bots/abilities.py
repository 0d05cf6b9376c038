"""Using abilities, answering what cards ask, and rolling for the fun of it."""

from megagame.core.kit.bots import Bot, Steps, habit, tap
from megagame.running_hot_base.roles import CEO, RESEARCH, RUNNING_ROLES
from megagame.systems.running_hot.bots.raiding import answer

AIMS = {
    "facility": "facilities",
    "runner": "runners",
    "corporation": "corporations",
    "type": "types",
    "suit": "suits",
}


@habit([CEO, RESEARCH, *RUNNING_ROLES], "setup")
def use_an_ability(me: Bot) -> Steps:
    if not me.chance(0.5):
        return
    yield me.rng.uniform(10, 60)
    for ability in me.some([each for each in me.see("abilities")["usable"] if not each["why_not"]]):
        form = me.see("ability", ability=ability["id"])
        aim = {
            field: me.rng.choice(form[rows])["id"] for field, rows in AIMS.items() if form.get(rows)
        }
        name = f"{me.turn} Gift Street" if "type" in aim else ""
        yield tap("ability.use", ability=ability["id"], name=name, **aim)


@habit(RUNNING_ROLES, "team_time")
def catch_up(me: Bot) -> Steps:
    for question in me.see("questions")["questions"]:
        yield answer(me, question)
    if me.chance(0.05):
        yield tap("dice.roll", number=2, die="d6")
