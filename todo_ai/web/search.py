"""Finding to-dos by their words or tags."""

from functools import partial

from django.http import HttpResponse
from django.utils.translation import gettext as _

from reminders.services.finding import TodoQuery
from reminders.services.inputs import parse
from reminders.services.paging import PageQuery
from reminders.services.todo_views import TodoView
from todo_ai.web import boards
from todo_ai.web.visits import Visit, signed_in

SUGGESTED = 8


@signed_in("GET")
def results(visit: Visit) -> HttpResponse:
    """With no words, some tags are offered instead."""
    words = _words(visit)
    found = partial(visit.browser.found, q=words)
    groups = [
        boards.load(visit, state, partial(found, state=state), heading)
        for state, heading in (("open", ""), ("done", _("Done")))
        if words
    ]
    empty = _("Nothing has all of those words.") if words else ""
    tags = [] if words else visit.browser.recent_tags()
    return boards.show(visit, "search", _("Search"), groups, empty, words=words, tags=tags)


@signed_in("GET")
def tagged(visit: Visit) -> HttpResponse:
    """With no tag named, all of the tags."""
    tag = visit.query.get("tag", "").strip()
    if not tag:
        return visit.page("pages/tags.html", title=_("Tags"), tags=visit.browser.tags())
    group = boards.load(visit, "tagged", partial(visit.browser.found, tag=tag))
    return boards.show(visit, "tagged", tag, [group], _("No open to-do has this tag."))


@signed_in("GET")
def palette(visit: Visit) -> HttpResponse:
    return visit.partial(
        "partials/palette_results.html", todos=suggested(visit), words=_words(visit)
    )


def suggested(visit: Visit) -> list[TodoView]:
    """The first few open to-dos that have the words being typed."""
    words = _words(visit)
    return visit.browser.found(PageQuery(limit=SUGGESTED), q=words).results if words else []


def _words(visit: Visit) -> str:
    return parse(TodoQuery, {"q": visit.query.get("q", "").strip()}).q or ""
