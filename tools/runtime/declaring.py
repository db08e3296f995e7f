"""The `tool` decorator. A bad declaration raises as its module is imported, at start-up."""

import inspect
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, TypeVar, get_type_hints

from pydantic import BaseModel, PydanticUserError

from tools.errors import DeclarationError
from tools.runtime.context import ROLES, ToolContext
from tools.runtime.responses import Telling
from tools.runtime.schemas import compact_schema

NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
LONGEST_NAME = 64
VERSION = re.compile(r"\d{1,9}\.\d{1,9}\.\d{1,9}", re.ASCII)
LONGEST_TIME_LIMIT = 120

Declared = TypeVar("Declared")
# Takes a result's `reverse`, and may say how that is told.
Undo = Callable[[Any, ToolContext], Telling | None]


class Effect(StrEnum):
    READ = "read"
    WRITE = "write"
    DANGEROUS = "dangerous"


@dataclass(frozen=True, eq=False)
class Tool:
    name: str
    description: str
    version: str
    effect: Effect
    roles: tuple[str, ...]
    time_limit: float
    rehearse: bool
    undo: Undo | None
    endpoint: str | None
    execute: Callable[[Any, ToolContext], Any]
    input: type[BaseModel]
    output: type[BaseModel]

    @property
    def outside(self) -> bool:
        """Whether its effects may lie beyond the database, where no rollback reaches."""
        return inspect.iscoroutinefunction(self.execute)

    @property
    def built_in(self) -> bool:
        return self.execute.__module__.startswith("tools.todos.")

    @cached_property
    def definition(self) -> dict[str, Any]:
        """What an admin publishes."""
        return {
            "description": self.description,
            "effect": self.effect.value,
            "roles": list(self.roles),
            "time_limit": self.time_limit,
            "rehearse": self.rehearse,
            "endpoint": self.endpoint,
            "input_schema": compact_schema(self.input),
            "output_schema": self.output.model_json_schema(mode="serialization"),
        }


DECLARED: dict[tuple[str, str], Tool] = {}


def tool(
    name: str,
    description: str,
    *,
    version: str = "1.0.0",
    effect: Effect = Effect.READ,
    roles: Collection[str] = ROLES,
    time_limit: float = 10,
    rehearse: bool = False,
    undo: Undo | None = None,
    endpoint: str | None = None,
) -> Callable[[Declared], Declared]:
    """Declares `(arguments, context) -> output`, or a class or object with such an `execute`.

    `rehearse` lets a dangerous tool be run and rolled back, to show what it would change.
    """

    def declare(target: Declared) -> Declared:
        problems = {
            "a name is lower-case words joined by hyphens, 64 characters at most": not (
                isinstance(name, str) and NAME.fullmatch(name) and len(name) <= LONGEST_NAME
            ),
            "it needs a description": not (isinstance(description, str) and description.strip()),
            "a version looks like 1.0.0": not VERSION.fullmatch(str(version)),
            "effect is an Effect": not isinstance(effect, Effect),
            f"roles are among {ROLES}": not roles or not set(roles) <= set(ROLES),
            f"time_limit is up to {LONGEST_TIME_LIMIT} seconds": not (
                0 < time_limit <= LONGEST_TIME_LIMIT
            ),
            "that name and version are declared already": (name, version) in DECLARED,
        }
        for problem, found in problems.items():
            if found:
                raise DeclarationError(f"tool {name!r}: {problem}")
        execute = _executable(name, target)
        declared = Tool(
            name,
            description,
            version,
            effect,
            tuple(sorted(roles)),
            time_limit,
            rehearse,
            undo,
            endpoint,
            execute,
            *_types(name, execute),
        )
        if rehearse and declared.outside:
            raise DeclarationError(f"tool {name!r}: an async tool cannot be rolled back")
        if not declared.built_in:
            _require_schemas(declared)
        DECLARED[name, version] = declared
        return target

    return declare


def _require_schemas(declared: Tool) -> None:
    try:
        _ = declared.definition
    except (PydanticUserError, RecursionError) as error:
        raise DeclarationError(
            f"tool {declared.name!r}: its types have no JSON schema: {error}"
        ) from None


def _executable(name: str, target: Any) -> Callable[..., Any]:
    owner = target() if inspect.isclass(target) else target
    execute: Callable[..., Any] | None = (
        owner if inspect.isroutine(owner) else getattr(owner, "execute", None)
    )
    if not callable(execute):
        raise DeclarationError(f"tool {name!r}: it is not a function, and has no `execute`")
    return execute


def _types(name: str, execute: Callable[..., Any]) -> tuple[type[BaseModel], type[BaseModel]]:
    hints = get_type_hints(execute)
    parameters = [hints.get(each) for each in inspect.signature(execute).parameters]
    models: list[Any] = [*parameters[:1], hints.get("return")]
    if parameters[1:] != [ToolContext] or not all(
        inspect.isclass(each) and issubclass(each, BaseModel) for each in models
    ):
        shape = "(arguments: a pydantic model, context: ToolContext) -> a pydantic model"
        raise DeclarationError(f"tool {name!r}: annotate it as {shape}")
    return models[0], models[1]
