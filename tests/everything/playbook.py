"""All that these tests know of a rule system."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from megagame.core.kit.registry import system_named


@dataclass
class Story:
    play: Callable
    # By command, the roles that may ever give it. With none, a deadline gives it.
    roles: dict[str, set[str]]
    # Those of its commands that this system gives nothing to act on, so that all it gets is no.
    refused: set[str]
    # Kinds of wait that it must come to.
    waits: set[str]


@dataclass
class Secret:
    scene: Callable
    insiders: Collection[str]
    control_is_shown: bool


@dataclass(kw_only=True, eq=False)
class Playbook:
    # Its key in RULE_SYSTEMS.
    name: str
    # A small pack, with a seat for every role, and the AnyPlay that plays it. That has a `control`.
    sheets: Mapping[str, str]
    cast: type
    # Each is given the game: to start play, and to end a phase or a turn.
    begin: Callable
    move_on: Callable
    # Before play begins, gives random taps and bots plenty to do.
    furnish: Callable
    # Once it has begun, makes any opening moves and returns the players most worth tapping for.
    stir: Callable = lambda game: [each for each in game.players if not each.seat.is_control]
    # Yields each wait as its kind, the seats that may answer, and something that their banner
    # holds. It reads the rows, and not the rules' own list.
    waited_on: Callable
    # The kinds that two turns of its bots come to, if it has bots.
    bots_wait_for: Collection[str] = ()
    # What else an organiser does to a game in play, with how often. Each is given a `Day`.
    upsets: Mapping[Callable, float]
    # Seats so like another that their pages needn't be watched too.
    lookalikes: Collection[str] = ()
    # Private text in the pack, with the players who may read it.
    briefings: Mapping[str, set[str]] = field(default_factory=dict)
    stories: list[Story] = field(default_factory=list)
    secrets: list[Secret] = field(default_factory=list)

    @property
    def system(self):
        return system_named(self.name)

    @property
    def roles(self):
        """By command, the roles that may ever give it."""
        return {name: roles for story in self.stories for name, roles in story.roles.items()}

    def watched(self, game):
        return [each for each in game.players if each.name not in self.lookalikes]

    def story(self, may_give, refused="", waits=""):
        """A short stretch of play. Between them, a system's stories give every command.

        Each names the commands that it is there for, under the roles that may ever give them.
        Text that a person would type starts with <xmp>, to show up a page that takes it for markup.
        """
        roles = {name: {*who.split()} for who, names in may_give.items() for name in names.split()}

        def add(play):
            self.stories.append(Story(play, roles, {*refused.split()}, {*waits.split()}))
            return play

        return add

    def secret(self, *insiders, control_is_shown=True):
        """Sets the scene, once play has begun, and returns a way to play on in one of two ways."""

        def add(scene):
            self.secrets.append(Secret(scene, insiders, control_is_shown))
            return scene

        return add
