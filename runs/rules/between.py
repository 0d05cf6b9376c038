"""Work and recovery."""

from collections.abc import Sequence

NHS_SIDES = 6


def mercenary_rate(civil_unrest: int, base: int = 1, step: int = 3) -> int:
    return base + civil_unrest // step


def equal_share(credits: int, runners: int) -> int:
    """Rounded up."""
    return -(-credits // runners)


def nhs_most_dice(wounds: int) -> int:
    """One for each Wound but the first. Seven dice would each need a 7."""
    return max(0, min(wounds - 1, NHS_SIDES))


def nhs_healed(faces: Sequence[int]) -> int:
    return 1 + sum(face >= len(faces) for face in faces)


def nhs_chance(dice: int) -> float:
    """For each die."""
    return (NHS_SIDES + 1 - max(dice, 1)) / NHS_SIDES
