"""A report is plain text, so that a GM can edit it. A line that starts with # is a heading."""

from megagame.core.kit import notices
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Act
from megagame.systems.fan_council.models import Report
from megagame.systems.fan_council.play.world import World, audience_of
from megagame.systems.fan_council.rules.numbers import plain
from megagame.systems.fan_council.terms import POOLS


def draw_up(world: World, title: str) -> None:
    """From all that each faction has been told, which is then forgotten."""
    for pk, faction in world.factions.items():
        if not (headed := world.lines.pop(pk, None)):
            continue
        # The news comes first.
        headed |= {"Income": headed.pop("Income")} if "Income" in headed else {}
        headed["Balances"] = [f"{it.label}: {plain(world.has(faction, it))}" for it in POOLS]
        text = "\n".join(
            line
            for heading, lines in headed.items()
            for line in (f"# {heading}", *(f"- {' '.join(it.split())}" for it in lines))
        )
        notes = "\n".join(world.notes.pop(pk, ()))
        report = Report(game=world.game, month=world.month, faction=faction, title=title)
        report.text, report.notes, report.order = text, notes, world.game.entries + 1
        world.reports.append(world.batch.add(report))


def sections(text: str) -> list[Data]:
    found: list[Data] = [{"heading": "", "lines": []}]
    for line in filter(None, map(str.strip, text.splitlines())):
        if line.startswith("#"):
            found.append({"heading": line.lstrip("# "), "lines": []})
        else:
            found[-1]["lines"].append(line.removeprefix("- "))
    return [each for each in found if each["lines"]]


def release(act: Act) -> list[Report]:
    unsent = Report.objects.filter(game=act.game, released=False)
    sending = list(unsent.select_related("faction").defer("text", "notes"))
    unsent.update(released=True)
    for report in sending:
        link = f"lookup/report/?report={report.pk}"
        notices.notify(
            act, audience_of(report.faction), f"Your report is ready: {report.title}.", link
        )
    return sending
