"""The timetable."""

from collections import Counter
from dataclasses import dataclass, field

from megagame.core.kit.sheets import fold
from megagame.core.kit.system import Phase, Setting
from megagame.systems.custom import sheets
from megagame.systems.custom.design import ranges
from megagame.systems.custom.design.rows import Line, Workbook
from megagame.systems.custom.formulas.lexicon import unknown

MOST_PHASES = 100
TURN, GAME = "turn", "game"


@dataclass
class Timetable:
    phases: list[Phase] = field(default_factory=list)
    # Each by the name of its phase's setting, since two phases may share a name.
    instructions: dict[str, str] = field(default_factory=dict)
    upkeep: Phase | None = None
    last_turn: int = 0

    def named(self, typed: str) -> str:
        if (name := fold(typed)) not in {each.name for each in self.phases}:
            raise unknown("phase", typed, [each.label for each in self.phases])
        return name


def read(book: Workbook) -> Timetable:
    table, lines, seen = Timetable(), book[sheets.PHASES], Counter[str]()
    if lines[MOST_PHASES:]:
        lines[MOST_PHASES].complain("name", f"A game may have {MOST_PHASES} phases.")
    alike = Counter(fold(each["name"]) for each in lines)
    for line in lines[:MOST_PHASES]:
        seen[name := fold(line["name"])] += 1
        which = f" (turns {line['turns']})" if alike[name] > 1 else ""
        key = f"{name}_minutes" if seen[name] == 1 else f"{name}_mins_{seen[name]}"
        minutes = Setting(key, f"Minutes of {line['name']}{which}", int(line["minutes"]), 1, 1440)
        turns = ranges.turns(line["turns"])
        table.phases.append(
            Phase(name, line["name"], minutes, turns=turns, hides_time=line.is_on("hidden"))
        )
        table.instructions[key] = line["instructions"]
        if name in (TURN, GAME, "phase"):
            line.complain("name", f"Rules use “{name}” for something else. Choose another name.")
        if line["last_turn"] and table.last_turn not in (0, int(line["last_turn"])):
            line.complain("last_turn", f"An earlier row says that it is {table.last_turn}.")
        table.last_turn = int(line["last_turn"] or table.last_turn)
        if line.is_on("upkeep"):
            if table.upkeep and table.upkeep.name != name:
                line.complain("upkeep", f"{table.upkeep.label} is already the upkeep phase.")
            table.upkeep = table.upkeep or table.phases[-1]
    if lines:
        _check_each_turn(table, lines[:MOST_PHASES])
    return table


def _check_each_turn(table: Timetable, lines: list[Line]) -> None:
    spans = [ranges.turns(each["turns"]) for each in lines]
    # Two more, for the odd and the even turns after the last that is named.
    turns = range(1, (table.last_turn or max(each.highest for each in spans) + 2) + 1)
    rows = {
        turn: [it for it, own in zip(lines, spans, strict=True) if turn in own] for turn in turns
    }
    for turn, its in rows.items():
        names = [fold(each["name"]) for each in its]
        if twice := next((it for at, it in enumerate(its) if names[at] in names[:at]), None):
            return twice.complain(
                "turns",
                f"Turn {turn} has two of {twice['name']}. Rename one, or give each its own turns.",
            )
        if not its and (turn == 1 or any(rows[later] for later in turns[turn:])):
            return lines[0].complain("turns", f"Turn {turn} has no phase.")
        if its and table.upkeep and table.upkeep.name not in names:
            line = next(each for each in lines if each.is_on("upkeep"))
            return line.complain(
                "turns", f"Every turn needs the upkeep phase, and turn {turn} lacks it."
            )
    return None
