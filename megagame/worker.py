"""The part of a Celery worker that reads from Redis. Only a worker imports this."""

from contextlib import suppress
from typing import Any

from celery.worker import consumer
from kombu.exceptions import OperationalError


class Consumer(consumer.Consumer):
    """Reconnects however Redis goes away. Celery's own stops the worker in two cases."""

    connection_errors: tuple[type[Exception], ...]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # What kombu raises if Redis goes while the worker is greeting the others.
        self.connection_errors += (OperationalError,)

    def on_connection_error_after_connected(self, exc: Exception) -> None:
        # Celery takes the connection apart, and then has it hand back the tasks not yet begun.
        # Losing those does no harm: each is asked for again within seconds.
        with suppress(AttributeError):
            super().on_connection_error_after_connected(exc)
