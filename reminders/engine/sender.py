"""Sends deliveries from one long-lived event loop, so that no task waits on the network."""

import asyncio
import contextlib
import resource
import threading
import time
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import structlog
from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from reminders.destinations import TRANSPORTS, smtp
from reminders.destinations.contract import SendError
from reminders.destinations.http import GuardedClient
from reminders.destinations.vendors import base as vendors
from reminders.engine import leases
from reminders.engine.messages import compose
from reminders.engine.parcels import Parcel, Result
from reminders.engine.results import record
from reminders.models import Lane
from reminders.sealing import unseal

POLL_SECONDS = 0.25
BUSY_POLL_SECONDS = 0.02
RENEW_SECONDS = 1.5
STALE_SECONDS = 1
# Only young requests take up room, so receivers that hang hold up nobody else.
YOUNG_SECONDS = 0.25
MOST_YOUNG = 500
MOST_OPEN = 10_000
LEASED_AT_ONCE = 250
# These wait for threads. Little more is taken than they can start, so that none goes stale.
MOST_IN_LANE = {Lane.MAIL: 16 * smtp.CONNECTIONS, Lane.APPRISE: vendors.THREADS}
# Each connection has its next mail ready. The rest wait here, where they can still be called off.
MAILS_UNDER_WAY = 2 * smtp.CONNECTIONS
NAME_LOOKUP_THREADS = 64
# As long as a request may take.
FINISH_SECONDS = 20

log = structlog.get_logger()


class Sender:
    """With a `patience`, it takes only what other senders have left waiting for that long."""

    def __init__(self, patience: timedelta = timedelta()) -> None:
        self._patience = patience
        self._loop = asyncio.new_event_loop()
        self._woken = asyncio.Event()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="sender", daemon=True)
        self._database = ThreadPoolExecutor(1, "sender-database")
        self._most_open = min(MOST_OPEN, _raise_file_limit() // 2)
        self._open: dict[asyncio.Task[None], tuple[Parcel, float]] = {}
        self._results: list[Result] = []
        self._renewed = 0.0
        self._mail_turns = asyncio.Semaphore(MAILS_UNDER_WAY)

    def start(self) -> None:
        _running.append(self)
        self._thread.start()

    def wake(self) -> None:
        self._loop.call_soon_threadsafe(self._woken.set)

    def stop(self) -> None:
        """Finishes deliveries in hand. One that is cut off is sent again when its lease ends."""
        _running.remove(self)
        self._stopping = True
        self.wake()
        self._thread.join()
        self._database.submit(lambda: connection.close())
        self._database.shutdown()
        self._loop.close()

    def _run(self) -> None:
        self._loop.set_default_executor(ThreadPoolExecutor(NAME_LOOKUP_THREADS, "sender-lookup"))
        self._loop.run_until_complete(self._send_until_stopped())

    async def _send_until_stopped(self) -> None:
        async with GuardedClient() as client:
            while not self._stopping:
                self._woken.clear()
                parcels = await self._exchange(self._room())
                for parcel in parcels:
                    send = self._send_in_turn if parcel.lane == Lane.MAIL else self._send
                    task = asyncio.create_task(send(parcel, client))
                    self._open[task] = (parcel, time.monotonic())
                    task.add_done_callback(self._open.pop)
                if len(parcels) < LEASED_AT_ONCE:
                    await self._rest()
            await self._finish()

    def _young(self) -> Counter[int]:
        since = time.monotonic() - YOUNG_SECONDS
        return Counter(parcel.lane for parcel, started in self._open.values() if started > since)

    def _room(self) -> dict[int, int]:
        """By lane."""
        most_young, most_open = MOST_YOUNG - self._young()[Lane.HTTP], self._most_open
        in_hand = Counter(parcel.lane for parcel, _since in self._open.values())
        room: dict[int, int] = {
            Lane.HTTP: min(LEASED_AT_ONCE, most_young, most_open - len(self._open))
        }
        return room | {lane: most - in_hand[lane] for lane, most in MOST_IN_LANE.items()}

    async def _rest(self) -> None:
        busy = self._results or self._young()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(BUSY_POLL_SECONDS if busy else POLL_SECONDS):
                await self._woken.wait()

    async def _finish(self) -> None:
        """Leases are renewed and results handed in meanwhile, in case a kill follows."""
        give_up = time.monotonic() + FINISH_SECONDS
        while self._open and time.monotonic() < give_up:
            await asyncio.wait(self._open, timeout=POLL_SECONDS)
            await self._exchange(room={})
        for task in self._open:
            task.cancel()
        await self._exchange(room={})

    async def _exchange(self, room: Mapping[int, int]) -> list[Parcel]:
        """Hands in results and takes new work. If the database is away, results are kept."""
        results, self._results = self._results, []
        held = {}
        if time.monotonic() - self._renewed > RENEW_SECONDS:
            self._renewed = time.monotonic()
            held = {parcel.id: parcel.attempt for parcel, _since in self._open.values()}
        try:
            return await self._loop.run_in_executor(
                self._database, self._visit_database, results, held, room
            )
        except Exception as error:
            log.warning("sender will try again", error=repr(error))
            self._results += results
            await asyncio.sleep(2 * POLL_SECONDS)
            return []

    def _visit_database(
        self, results: list[Result], held: Mapping[int, int], room: Mapping[int, int]
    ) -> list[Parcel]:
        try:
            if results:
                record(results, timezone.now())
                results.clear()  # Or a failure further on would have them recorded twice.
            if held:
                leases.renew(held, timezone.now())
            now = timezone.now()
            due_by = now - self._patience
            lanes = [lane for lane in leases.due_lanes(due_by) if room.get(lane, 0) > 0]
            return [each for lane in lanes for each in leases.take(room[lane], due_by, now, lane)]
        except Exception:
            connection.close()
            raise

    async def _send_in_turn(self, parcel: Parcel, client: GuardedClient) -> None:
        """Behind a slow mail server, its to-do may be done by the time that its turn comes."""
        leased = time.monotonic()
        async with self._mail_turns:
            if time.monotonic() - leased < STALE_SECONDS or await self._is_still_wanted(parcel):
                await self._send(parcel, client)

    async def _is_still_wanted(self, parcel: Parcel) -> bool:
        try:
            return await self._loop.run_in_executor(self._database, leases.is_pending, parcel.id)
        except DatabaseError:
            return True

    async def _send(self, parcel: Parcel, client: GuardedClient) -> None:
        failure = None
        try:
            message = compose(parcel, timezone.now())
            await TRANSPORTS[parcel.transport].send(message, unseal(parcel.sealed_config), client)
        except SendError as error:
            failure = error
        except Exception as error:
            log.exception("delivery raised", delivery=parcel.id)
            failure = SendError(format_lazy(_("Could not be sent ({})"), type(error).__name__))
        self._results.append(Result(parcel, failure))


_running: list[Sender] = []


def wake_senders() -> None:
    """Spares this process's senders their next poll."""
    for sender in _running:
        sender.wake()


def _raise_file_limit() -> int:
    """Each open request is a file, and the usual soft limit is only 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MOST_OPEN if hard == resource.RLIM_INFINITY else min(2 * MOST_OPEN, hard)
    if wanted > soft:
        with contextlib.suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
