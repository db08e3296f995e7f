"""One JSON object a line on standard error, for our own logs and libraries' alike."""

import logging
import re

import structlog
from structlog.typing import EventDict, Processor

from tools.masking import masked

# Django logs the path of a failed request, and these paths are themselves keys.
SECRET_PATH = re.compile(r"(/(?:act|address|calendar|join|set-password)/)\S+")


def configure(level: str) -> None:
    shared: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
        _hide_secrets,
    ]
    structlog.configure(
        processors=[
            structlog.stdlib.filter_by_level,
            *shared,
            structlog.stdlib.ProcessorFormatter.wrap_for_formatter,
        ],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=shared, processor=structlog.processors.JSONRenderer()
        )
    )
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for ours in ("todo_ai", "tools", "reminders"):
        logging.getLogger(ours).setLevel(level)
    logging.getLogger("django.request").setLevel(logging.ERROR)


def _hide_secrets(logger: object, method: str, entry: EventDict) -> EventDict:
    entry["event"] = SECRET_PATH.sub(r"\1…", str(entry["event"]))
    if "exception" in entry:
        # A traceback's last line may quote the values that caused it.
        entry["exception"] = "\n".join(
            line if line.startswith("  File ") else masked(line)
            for line in entry["exception"].splitlines()
        )
    return entry
