"""Each turns a variable's text into its value, or raises a `ValueError` that says what fits."""

import os
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

from yarl import URL

from reminders.core.addresses import Network


def data_dir(text: str) -> Path:
    path = Path(text).expanduser().absolute()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(path, os.W_OK | os.X_OK):
        raise ValueError(f"cannot write to {path}")
    return path


def redis_url(url: str) -> str | None:
    parts = urlsplit(url)
    database = parts.path.strip("/") or "0"
    usable = parts.scheme in ("redis", "rediss") and parts.hostname and database.isdecimal()
    if url and not (usable and _has_usable_port(url)):
        raise ValueError("write it as redis://host:6379/0")
    return url or None


def base_url(url: str) -> str | None:
    parts = urlsplit(url)
    extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    usable = parts.scheme in ("http", "https") and parts.hostname and not extras
    if url and not (usable and _has_usable_port(url)):
        raise ValueError("write it as https://todo.example.org, with no path")
    # As a browser sends it: in ASCII, and without a default port.
    return str(URL(url).origin()) if url else None


def model_url(url: str) -> str:
    parts = urlsplit(url)
    if not (parts.scheme in ("http", "https") and parts.hostname and _has_usable_port(url)):
        raise ValueError("write it as http://127.0.0.1:11434/v1")
    return url


def networks(text: str) -> list[Network]:
    return [ip_network(part, strict=False) for part in items(text)]


def origins(text: str) -> list[str]:
    return [origin for part in items(text) if (origin := base_url(part))]


def header_value(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        raise ValueError("it holds a character that a key cannot")
    return text


def positive(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise ValueError("it is a whole number above 0")
    return int(text)


def log_level(text: str) -> str:
    if text.lower() not in ("info", "warning", "error"):
        raise ValueError("it is info, warning or error")
    return text.upper()


def items(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _has_usable_port(url: str) -> bool:
    """Python's own message would quote part of a password that holds a slash."""
    try:
        return urlsplit(url).port != 0
    except ValueError:
        return False
