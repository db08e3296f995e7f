"""Hands mail to the operator's server on a few threads, which keep their connections while busy."""

import asyncio
import contextlib
import smtplib
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from reminders.destinations.contract import SendError

# Providers allow an account only a handful of connections.
CONNECTIONS = 4
IDLE_SECONDS = 2


class Outbox:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(CONNECTIONS, "mail")
        self._lock = threading.Lock()
        self._idle: list[EmailBackend] = []
        self._closing: asyncio.TimerHandle | None = None

    async def send(self, write: Callable[[], EmailMessage]) -> None:
        """The mail is written on a thread too, out of other transports' way."""
        loop = asyncio.get_running_loop()
        try:
            await loop.run_in_executor(self._threads, lambda: self._hand_over(write()))
        except OSError as error:
            raise _explained(error) from None
        finally:
            if self._closing:
                self._closing.cancel()
            self._closing = loop.call_later(IDLE_SECONDS, self._threads.submit, self._hang_up)

    def _hand_over(self, mail: EmailMessage) -> None:
        if kept := self._take_idle():
            try:
                return self._send_on(kept, mail)
            except OSError as error:
                if not _was_hung_up_on(error):
                    raise
        return self._send_on(EmailBackend(), mail)

    def _send_on(self, connection: EmailBackend, mail: EmailMessage) -> None:
        try:
            connection.open()
            connection.send_messages([mail])
        except OSError:
            _close(connection)
            raise
        with self._lock:
            self._idle.append(connection)

    def _take_idle(self) -> EmailBackend | None:
        with self._lock:
            return self._idle.pop() if self._idle else None

    def _hang_up(self) -> None:
        while connection := self._take_idle():
            _close(connection)


def _close(connection: EmailBackend) -> None:
    with contextlib.suppress(OSError):
        connection.close()


def _was_hung_up_on(error: OSError) -> bool:
    """Servers end a connection that has idled, or has carried many messages."""
    return (
        isinstance(error, smtplib.SMTPServerDisconnected) or getattr(error, "smtp_code", 0) == 421
    )


def _explained(error: OSError) -> SendError:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, words)] = error.recipients.values()
        reason = format_lazy(_("The mail server refused the address: {} {}"), code, _line(words))
        # Other 550s, such as "relaying denied", are about the operator's set-up.
        return SendError(reason, gone=words.startswith(b"5.1.1 "))
    if isinstance(error, smtplib.SMTPDataError):
        refused = _("The mail server refused the message: {} {}")
        return SendError(format_lazy(refused, error.smtp_code, _line(error.smtp_error)))
    # What it says of signing in or of the sender is the operator's business.
    cause = getattr(error, "smtp_code", None) or error.strerror or type(error).__name__
    reason = format_lazy(
        _("The mail server failed ({}). An admin can check {}"), cause, "TODO_AI_EMAIL_URL"
    )
    return SendError(reason, on_our_side=True)


def _line(words: bytes | str) -> str:
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return "".join(each if each.isprintable() else " " for each in text[:200])
