"""Which of several groups goes into a facility first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from runs.rules.runner import Runner

REASONS = (
    "has fewer runners",
    "has more runners from the most notorious gang",
    "has more Brawn",
    "has more Hack",
    "has the leader with more Brawn",
    "has the leader with more Hack",
    "won the d8 roll",
)


@dataclass(frozen=True)
class Group:
    leader: Runner
    runners: Sequence[Runner]
    # The leader's d8, then further ones to break a tie.
    d8s: Sequence[int]


def order(groups: Sequence[Group], notoriety: Mapping[str, int]) -> list[tuple[Group, str]]:
    """The groups from first to last, each with why the one before it is ahead."""

    def priority(group: Group) -> tuple[object, ...]:
        # Only groups of one size ever get as far as comparing gangs.
        rivals = (each for each in groups if len(each.runners) == len(group.runners))
        gangs = {runner.gang for rival in rivals for runner in rival.runners if runner.gang}
        top = max((notoriety[gang] for gang in gangs), default=None)
        return (
            -len(group.runners),
            sum(notoriety[runner.gang] == top for runner in group.runners if runner.gang),
            sum(runner.brawn for runner in group.runners),
            sum(runner.hack for runner in group.runners),
            group.leader.brawn,
            group.leader.hack,
            list(group.d8s),
        )

    def why(ahead: Group, behind: Group) -> str:
        steps = zip(REASONS, priority(ahead), priority(behind), strict=True)
        return next((reason for reason, a, b in steps if a != b), REASONS[-1])

    ranked = sorted(groups, key=priority, reverse=True)
    return [(group, why(ranked[i - 1], group) if i else "") for i, group in enumerate(ranked)]
