from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.utils.translation import gettext_lazy as _

from todo_ai.admin.columns import column, link
from todo_ai.admin.site import site
from todo_ai.admin.tables import Table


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
        column(_("Action"), "change_message"),
        column(_("Subject"), _subject),
    ]
    list_display_links = None
    prefetched = ["user", "content_type"]
