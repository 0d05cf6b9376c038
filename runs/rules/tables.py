from collections.abc import Iterable, Sequence
from math import isqrt

SUCCESS = 5
SECURITY_SIDES = 8
GOOD_COPY = 4
DESTROY_BANDS = (2, 4, 8, 12)

_GROUP_ALERTS = (0, 0, 1, 2, 4, 7, 11)
_CARDS_HAUL = (0, 1, 2, 3, 4, 5, 7, 8, 10, 12, 15)


def triangle(n: int) -> int:
    return n * (n + 1) // 2


def starting_alerts(
    runners: int, tags: int, big_group_relief: int = 10, widening: bool = False
) -> int:
    if runners < len(_GROUP_ALERTS):
        return tags + _GROUP_ALERTS[runners]
    return tags + (triangle(runners - 2) + 1 if widening else triangle(runners) - big_group_relief)


def alert_strength(alerts: int) -> int:
    """+1 at one Alert, +2 at three, +3 at six, and so on."""
    return (isqrt(8 * alerts + 1) - 1) // 2


def depth_strength(passed: int) -> int:
    return passed // 2


def challenge_strength(printed: int, passed: int, alerts: int, boosts: int) -> int:
    return printed + depth_strength(passed) + alert_strength(alerts) + boosts


def helper_dice(skill: int, wounded: bool) -> int:
    return -(-skill // 4) if wounded else skill // 2


def sides(leader_wounds: int) -> int:
    return 6 if leader_wounds else 8


def successes(faces: Iterable[int], needs: int = SUCCESS) -> int:
    return sum(face >= needs for face in faces)


def nudged(faces: Sequence[int], nudges: Iterable[int], needs: int = SUCCESS) -> list[int]:
    """Each nudge adds to one failed die. The best die takes the least that makes it succeed."""
    result, left = list(faces), sorted(nudges)
    for place in sorted(range(len(faces)), key=lambda each: -faces[each]):
        enough = [each for each in left if faces[place] < needs <= faces[place] + each]
        if enough:
            left.remove(enough[0])
            result[place] += enough[0]
    return result


def credits_haul(installed: int, technologies: int) -> int:
    """`technologies` leaves out the Credits card itself."""
    for_cards = _CARDS_HAUL[min(installed, 10)] + 3 * max(0, installed - 10)
    return for_cards + triangle(technologies)


def copy_made(successes: int) -> str | None:
    if successes >= GOOD_COPY:
        return "good"
    return "weak" if successes else None


def destroy_band(successes: int, equipped: bool) -> int | None:
    """The highest band reached. Without destroy gear the result stops at the second."""
    bands = DESTROY_BANDS if equipped else DESTROY_BANDS[:2]
    return max((band for band in bands if successes >= band), default=None)


def certificate_value(income: int, dump: bool) -> int:
    """Dumping pays half of Income, rounded down; otherwise a quarter, rounded up."""
    return income // 2 if dump else -(-income // 4)
