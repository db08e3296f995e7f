"""The ways to reach a person. A new one is a file with a `Transport`, named in `TRANSPORTS`."""

from reminders.destinations.contract import Transport
from reminders.destinations.webhook import Webhook

TRANSPORTS: dict[str, Transport] = {"webhook": Webhook()}
