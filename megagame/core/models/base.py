"""A game, and the base of every table whose rows are journalled."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self, TypeVar

from django.conf import settings
from django.db import models
from django.utils import timezone

from megagame.core.ids import new_id, new_token
from megagame.core.models import kept_sql, recording


class KeepsSql(models.Model):
    objects: ClassVar[models.Manager[Self]] = kept_sql.Manager()

    class Meta:
        abstract = True


class Opaque(KeepsSql):
    id = models.CharField(primary_key=True, max_length=14, default=new_id, editable=False)

    class Meta:
        abstract = True


class Game(Opaque):
    """What no undo may touch. Locking this row is what makes commands take turns."""

    name = models.CharField(max_length=80)
    system = models.CharField(max_length=40)
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    created = models.DateTimeField(default=timezone.now)
    archived = models.BooleanField(default=False)
    seed = models.TextField(default=new_token)
    entries = models.PositiveIntegerField(default=0)
    # Game time is a stopwatch. It runs backwards only in a rewind.
    elapsed = models.BigIntegerField(default=0)
    running_since = models.BigIntegerField(null=True)
    speed = models.PositiveIntegerField(default=1)
    # The real time of the next deadline, so that the ticker needs one query for all games.
    wake_at = models.BigIntegerField(null=True, db_index=True)
    # When a web process last saw the clock running. None while no server watches it.
    heartbeat = models.BigIntegerField(null=True)
    backup_due = models.BooleanField(default=False)
    # How many times Control has ordered each roll to be made afresh.
    rerolls = models.JSONField(default=dict)
    # The fingerprint of the rows that its rules are built from, if any are.
    shape = models.CharField(max_length=16, blank=True, default="")

    class Meta:
        ordering = ["-created"]

    @property
    def last_seen(self) -> int:
        """The latest real time at which its clock is known to have been running."""
        return max(self.heartbeat or 0, self.running_since or 0)

    def time_at(self, real: int) -> int:
        running = 0 if self.running_since is None else max(0, real - self.running_since)
        return self.elapsed + running * self.speed

    def real_time_of(self, time: int) -> int | None:
        """When game time will reach `time`, or None while it stands still."""
        if self.running_since is None:
            return None
        return self.running_since - (self.elapsed - time) // self.speed


R = TypeVar("R", bound="GameRow")


class RecordedQuerySet(models.QuerySet[R]):
    def update(self, **fields: Any) -> int:
        self._record()
        return super().update(**fields)

    def delete(self) -> tuple[int, dict[str, int]]:
        self._record()
        return super().delete()

    def _record(self) -> None:
        # In no order: sorting by a link would drop each row whose link an undo has just deleted.
        recording.current().changing(self.model, self.order_by().values())

    def bulk_create(self, objs: Iterable[R], batch_size: int | None = None) -> list[R]:  # type: ignore[override]
        """With no options for conflicts: a row that was already there would pass for a new one."""
        rows = list(objs)
        recording.current().adding(self.model, [row.pk for row in rows])
        return super().bulk_create(rows, batch_size)


class RecordedManager(kept_sql.Manager[R]):
    def get_queryset(self) -> RecordedQuerySet[R]:
        return RecordedQuerySet(self.model)


class Recorded(Opaque):
    objects: ClassVar[models.Manager[Self]] = RecordedManager()

    class Meta:
        abstract = True
        # Django's own writes, such as a related manager's add(), go through the base manager.
        base_manager_name = "objects"


class GameRow(Recorded):
    """Game state: it changes only inside a command, and every change can be undone.

    Fields hold only what JSON holds. Links between rows are DO_NOTHING, since a cascade would
    delete rows behind the journal's back; the database still refuses a dangling one.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")

    # Fields that an undo may itself adjust, and which therefore never block a further one.
    rearmed: ClassVar[frozenset[str]] = frozenset()
    # Fields that the ledger keeps. They reverse by its lines, and never by the journal.
    ledgered: ClassVar[frozenset[str]] = frozenset()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        self._record()
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        self._record()
        return super().delete(*args, **kwargs)

    def change(self, **fields: Any) -> None:
        """Write just these fields, so that a stale copy of the row overwrites nothing else."""
        for name, value in fields.items():
            setattr(self, name, value)
        if fields:
            self._record()
            kept_sql.update(self, *fields)

    @classmethod
    def loose(cls) -> frozenset[str]:
        """Fields whose having changed since stands in no undo's way."""
        return cls.rearmed | cls.ledgered

    @classmethod
    def about(cls, rows: list[recording.Stored]) -> set[str]:
        """What a panel may follow these rows by: their ids, and those that they link to."""
        links = [f.attname for f in cls._meta.fields if f.is_relation and f.name != "game"]
        return {row[name] for row in rows for name in ("id", *links)}

    def correct(self, **fields: Any) -> None:
        """Write whichever of these differ."""
        if differing := {
            name: value for name, value in fields.items() if getattr(self, name) != value
        }:
            self.change(**differing)

    def is_mentioned(self, but_by: type[models.Model] | None = None) -> bool:
        links = (
            f
            for f in self._meta.get_fields(include_hidden=True)
            if isinstance(f, models.ManyToOneRel) and f.related_model is not but_by
        )
        return any(
            f.field.model._base_manager.filter(**{f.field.name: self}).exists() for f in links
        )

    def _record(self) -> None:
        model: type[GameRow] = type(self)
        journal = recording.current()
        if self._state.adding:
            journal.adding(model, [self.pk])
        elif not journal.knows(model, self.pk):
            journal.changing(model, recording.stored(model, [self.pk]))
