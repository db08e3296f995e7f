"""Reads and checks the `TODO_AI_*` variables. No other variable counts."""

import difflib
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_data_path

from reminders.core.addresses import Network
from todo_ai.config import values
from todo_ai.config.database import database_settings
from todo_ai.config.mail import MailServer, mail_server
from todo_ai.config.secret_files import secret_in, stored_key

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

    data_dir = read("DATA_DIR", values.data_dir, str(user_data_path("todo-ai")))
    model = None
    if "MODEL" in given:
        model = ModelConfig(
            name=given["MODEL"],
            url=read("MODEL_URL", values.model_url, OPENAI if "MODEL_KEY" in given else ""),
            key=read("MODEL_KEY", values.header_value),
            timeout=read("MODEL_TIMEOUT", values.positive, str(ModelConfig.timeout)),
            daily_tokens=read("MODEL_DAILY_TOKENS", values.positive, str(ModelConfig.daily_tokens)),
        )
    elif "MODEL_URL" in given or "MODEL_KEY" in given:
        raise ConfigError("MODEL", "name the model that the URL and key are for")
    return Config(
        model=model,
        mail=read("EMAIL_URL", lambda url: mail_server(url) if url else None),
        data_dir=data_dir,
        database=read("DATABASE_URL", lambda url: database_settings(url, data_dir)),
        redis_url=read("REDIS_URL", values.redis_url),
        base_url=read("BASE_URL", values.base_url),
        allowed_networks=read("ALLOWED_NETWORKS", values.networks),
        trusted_proxies=read("TRUSTED_PROXIES", values.networks, LOOPBACK),
        tool_modules=read("TOOL_MODULES", values.items),
        tool_origins=read("TOOL_ORIGINS", values.origins),
        tool_secrets={
            name.removeprefix(TOOL_SECRET): value
            for name, value in given.items()
            if name.startswith(TOOL_SECRET)
        },
        log_level=read("LOG_LEVEL", values.log_level, "info"),
        requests_a_minute=read("REQUESTS_A_MINUTE", values.positive, "6000"),
        secret_key=read("SECRET_KEY", lambda key: key or stored_key(data_dir / "secret-key")),
    )


def _refuse_misspellings(given: Mapping[str, str]) -> None:
    """A misspelt database URL would otherwise start an empty installation without a word.

    Names that are like none of ours pass: Kubernetes sets some, such as `TODO_AI_SERVICE_HOST`.
    """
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
                given[name] = secret_in(Path(path))
            except (ValueError, OSError) as error:
                raise ConfigError(f"{name}_FILE", str(error)) from None
