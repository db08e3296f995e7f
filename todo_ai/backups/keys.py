"""A restore brings its secret key along, unless the operator has set one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings

from reminders.services.installation import key_is_ours
from todo_ai.backups.archive import written_whole
from todo_ai.config import PREFIX


def set_by_operator() -> bool:
    return any(os.environ.get(f"{PREFIX}SECRET_KEY{form}", "").strip() for form in ("", "_FILE"))


@contextmanager
def changing_to(key: str) -> Iterator[None]:
    """The key waits beside the stored one until the block has committed the rows that need it."""
    if key == settings.SECRET_KEY:
        yield
        return
    with written_whole(_waiting()) as file:
        file.write(key.encode())
    yield
    _take(key)


def take_waiting_key() -> bool:
    """After a restore that was killed between its commit and the change of key."""
    if set_by_operator() or not _waiting().exists():
        return False
    stored, settings.SECRET_KEY = settings.SECRET_KEY, _waiting().read_text()
    if key_is_ours():
        _take(settings.SECRET_KEY)
        return True
    settings.SECRET_KEY = stored
    return False


def _take(key: str) -> None:
    _waiting().replace(_waiting().with_suffix(""))
    settings.SECRET_KEY = key


def _waiting() -> Path:
    return Path(settings.CONFIG.data_dir, "secret-key.restored")
