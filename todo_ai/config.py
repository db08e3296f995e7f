"""Reads and checks the `TODO_AI_*` variables. No other variable counts."""

import difflib
import os
import secrets
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from ipaddress import ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import dj_database_url
from platformdirs import user_data_path
from yarl import URL

from reminders.core.addresses import Network
from todo_ai.mail_url import MailServer, mail_server

PREFIX = "TODO_AI_"
SECRETS = ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "MODEL_KEY", "EMAIL_URL")
NAMES = (
    *SECRETS,
    *(f"{name}_FILE" for name in SECRETS),
    "DATA_DIR",
    "BASE_URL",
    "ALLOWED_NETWORKS",
    "TRUSTED_PROXIES",
    "TOOL_MODULES",
    "TOOL_ORIGINS",
    "LOG_LEVEL",
    "REQUESTS_A_MINUTE",
    "MODEL",
    "MODEL_URL",
    "MODEL_TIMEOUT",
    "MODEL_DAILY_TOKENS",
)
TOOL_SECRET = "TOOL_SECRET_"
# Libraries read these by themselves, and would act on another program's settings.
FOREIGN_PREFIXES = ("OPENAI_", "LANGSMITH_", "LANGCHAIN_", "CELERY_", "DJANGO_", "PG")
OPENAI = "https://api.openai.com/v1"
LOOPBACK = "127.0.0.0/8,::1"

Value = TypeVar("Value")


class ConfigError(Exception):
    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{PREFIX}{name}: {problem}")


@dataclass(frozen=True)
class ModelConfig:
    name: str
    url: str
    key: str = field(default="", repr=False)
    timeout: float = 60
    daily_tokens: int = 500_000


@dataclass(frozen=True)
class Config:
    data_dir: Path
    database: dict[str, Any]
    redis_url: str | None
    secret_key: str
    base_url: str | None
    allowed_networks: list[Network]
    trusted_proxies: list[Network]
    tool_modules: list[str]
    tool_origins: list[str]
    tool_secrets: dict[str, str]
    log_level: str
    requests_a_minute: int
    model: ModelConfig | None
    mail: MailServer | None


def forget_foreign_variables() -> None:
    for name in [name for name in os.environ if name.startswith(FOREIGN_PREFIXES)]:
        del os.environ[name]
    os.environ["DJANGO_SETTINGS_MODULE"] = "todo_ai.settings"


def load(environ: Mapping[str, str]) -> Config:
    given = {
        name.removeprefix(PREFIX): value.strip()
        for name, value in environ.items()
        if name.startswith(PREFIX) and value.strip()
    }
    _refuse_misspellings(given)
    _read_secret_files(given)

    def read(name: str, convert: Callable[[str], Value], default: str = "") -> Value:
        try:
            return convert(given.get(name, default))
        except (ValueError, OSError) as error:
            raise ConfigError(name, str(error)) from None

    data_dir = read("DATA_DIR", _data_dir, str(user_data_path("todo-ai")))
    model = None
    if "MODEL" in given:
        model = ModelConfig(
            name=given["MODEL"],
            url=read("MODEL_URL", _model_url, OPENAI if "MODEL_KEY" in given else ""),
            key=read("MODEL_KEY", _header_value),
            timeout=read("MODEL_TIMEOUT", _positive, str(ModelConfig.timeout)),
            daily_tokens=read("MODEL_DAILY_TOKENS", _positive, str(ModelConfig.daily_tokens)),
        )
    elif "MODEL_URL" in given or "MODEL_KEY" in given:
        raise ConfigError("MODEL", "name the model that the URL and key are for")
    return Config(
        model=model,
        mail=read("EMAIL_URL", lambda url: mail_server(url) if url else None),
        data_dir=data_dir,
        database=read("DATABASE_URL", lambda url: _database(url, data_dir)),
        redis_url=read("REDIS_URL", _redis_url),
        base_url=read("BASE_URL", _base_url),
        allowed_networks=read("ALLOWED_NETWORKS", _networks),
        trusted_proxies=read("TRUSTED_PROXIES", _networks, LOOPBACK),
        tool_modules=read("TOOL_MODULES", _items),
        tool_origins=read("TOOL_ORIGINS", _origins),
        tool_secrets={
            name.removeprefix(TOOL_SECRET): value
            for name, value in given.items()
            if name.startswith(TOOL_SECRET)
        },
        log_level=read("LOG_LEVEL", _log_level, "info"),
        requests_a_minute=read("REQUESTS_A_MINUTE", _positive, "6000"),
        secret_key=read("SECRET_KEY", lambda key: key or _stored_key(data_dir / "secret-key")),
    )


def _refuse_misspellings(given: Mapping[str, str]) -> None:
    """A misspelt database URL would otherwise start an empty installation without a word."""
    for name in (each for each in given if each not in NAMES and not each.startswith(TOOL_SECRET)):
        for meant in difflib.get_close_matches(name, NAMES, n=1, cutoff=0.85):
            raise ConfigError(name, f"there is no such setting. Did you mean {PREFIX}{meant}?")


def _read_secret_files(given: dict[str, str]) -> None:
    of_tools = [name.removesuffix("_FILE") for name in given if name.startswith(TOOL_SECRET)]
    for name in (*SECRETS, *of_tools):
        if path := given.get(f"{name}_FILE"):
            if name in given:
                raise ConfigError(f"{name}_FILE", f"set this or {PREFIX}{name}, not both")
            try:
                given[name] = _secret_in(Path(path))
            except (ValueError, OSError) as error:
                raise ConfigError(f"{name}_FILE", str(error)) from None


def _secret_in(path: Path) -> str:
    if secret := path.read_text("utf-8-sig").strip():
        return secret
    raise ValueError(f"{path} is empty")


def _data_dir(text: str) -> Path:
    path = Path(text).expanduser().absolute()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(path, os.W_OK | os.X_OK):
        raise ValueError(f"cannot write to {path}")
    return path


def _stored_key(path: Path) -> str:
    if not path.exists():
        # Linked into place whole, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            try:
                os.link(draft.name, path)
            except FileExistsError:
                return _secret_in(path)
    return _secret_in(path)


def _database(url: str, data_dir: Path) -> dict[str, Any]:
    if not url:
        return _sqlite(data_dir / "todo-ai.sqlite3")
    if not url.startswith(("postgres://", "postgresql://", "sqlite:///")):
        raise ValueError("write it as postgresql://user:password@host:5432/name")
    parsed = dict(dj_database_url.parse(url))
    if parsed["NAME"] in ("", ":memory:"):
        raise ValueError("it names no database")
    if url.startswith("sqlite"):
        return _sqlite(data_dir / str(parsed["NAME"]))
    options = parsed.get("OPTIONS")
    return parsed | {
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {"connect_timeout": 5, "prepare_threshold": 5}
        | (options if isinstance(options, dict) else {}),
    }


def _sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A writer waits its turn at the start, where waiting is safe.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _redis_url(url: str) -> str | None:
    parts = urlsplit(url)
    database = parts.path.strip("/") or "0"
    usable = parts.scheme in ("redis", "rediss") and parts.hostname and database.isdecimal()
    if url and not (usable and _has_usable_port(url)):
        raise ValueError("write it as redis://host:6379/0")
    return url or None


def _base_url(url: str) -> str | None:
    parts = urlsplit(url)
    extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    usable = parts.scheme in ("http", "https") and parts.hostname and not extras
    if url and not (usable and _has_usable_port(url)):
        raise ValueError("write it as https://todo.example.org, with no path")
    return f"{parts.scheme}://{parts.netloc.lower()}" if url else None


def _has_usable_port(url: str) -> bool:
    """Python's own message would quote part of a password that holds a slash."""
    try:
        return urlsplit(url).port != 0
    except ValueError:
        return False


def _networks(text: str) -> list[Network]:
    return [ip_network(part, strict=False) for part in _items(text)]


def _origins(text: str) -> list[str]:
    return [str(URL(_base_url(part) or "").origin()) for part in _items(text)]


def _model_url(url: str) -> str:
    parts = urlsplit(url)
    if not (parts.scheme in ("http", "https") and parts.hostname and _has_usable_port(url)):
        raise ValueError("write it as http://127.0.0.1:11434/v1")
    return url


def _header_value(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        raise ValueError("it holds a character that a key cannot")
    return text


def _positive(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise ValueError("it is a whole number above 0")
    return int(text)


def _log_level(text: str) -> str:
    if text.lower() not in ("info", "warning", "error"):
        raise ValueError("it is info, warning or error")
    return text.upper()


def _items(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]
