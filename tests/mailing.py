"""A mail server on loopback."""

import email
import email.policy
from contextlib import contextmanager

from aiosmtpd.controller import Controller

from tests.servers import free_port


class Mailbox:
    """It has no such user as `nobody`, and hangs up on a message for `flaky`."""

    def __init__(self):
        self.port, self.received = free_port(), []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        (to,) = envelope.rcpt_tos
        if to.startswith("flaky@"):
            server.transport.close()
        else:
            message = email.message_from_bytes(envelope.content, policy=email.policy.default)
            self.received.append((to, message))
        return "250 OK"

    @property
    def addresses(self):
        return [to for to, _ in self.received]

    def words_to(self, address, kind="plain"):
        return dict(self.received)[address].get_body([kind]).get_content()


@contextmanager
def mail_server():
    mailbox = Mailbox()
    controller = Controller(mailbox, "127.0.0.1", mailbox.port, server_hostname="localhost")
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()
