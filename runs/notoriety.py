"""What gangs did on runs, for Control to weigh at Team Time."""

from collections.abc import Iterator
from itertools import groupby

from megagame.core.kit.panel import Look
from megagame.core.kit.words import listed
from runs.models import Member, Run, Status


def prompts(look: Look, turn: int) -> Iterator[tuple[str | None, str]]:
    """Each is a gang's id and a sentence."""
    look.follow(Run, Status.OVER)
    members = (
        Member.objects.filter(game=look.game, run__turn=turn, run__status=Status.OVER)
        .exclude(run__key="")
        .select_related("seat", "run__facility", "run__leader")
        .order_by("run__key", "seat__team__order", "seat__order")
    )
    for (run, gang), together in groupby(members, lambda each: (each.run, each.seat.team_id)):
        crew = list(together)
        if stayed := [each.seat for each in crew if not each.deserted]:
            yield gang, f"{listed(stayed)} {'got into' if run.won else 'failed at'} {run.facility}."
        for each in crew:
            if each.deserted:
                yield gang, f"{each.seat} left the others at {run.facility}."
