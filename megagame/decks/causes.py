"""Tells the problems that must be mended from those that merely follow from them."""

from collections.abc import Sequence

from megagame.decks.naming import keys_of, name_key
from megagame.decks.reader import rows_numbered
from megagame.decks.sheet import InRow, Problem, Sheet, Unresolved

# So many rows that lack the same name are likelier to be right than the row that has it.
MANY = 3


def sift(problems: Sequence[Problem], sheets: Sequence[Sheet], in_cells: int) -> list[Problem]:
    """The first `in_cells` were found in a row alone, and the rest between rows."""
    by_name = {sheet.name: sheet for sheet in sheets}
    in_rows = [each for each in problems if isinstance(each, InRow)]
    troubled = {(it.source.sheet, key) for it in in_rows for key in keys_of(it.source)}
    nameless = {it.source.sheet for it in in_rows if it.column in ("code", "name")}

    def may_follow(problem: Problem) -> bool:
        """Such as a facility's being full, when the row that gave it more room is broken."""
        if not isinstance(problem, InRow) or isinstance(problem, Unresolved):
            return False
        sheet = by_name[problem.source.sheet]
        return problem.column in (*sheet.refers, *sheet.opening)

    firm = [*problems[:in_cells], *(it for it in problems[in_cells:] if not may_follow(it))]
    at_fault = {each.source.sheet for each in firm if isinstance(each, InRow)}

    def follows(problem: Problem) -> bool:
        if not isinstance(problem, InRow):
            return False
        sheet = by_name[problem.source.sheet]
        if isinstance(problem, Unresolved):
            key, others = name_key(problem.name), sheet.refers.get(problem.column, by_name)
            return any(other in nameless or (other, key) in troubled for other in others)
        leant_on = _leant_on(sheet, problem.column, by_name) if may_follow(problem) else ()
        return any(name in at_fault for name in leant_on)

    between = [each for each in problems[in_cells:] if not follows(each)]
    return [*problems[:in_cells], *_gathered(between)] or list(problems)


def _leant_on(sheet: Sheet, column: str, by_name: dict[str, Sheet]) -> set[str]:
    """The start of a game leans on all that its sheet names, and on all that those do."""
    if column not in sheet.opening:
        return set(sheet.refers[column])
    found, waiting = set[str](), [sheet.name]
    while waiting:
        if (name := waiting.pop()) in by_name.keys() - found:
            found.add(name)
            waiting += [other for others in by_name[name].refers.values() for other in others]
    return found


def _gathered(problems: list[Problem]) -> list[Problem]:
    alike: dict[object, list[Problem]] = {}
    for place, each in enumerate(problems):
        alike.setdefault(name_key(each.name) if isinstance(each, Unresolved) else place, []).append(
            each
        )
    gathered = []
    for first, *rest in alike.values():
        if len(rest) + 1 < MANY:
            gathered += [first, *rest]
            continue
        rows: dict[str, list[int]] = {}
        for each in rest:
            rows.setdefault(each.file, []).append(each.row)
        places = [f"{file}, {rows_numbered(at)}" if at[0] else file for file, at in rows.items()]
        more = "; and more" if places[6:] else ""
        also = f"It is also named in {'; '.join(places[:6])}{more}."
        gathered.append(first._replace(message=f"{first.message} {also}"))
    return gathered
