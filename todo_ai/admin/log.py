from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from todo_ai.admin.columns import code, column, link
from todo_ai.admin.site import site
from todo_ai.admin.tables import Table


def _deed(entry: LogEntry) -> str:
    """It is stored as an action's name, or as "change" and the fields' names."""
    name, *fields = entry.change_message.split()
    table = next((each for each in site._registry.values() if hasattr(each, name)), None)
    common = {"add": _("Add"), "change": _("Edit"), "delete": _("Delete")}
    words = getattr(table, name).short_description if table else common.get(name, name)
    return format_html("{} {}", words, code(", ".join(fields)))


def _subject(entry: LogEntry) -> str:
    assert entry.content_type
    text, url = f"{entry.content_type.name} {entry.object_id}", entry.get_admin_url()
    return link(url, text) if url else text


@admin.register(LogEntry, site=site)
class AdminLog(Table):
    names = (_("Log entry"), _("Admin log"))
    about = _("What admins did on these pages.")
    list_display = facts = [
        column(_("Time"), "action_time"),
        column(_("Person"), "user"),
        column(_("Action"), _deed),
        column(_("Subject"), _subject),
    ]
    list_display_links = None
    prefetched = ["user", "content_type"]
