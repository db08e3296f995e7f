"""Where a person sees what a tool call would change, and approves it or not."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from todo_ai.web.visits import Visit, signed_in
from tools.runtime import approvals


@signed_in("GET", "POST")
def confirm(visit: Visit, id: str) -> HttpResponse:
    result = None
    if visit.request.method == "POST":
        approve = visit.form.get("answer") == "approve"
        result = approvals.answer(visit.user, id, visit.now, approve=approve)
    confirmation = approvals.get(visit.user, id, visit.now)
    title = _("Approve this change?")
    return visit.page("pages/confirm.html", title=title, confirmation=confirmation, result=result)
