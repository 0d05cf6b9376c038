"""Lists that grow all day. A pushed panel has the first page, and a lookup has the rest."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from django.core.paginator import Paginator
from django.db.models import QuerySet

from megagame.core.kit.fields import Pick
from megagame.core.kit.panel import Data, Look
from megagame.core.kit.scene import Act

T = TypeVar("T")

PAGE = 10


def paged(
    look: Look, rows: "Sequence[T] | QuerySet[Any, T]", size: int = PAGE
) -> tuple[list[T], Data]:
    """The query's `page` of these rows, which come newest first, and what `<c-pager>` needs."""
    page = Paginator(rows, size).get_page(look.query.get("page"))
    return list(page), {
        "number": page.number,
        "of": page.paginator.num_pages,
        "newer": page.previous_page_number() if page.has_previous() else None,
        "older": page.next_page_number() if page.has_next() else None,
    }


class Current(Pick):
    """Lists only the rows that match. It still takes the others, so a late tap is told why not."""

    def __init__(self, offer: Callable[[Act], Any], **matching: object) -> None:
        super().__init__(offer)
        self.matching = matching

    def options(self, act: Act) -> Iterable[tuple[str, str]]:
        return [(row.pk, str(row)) for row in self._rows(act).filter(**self.matching)]
