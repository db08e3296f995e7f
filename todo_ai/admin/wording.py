"""An admin's own words for each kind of message, by channel and language, with a preview."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from reminders.errors import InvalidError
from reminders.models import WordingOverride
from reminders.services import wordings
from reminders.services.inputs import parse
from reminders.wording import overrides
from todo_ai.admin.columns import message_kinds
from todo_ai.admin.site import page
from todo_ai.admin.tables import note
from todo_ai.web import problems
from todo_ai.web.visits import Visit


def overview(visit: Visit) -> HttpResponse:
    chosen = _chosen(visit)
    every = [_stored(chosen | {"template": name}) for name in overrides.PLACEHOLDERS]
    rows = [(each, _preview(visit, each)) for each in every]
    return page(
        visit, "admin/wordings.html", _("Wording"), rows=rows, kinds=message_kinds(), **chosen
    )


def editor(visit: Visit, template: str) -> HttpResponse:
    chosen = _chosen(visit)
    back = f"{reverse('admin:wordings')}?{urlencode(chosen)}"
    stored = _stored(chosen | {"template": template})
    step = visit.form.get("step")
    source = "" if step == "reset" else visit.form.get("source", stored.source)
    texts, problem = [], ""
    try:
        fields = parse(wordings.Override, stored.model_dump() | {"source": source})
        if step in ("save", "reset"):
            wordings.save(visit.user, fields, visit.now)
            note(visit, WordingOverride, ["/".join([template, *chosen.values()])], "change")
            messages.success(visit.request, _("Saved."))
            return redirect(back)
        texts = wordings.preview(visit.user, fields, visit.now)
    except InvalidError as refusal:
        problem = problems.in_words(refusal)
    return page(
        visit,
        "admin/wording.html",
        message_kinds().get(template, template),
        back=(back, _("Wording")),
        stored=stored,
        source=source,
        texts=texts,
        problem=problem,
        defaults=_preview(visit, stored.model_copy(update={"source": ""})),
        placeholders={name: _meanings()[name] for name in overrides.PLACEHOLDERS[template]},
    )


def _chosen(visit: Visit) -> dict[str, str]:
    query = visit.request.GET
    return {
        "channel": query.get("channel", "standard"),
        "language": query.get("language", visit.user.language),
    }


def _stored(which: dict[str, str]) -> wordings.Override:
    fields = parse(wordings.Override, which)
    fields.source = overrides.stored().get((fields.channel, fields.language, fields.template), "")
    return fields


def _preview(visit: Visit, fields: wordings.Override) -> list[str]:
    try:
        return wordings.preview(visit.user, fields, visit.now)
    except InvalidError as refusal:
        return [problems.in_words(refusal)]


def _meanings() -> dict[str, str]:
    return {
        "title": _("the to-do's title"),
        "due": _("when it is due"),
        "reminder": _("when it will next remind"),
        "assignee": _("who it is assigned to"),
        "urgent": _("whether it is urgent"),
        "overdue": _("whether it is overdue"),
        "line": _("the to-do, worded as in a list"),
        "list": _("the to-dos, one on each line"),
        "count": _("how many to-dos there are"),
        "counted": _("that number, in a sentence"),
        "more": _("how many are not listed"),
        "late": _("whether this message is late"),
        "nag": _("which nag this is"),
        "nags": _("how many nags there will be"),
        "last_nag": _("whether this is the last nag"),
        "sender": _("who or what it is about"),
        "deed": _("what was done"),
    }
