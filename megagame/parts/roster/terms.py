from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django import forms

from megagame.core.kit.part import Part
from megagame.core.kit.system import Tracker
from megagame.decks.cells import Attachments, Code, Email, Handle, Markdown, Number, Words
from megagame.decks.sheet import Sheet

# Each is a class in the stylesheet, where its contrast has been checked.
COLOURS = [
    *("amber", "cyan", "lime", "violet", "orange", "pink"),
    *("teal", "red", "blue", "silver", "yellow", "sand"),
]


class PlayerRow(forms.Form):
    code = Code()
    name = Words()
    player = Words(required=False)
    email = Email()
    discord = Handle()
    briefing = Markdown()
    attachments = Attachments()


class Purse(NamedTuple):
    """The numbers that a seat has of its own. A column of a tracker's name gives its start."""

    kind: str
    trackers: Sequence[Tracker]
    # These can't start at 0.
    needs: Sequence[Tracker] = ()


@dataclass(kw_only=True, eq=False)
class Terms(Part):
    # It has `code` and `name`, and perhaps `role`, `team` and the rest of `PlayerRow`'s. With
    # none, it is a `roster` of those, and of the numbers of `role`.
    sheet: Sheet | None = None
    # For a sheet with no `role`.
    role: str = ""
    # By role. Any other seat spends from its team's.
    purses: Mapping[str, Purse] = field(default_factory=dict)
    # It has `code`, `name`, `kind`, `colour` and `briefing`, and perhaps `attachments` and `logo`.
    teams: Sheet | None = None
    # By kind of team, its trackers; and by role, the kind of team that it must be in.
    team_trackers: Mapping[str, Sequence[Tracker]] = field(default_factory=dict)
    belongs: Mapping[str, str] = field(default_factory=dict)
    # These roles may do without: each is then a team of one. It has a purse of its own, as it
    # does in a team if its row gives it numbers.
    may_be_alone: Sequence[str] = ()
    # Any role may be in any team, or change, and the rules see to all numbers themselves. With no
    # rows of teams, there is one of this kind for each name in the roster's `team` column.
    free_form: str = ""
    # The heading for those in no team.
    loners: str = "Players"
    # The code and name of Control's seat, if the pack has none.
    control: tuple[str, str] = ("control", "Control")
    most_players: int | None = None
    # With one, anyone can pay anyone.
    currency: Tracker | None = None
    # Whether Control can add and recast seats, and what a late player's own numbers start at.
    recasts: bool = True
    late_numbers: Mapping[Tracker, int] = field(default_factory=dict)
    # The roles whose pinned numbers are their first, and then those that are `aside`.
    pins_aside: Sequence[str] = ()
    # Where the statement is.
    tab: str = "deals"

    @cached_property
    def seats(self) -> Sheet:
        if self.sheet:
            return self.sheet
        own = self.purses[self.role].trackers if self.role in self.purses else ()
        form = type("PlayerRow", (PlayerRow,), {each.name: Number() for each in own})
        return Sheet(
            "roster", form, required=True, stays=True, examples={"player": "Their own name"}
        )

    @property
    def statement_link(self) -> str:
        return f"{self.tab}/panel-statement"
