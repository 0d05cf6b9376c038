"""Small helpers for sentences."""

from collections.abc import Iterable

from django.utils.text import get_text_list


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def signed(number: float) -> str:
    return f"{number:+}".replace("-", "−")


def listed(items: Iterable[object], last: str = "and") -> str:
    return str(get_text_list([str(item) for item in items], last))


def whose(owner: object) -> str:
    return f"{owner}’" if str(owner).endswith("s") else f"{owner}’s"
