"""`megagame`, in conditions that a test can't otherwise bring about: `rigged.py HOW ARGS…`."""

import asyncio
import errno
import os
import sys
from asyncio.proactor_events import BaseProactorEventLoop

import django


class WindowsLoop(asyncio.SelectorEventLoop):
    """The Proactor loop's own code for accepting, over a system that fails every other accept."""

    _start_serving = BaseProactorEventLoop._start_serving
    sock_accept = BaseProactorEventLoop.sock_accept

    def __init__(self):
        super().__init__()
        self._proactor, self._accept_futures, self.accepted = self, {}, 0

    def accept(self, listener):
        return self.create_task(self.finish_accept(listener))

    async def finish_accept(self, listener):
        visitor, address = await super().sock_accept(listener)
        self.accepted += 1
        if self.accepted % 2:
            return visitor, address
        visitor.close()
        error = OSError(errno.EINVAL, "The specified network name is no longer available")
        error.winerror = 64
        raise error


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "megagame.settings"
    django.setup()
    from megagame import cli
    from megagame.core.server import connections, running

    match sys.argv.pop(1):
        case "windows":
            running.UVICORN["loop"] = "__main__:WindowsLoop"
        case "impatient":
            connections.PATIENCE, connections.LONGEST_STALL = 1.5, 3
    cli.main()
