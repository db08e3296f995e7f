from django.http import HttpResponse
from django.utils.translation import gettext as _

from reminders.services import timeline
from todo_ai.web.visits import Visit, signed_in


@signed_in("GET")
def show(visit: Visit, id: int) -> HttpResponse:
    found = timeline.of_todo(visit.user, id, visit.now)
    if visit.is_htmx:
        return visit.partial("pages/reach/timeline.html", timeline=found)
    title = _("Why didn't I get it?")
    return visit.page("pages/reach/timeline_page.html", title=title, timeline=found)
