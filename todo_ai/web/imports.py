"""Moving in from another app. The file stays in the form between its preview and its import."""

from typing import Any

from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_htmx.http import trigger_client_event

from reminders.errors import RefusedError
from reminders.exchange import formats, importing, limits
from reminders.exchange.importing import history, undoing
from reminders.exchange.reading import archives
from reminders.services.inputs import parse
from reminders.services.paging import PageQuery
from todo_ai.uploads import upload_in
from todo_ai.web import problems
from todo_ai.web.visits import Visit, signed_in


@signed_in("GET", "POST")
def overview(visit: Visit) -> HttpResponse:
    context: dict[str, Any] = {
        "formats": {each.name: each.label for each in formats.known_formats()},
        "report": None,
        "refusal": None,
    }
    if visit.request.method == "POST":
        context |= _import(visit)
        if visit.is_htmx:
            outcome = visit.partial("pages/imports/outcome.html", **context)
            return trigger_client_event(outcome, "changed")
    return visit.page(
        "pages/imports/settings.html",
        title=_("Settings"),
        imports=history.all_of(visit.user, PageQuery(), visit.now).results,
        most_bytes=limits.FILE_BYTES,
        too_large=problems.in_words(archives.too_large()),
        **context,
    )


@signed_in("POST")
def undo(visit: Visit, id: int) -> HttpResponse:
    undone = undoing.undo(visit.user, id, visit.now)
    said = [ngettext("Removed %s to-do.", "Removed %s to-dos.", undone.removed) % undone.removed]
    if count := undone.reverted:
        said.append(ngettext("Changed %s back.", "Changed %s back.", count) % count)
    if count := undone.kept:
        kept = ngettext(
            "Kept %s that was worked on since.", "Kept %s that were worked on since.", count
        )
        said.append(kept % count)
    return visit.done(" ".join(said))


def _import(visit: Visit) -> dict[str, Any]:
    """It is a preview unless the button for importing was pressed."""
    form = visit.form
    try:
        chosen = {name: form[name] for name in ("dates", "encoding") if form.get(name)}
        options = parse(importing.Options, chosen | {"dry_run": "confirm" not in form})
        upload = upload_in(visit.request.FILES)
        report = importing.run(visit.user, upload.name, upload.data, visit.now, options)
    except RefusedError as refusal:
        return {"refusal": problems.in_words(refusal)}
    return {"report": report, "is_preview": options.dry_run}


urlpatterns = [
    path("settings/import/", overview, name="imports"),
    path("settings/import/<id:id>/undo/", undo, name="undo-import"),
]
