"""Calls to Discord through hikari, which keeps to its rate limits, from code that isn't async."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

import aiohttp
import hikari
from django.conf import settings

from megagame.core import realtime

T = TypeVar("T")
P = ParamSpec("P")

TIMEOUT = 10.0
# Seconds. A longer wait for a rate limit is spent on other things.
PATIENCE = 2.0
# Discord bans an address that is refused too often, so what it has refused isn't asked again soon.
REFUSED_FOR_MS = 60_000
# Until Control asks again.
NEVER = 10**13
UNREACHABLE = "Discord isn’t answering. Play goes on, and the server will catch up."


class Halt(Exception):
    """Nothing more can be asked for now.

    With a reason it is trouble, to be tried again less and less often, or when Control asks.
    With none it is only a wait, which holds whatever Control asks.
    """

    def __init__(self, why: str = "", wait_ms: int = 0) -> None:
        super().__init__(why)
        self.wait_ms = wait_ms


class Later(Exception):
    """This call must wait for a rate limit. Others needn't."""


class Refusal(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code


class Client:
    """Keep one for as long as its token, and to one thread: it remembers the limits."""

    def __init__(self, token: str) -> None:
        self.token, self._runner = token, asyncio.Runner()
        self._app = hikari.RESTApp(
            url=settings.DISCORD_API,
            http_settings=hikari.impl.HTTPSettings(
                timeouts=hikari.impl.HTTPTimeoutSettings(total=TIMEOUT), max_redirects=None
            ),
            max_rate_limit=PATIENCE,
            # What got no answer may have been done all the same, so look before asking again.
            max_retries=0,
        )
        self._runner.run(self._app.start())
        self.rest = self._runner.run(self._start())
        self.deadline = float("inf")
        # Called at least once a second while Discord is waited for.
        self.meanwhile: Callable[[], None] = lambda: None
        self._limited: dict[str, int] = {}
        self._refused: dict[str, tuple[int, Refusal]] = {}

    async def _start(self) -> hikari.impl.RESTClientImpl:
        rest = self._app.acquire(self.token, hikari.TokenType.BOT)
        rest.start()
        return rest

    def close(self) -> None:
        self._runner.run(self.rest.close())
        self._runner.run(self._app.close())
        self._runner.close()

    def forget_refusals(self) -> None:
        self._refused.clear()

    def _wait_for(self, call: Coroutine[Any, Any, T]) -> T:
        # hikari would go on for ever with a server that always says to wait a little.
        task = self._runner.get_loop().create_task(asyncio.wait_for(call, 2 * TIMEOUT))
        try:
            while not task.done():
                self.meanwhile()
                self._runner.run(asyncio.wait([task], timeout=1))
            return task.result()
        finally:
            task.cancel()

    def __call__(
        self, method: Callable[P, Coroutine[Any, Any, T]], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`method` is one of `rest`'s."""
        now, route = realtime.now(), f"{method.__name__} {args[:1]}"
        call = f"{method.__name__} {args} {kwargs.get('name')}"
        if time.monotonic() > self.deadline:
            raise Halt
        if self._limited.get(route, 0) > now:
            raise Later
        if call in self._refused and self._refused[call][0] > now:
            raise self._refused[call][1].with_traceback(None)
        try:
            return self._wait_for(method(*args, **kwargs))
        except hikari.RateLimitTooLongError as limit:
            if limit.is_global:
                raise Halt(wait_ms=round(limit.retry_after * 1000)) from None
            self._limited[route] = realtime.now() + round(limit.retry_after * 1000)
            raise Later from None
        except hikari.UnauthorizedError:
            why = (
                "Discord doesn’t accept the token. Reset it on the Bot page, and give the new one."
            )
            raise Halt(why, wait_ms=NEVER) from None
        except hikari.ClientHTTPResponseError as error:
            if not error.code:
                # Not Discord's own answer: Cloudflare's, or that of a filter on the network.
                raise Halt(UNREACHABLE) from None
            refusal = Refusal(error.status, error.code, error.message)
            if error.status != 404:
                self._refused[call] = now + REFUSED_FOR_MS, refusal
            raise refusal from None
        except (hikari.HTTPError, aiohttp.ClientError, TimeoutError):
            raise Halt(UNREACHABLE) from None


@contextmanager
def if_it_is_there() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.status != 404:
            raise
