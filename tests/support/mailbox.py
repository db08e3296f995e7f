"""An SMTP server on loopback that keeps what it was sent."""

import asyncio
import email
import email.policy
import threading

from aiosmtpd.controller import Controller

from tests.support.servers import eventually, free_port


class Mailbox:
    """Refuses recipients with `refusal`, and takes no message while `flowing` is clear."""

    def __init__(self):
        self.messages, self.recipients = [], []
        self.refusal = None
        self.flowing = threading.Event()
        self.flowing.set()
        self.port = free_port()
        self.start()

    def start(self):
        self._server = Controller(self, "127.0.0.1", self.port, server_hostname="mail")
        self._server.start()

    def close(self):
        self.flowing.set()
        self._server.stop()

    def wait_for(self, count):
        eventually(lambda: len(self.messages) >= count)
        return self.messages

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        while not self.flowing.is_set():
            await asyncio.sleep(0.01)
        self.recipients += envelope.rcpt_tos
        self.messages.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        return "250 OK"
