"""Secrets that are kept in files."""

import os
import secrets
import tempfile
from pathlib import Path


def stored_key(path: Path) -> str:
    if not path.exists():
        # Linked into place whole, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            try:
                os.link(draft.name, path)
            except FileExistsError:
                return secret_in(path)
    return secret_in(path)


def secret_in(path: Path) -> str:
    if secret := path.read_text("utf-8-sig").strip():
        return secret
    raise ValueError(f"{path} is empty")
