"""An admin's own templates. They hold placeholders and `if`, so they can do no work or harm."""

import re
from collections.abc import Mapping
from functools import lru_cache

import structlog
from django.utils.translation import gettext as _
from jinja2 import StrictUndefined, Template, TemplateSyntaxError, UndefinedError, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from reminders.errors import InvalidError
from reminders.models import WordingOverride
from reminders.models.prepared import read_prepared

# Sources by channel, language and template.
Overrides = Mapping[tuple[str, str, str], str]

LONGEST_SOURCE = 2000
LONGEST_TEXT = 8000

_TODO = ("title", "due", "urgent", "overdue", "assignee")
_LISTING = ("list", "count", "counted", "more")
_SINGLE = (*_TODO, "line", "late")
PLACEHOLDERS = {
    "todo": _TODO,
    "todo_count": ("count",),
    "deadline": (*_SINGLE, "nag", "nags", "last_nag"),
    "unblocked": _SINGLE,
    "morning": (*_LISTING, "late"),
    "bundle": (*_LISTING, "late", "last_nag"),
    "assigned": (*_LISTING, "title", "sender"),
    "nudge": (*_LISTING, "title", "sender"),
    "escalation": (*_LISTING, "title", "sender"),
    "notice": ("sender",),
    "confirm": (),
    "test": (),
    "receipt": ("deed", "list", "count", "more", "title", "due", "reminder"),
}
_ALLOWED = (
    nodes.Output,
    nodes.TemplateData,
    nodes.Name,
    nodes.Const,
    nodes.If,
    nodes.CondExpr,
    nodes.Compare,
    nodes.Operand,
    nodes.And,
    nodes.Or,
    nodes.Not,
)
_environment = ImmutableSandboxedEnvironment(undefined=StrictUndefined, autoescape=False)

log = structlog.get_logger()


def stored() -> Overrides:
    table = WordingOverride._meta.db_table
    rows = read_prepared(f"SELECT channel, language, template, source FROM {table}", {})
    return {row[:3]: row[3] for row in rows}


def render(template: str, source: str, facts: object) -> str:
    """Raises `InvalidError`, with words for the admin."""
    compiled = _compiled(template, source)
    values = {name: getattr(facts, name) for name in PLACEHOLDERS[template]}
    try:
        text = compiled.render(values).strip()
    except (TypeError, UndefinedError):
        raise InvalidError("source", _("This compares text with a number.")) from None
    if not 0 < len(text) <= LONGEST_TEXT:
        raise InvalidError("source", _("This would make a message that is empty or too long."))
    return text


def render_or_none(template: str, source: str, facts: object) -> str | None:
    """Whatever is wrong with an override, the reminder goes out in the default words."""
    try:
        return render(template, source, facts)
    except Exception as error:
        log.warning("override failed; the default is used", template=template, error=str(error))
        return None


@lru_cache(maxsize=256)
def _compiled(template: str, source: str) -> Template:
    try:
        tree = _environment.parse(source)
        _check(tree, PLACEHOLDERS[template])
        return _environment.from_string(tree)
    except TemplateSyntaxError as error:
        message = _("Line %(line)s cannot be read: %(reason)s")
        problem = message % {"line": error.lineno, "reason": error.message}
    except (RecursionError, SyntaxError):
        problem = _("This is nested too deeply.")
    raise InvalidError("source", problem)


def _check(tree: nodes.Template, placeholders: tuple[str, ...]) -> None:
    for node in tree.find_all(nodes.Node):
        if not isinstance(node, _ALLOWED):
            raise InvalidError("source", _("An override holds only text, placeholders and if."))
        # Jinja's escapes can spell a NUL or a lone surrogate.
        if isinstance(node, nodes.Const) and re.search("[\0\ud800-\udfff]", str(node.value)):
            raise InvalidError("source", _("Text cannot hold a NUL or a lone surrogate."))
        if isinstance(node, nodes.Name) and node.name not in placeholders:
            message = _("There is no placeholder %(name)s here. There are: %(known)s.")
            known = ", ".join(placeholders) or "—"
            raise InvalidError("source", message % {"name": node.name, "known": known})
