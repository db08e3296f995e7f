"""Who may do what, through every door. A route, method or tool with no row here fails a test.

The stage is one list of the owner's, shared with an editor and a viewer. The admin is not on it.
People come with their sign-in cookie; `full`, `read` and `agent` are the owner's tokens.
Each name in braces is something of the owner's, from `stage.py`.
"""

from tests.support.common import PASSWORD

OWNER = {"owner"}
EDITORS = OWNER | {"editor"}
MEMBERS = EDITORS | {"viewer"}
ADMIN = {"admin"}
PEOPLE = MEMBERS | ADMIN | {"outsider"}
FULL = {"full"}
READ = FULL | {"read"}
TOKENS = READ | {"agent"}
ANYONE = PEOPLE | TOKENS | {"signed out"}

IDS = {"ids": ["{todo}"]}
NAMED = {"name": "New"}
TITLED = {"title": "New", "list": "{list}"}
WEBHOOK = {"kind": "webhook", "url": "{receiver}/new"}
OWN_PASSWORD = {"password": PASSWORD}
NEW_PASSWORD = {"current": PASSWORD, "password": "quince-ladder-77"}
LATER = "2027-02-01T10:00"

# Below /api/v1/.
REST = [
    ("GET me/", PEOPLE | READ),
    ("PATCH me/", PEOPLE | FULL, {"morning": "08:00"}),
    ("POST me/password/", PEOPLE | FULL, NEW_PASSWORD),
    ("POST me/delete/", PEOPLE | FULL, OWN_PASSWORD),
    ("GET tokens/", PEOPLE | READ),
    ("POST tokens/", PEOPLE | FULL),
    ("DELETE tokens/{token}/", OWNER | FULL),
    ("GET invitations/", PEOPLE | READ),
    ("POST invitations/", ADMIN),
    ("DELETE invitations/{invitation}/", OWNER | FULL),
    ("GET workdays/", PEOPLE | READ),
    ("POST workdays/", ADMIN, {"day": "2027-02-02", "works": False}),
    ("GET lists/", PEOPLE | READ),
    ("POST lists/", PEOPLE | FULL, NAMED),
    ("POST lists/join/", PEOPLE | FULL, {"code": "{code}"}),
    ("GET lists/{list}/", MEMBERS | READ),
    ("PATCH lists/{list}/", OWNER | FULL, NAMED),
    ("PATCH lists/{list}/", MEMBERS | FULL, {"following": True}),
    ("DELETE lists/{list}/", OWNER | FULL),
    ("GET lists/{list}/members/", MEMBERS | READ),
    ("POST lists/{list}/members/", OWNER | FULL, {"user": "outsider"}),
    ("PATCH lists/{list}/members/viewer/", OWNER | FULL, {"role": "owner"}),
    ("DELETE lists/{list}/members/viewer/", OWNER | FULL | {"viewer"}),
    ("GET lists/{list}/invitations/", OWNER | READ),
    ("POST lists/{list}/invitations/", OWNER | FULL),
    ("GET notifications/", PEOPLE | READ),
    ("GET notifications/{notification}/", OWNER | READ),
    ("GET destinations/", PEOPLE | READ),
    ("POST destinations/", PEOPLE | FULL, WEBHOOK),
    ("POST destinations/", OWNER | FULL, WEBHOOK | {"list": "{list}"}),
    ("GET destinations/{destination}/", OWNER | READ),
    ("PATCH destinations/{destination}/", OWNER | FULL, NAMED),
    ("DELETE destinations/{destination}/", OWNER | FULL),
    ("POST destinations/{destination}/test/", OWNER | FULL),
    ("GET todos/?state=all", PEOPLE | READ),
    ("POST todos/", EDITORS | FULL, TITLED),
    ("POST todos/", EDITORS | FULL, {"title": "New", "parent": "{todo}"}),
    ("POST todos/", MEMBERS | FULL, {"title": "New", "blocked_by": ["{todo}"]}),
    ("POST todos/batch/", EDITORS | FULL, {"todos": [TITLED]}),
    ("GET todos/{todo}/", MEMBERS | READ),
    ("PATCH todos/{todo}/", EDITORS | FULL, {"title": "New"}),
    ("PATCH todos/{todo}/", MEMBERS | FULL, {"muted": True}),
    ("DELETE todos/{todo}/", EDITORS | FULL),
    ("POST todos/{todo}/complete/", EDITORS | FULL),
    ("POST todos/{done}/reopen/", EDITORS | FULL),
    ("POST todos/{todo}/snooze/", MEMBERS | FULL, {"until": LATER}),
    ("POST todos/{trashed}/restore/", EDITORS | FULL),
    ("POST todos/{series}/skip/", EDITORS | FULL),
    ("POST todos/{todo}/move/", EDITORS | FULL, {"due": LATER}),
    ("POST todos/{todo}/steps/", EDITORS | FULL, {"steps": [{"title": "New"}]}),
    ("GET todos/{todo}/history/", MEMBERS | READ),
    ("GET todos/{todo}/timeline/", MEMBERS | READ),
    ("GET todos/{series}/occurrences/", MEMBERS | READ),
    ("GET trash/", PEOPLE | READ),
    ("DELETE trash/{trashed}/", OWNER | FULL),
    ("POST parse/", PEOPLE | READ, {"text": "milk tomorrow"}),
    ("POST chat/", PEOPLE | FULL, {"message": "what is overdue?"}),
    ("POST suggestions/", PEOPLE | FULL, {"text": "milk"}),
    ("POST suggestions/steps/{todo}/", MEMBERS | FULL),
    ("GET tools/", PEOPLE | TOKENS),
    ("GET tools/find-todos/", PEOPLE | TOKENS),
    ("POST tools/find-todos/", PEOPLE | TOKENS),
    ("GET confirmations/{confirmation}/", OWNER | READ),
    ("POST confirmations/{confirmation}/", OWNER | FULL, {"approve": True}),
    ("GET audit/", PEOPLE | READ),
    ("GET tool-versions/", ADMIN),
    ("PATCH tool-versions/{toolversion}/", ADMIN, {"profiles": []}),
    ("GET unknown-calls/", ADMIN),
    ("POST unknown-calls/{ledgerentry}/", ADMIN, {"happened": True}),
    ("GET imports/", PEOPLE | READ),
    ("POST imports/", PEOPLE | FULL, {"file": b"title\nNew\n"}),
    ("GET imports/{import}/", OWNER | READ),
    ("POST imports/{import}/undo/", OWNER | FULL),
    ("GET exports/json/", PEOPLE | READ),
    ("GET calendar-feed/", PEOPLE | READ),
    ("POST calendar-feed/", PEOPLE | FULL),
    ("DELETE calendar-feed/", PEOPLE | FULL),
]

# Over REST and MCP alike. MCP takes no cookie, so there people come with a token of their own.
WRITE = FULL | {"agent"}
TOOLS = [
    ("find-todos", PEOPLE | TOKENS),
    ("get-overview", PEOPLE | TOKENS),
    ("plan-day", PEOPLE | TOKENS),
    ("add-todos", EDITORS | WRITE, {"todos": [{"title": "New", "parent": "{todo}"}]}),
    ("update-todos", EDITORS | WRITE, {"todos": [{"id": "{todo}", "title": "New"}]}),
    ("complete-todos", EDITORS | WRITE, IDS),
    ("reschedule-todos", EDITORS | WRITE, IDS | {"when": "next Friday"}),
    ("delete-todos", EDITORS | WRITE, IDS),
    ("set-reminders", MEMBERS | WRITE, IDS | {"muted": True}),
    ("snooze-reminders", MEMBERS | WRITE, IDS),
    ("nudge", EDITORS | WRITE, {"ids": ["{series}"]}),
    ("manage-lists", OWNER | WRITE, NAMED | {"action": "rename", "list": "{list}"}),
    ("undo", OWNER | WRITE, {"change": "{change}"}),
]

EVENT_STREAM = PEOPLE
# Django's routes do not list these. The event stream and the tools have tests of their own.
ON_THE_LOOP = {"/events", "/mcp", "/mcp/"}

# Signed out, these are nobody's, so no person's rate limit counts them. They store nothing,
# except that asking for a password link is throttled by name and by address.
UNCOUNTED = {
    "GET /healthz",
    "GET /api/docs/",
    "GET /api/schema/",
    "GET /manifest.webmanifest",
    "GET /sw.js",
    "GET /offline/",
    "GET /sign-in/",
    "POST /sign-out/",
    "GET /forgot-password/",
    "POST /forgot-password/",
}
# These have a rate limit for each link instead.
COUNTED_BY_LINK = {
    "GET /act/{message_link}/",
    "GET /act/{action_link}/done",
    "POST /act/{action_link}/done",
}

PAGES = [
    # Open, or opened by the secret in the address.
    ("GET healthz", ANYONE),
    ("GET api/docs/", ANYONE),
    ("GET api/schema/", ANYONE),
    ("GET manifest.webmanifest", ANYONE),
    ("GET sw.js", ANYONE),
    ("GET offline/", ANYONE),
    ("GET sign-in/", ANYONE),
    ("POST sign-in/", ANYONE, OWN_PASSWORD | {"username": "outsider"}),
    ("POST sign-out/", ANYONE),
    ("GET forgot-password/", ANYONE),
    ("POST forgot-password/", ANYONE, {"username": "owner"}),
    ("GET join/{code}/", ANYONE),
    ("POST join/{code}/", PEOPLE, OWN_PASSWORD | {"username": "new"}),
    ("GET set-password/{user}/{password_link}/", ANYONE),
    ("POST set-password/{user}/{password_link}/", ANYONE, OWN_PASSWORD),
    ("GET act/{message_link}/", ANYONE),
    ("GET act/{action_link}/done", ANYONE),
    ("POST act/{action_link}/done", ANYONE),
    ("GET address/{address_link}/confirm", ANYONE),
    ("POST address/{address_link}/confirm", ANYONE),
    ("GET calendar/{feed_link}.ics", ANYONE),
    ("GET calendar/guessed.ics", set()),
    ("GET metrics", ADMIN),
    # Views.
    ("GET ", PEOPLE),
    ("GET upcoming/", PEOPLE),
    ("GET calendar/", PEOPLE),
    ("GET next/", PEOPLE),
    ("GET assigned/", PEOPLE),
    ("GET inbox/", PEOPLE),
    ("GET lists/{list}/", MEMBERS),
    ("GET done/", PEOPLE),
    ("GET trash/", PEOPLE),
    ("GET search/?q=priv", PEOPLE),
    ("GET search/palette/?q=priv", PEOPLE),
    ("GET tagged/?tag=home", PEOPLE),
    ("GET reminders/", PEOPLE),
    ("GET reminders/alerts/", PEOPLE),
    ("POST reminders/{notification}/dismiss/", OWNER),
    # To-dos.
    ("POST todos/", EDITORS, {"text": "New", "list": "{list}"}),
    ("POST todos/chips/", PEOPLE, {"text": "milk tomorrow"}),
    ("GET todos/{todo}/", MEMBERS),
    ("POST todos/{todo}/", EDITORS, {"was-priority": "0", "priority": "7"}),
    ("POST todos/{todo}/reminders/", MEMBERS, {"add": "30"}),
    ("GET todos/{todo}/blockers/", MEMBERS),
    ("POST todos/{todo}/blockers/", EDITORS, {"add": "{series}"}),
    ("GET todos/{todo}/timeline/", MEMBERS),
    ("POST todos/{todo}/complete/", EDITORS),
    ("POST todos/{done}/reopen/", EDITORS),
    ("POST todos/{series}/skip/", EDITORS),
    ("POST todos/{series}/pause/", EDITORS),
    ("POST todos/{series}/resume/", EDITORS),
    ("POST todos/{todo}/snooze/", MEMBERS),
    ("POST todos/{todo}/delete/", EDITORS),
    ("POST todos/{trashed}/restore/", EDITORS),
    ("POST todos/{trashed}/erase/", OWNER),
    ("GET selection/?ids={todo}", MEMBERS),
    ("POST selection/complete/", EDITORS, IDS),
    ("POST selection/date/", EDITORS, IDS | {"due": LATER}),
    ("POST selection/change/", EDITORS, IDS | {"priority": "7"}),
    ("POST selection/snooze/", MEMBERS, IDS | {"until": LATER}),
    ("POST selection/delete/", EDITORS, IDS),
    ("POST selection/order/", EDITORS, {"ids": ["{series}", "{todo}"]}),
    ("POST overdue/move/", PEOPLE),
    ("POST undo/?change={changeset}", OWNER),
    # The assistant.
    ("GET confirm/{confirmation}/", OWNER),
    ("POST confirm/{confirmation}/", OWNER, {"answer": "approve"}),
    ("GET chat/", PEOPLE),
    ("POST chat/", PEOPLE, {"message": "what is overdue?"}),
    ("POST chat/new/", PEOPLE),
    ("POST chat/confirm/{confirmation}/", OWNER, {"answer": "approve"}),
    ("POST chat/undo/{change}/", PEOPLE),  # It calls the `undo` tool, whose refusal is a reply.
    ("GET suggestions/", PEOPLE),
    ("POST suggestions/", PEOPLE, {"text": "milk"}),
    ("POST suggestions/steps/{todo}/", MEMBERS),
    ("POST todos/accepted/", PEOPLE, {"keep": "1", "title-1": "New"}),
    ("POST todos/{todo}/steps/", EDITORS, {"keep": "1", "title-1": "New"}),
    # Lists.
    ("POST lists/", PEOPLE, NAMED),
    ("GET lists/{list}/settings/", MEMBERS),
    ("POST lists/{list}/settings/", OWNER, NAMED),
    ("POST lists/{list}/settings/follow/", MEMBERS),
    ("POST lists/{list}/settings/members/", OWNER, {"user": "viewer", "role": "owner"}),
    ("POST lists/{list}/settings/members/remove/", OWNER | {"viewer"}, {"user": "viewer"}),
    ("POST lists/{list}/settings/invitations/", OWNER),
    ("POST lists/{list}/settings/delete/", OWNER),
    ("GET lists/{list}/chats/", OWNER),
    # Settings.
    ("GET settings/", PEOPLE),
    ("POST settings/", PEOPLE, {"morning": "08:00"}),
    ("POST settings/password/", PEOPLE, NEW_PASSWORD),
    ("POST settings/password/reset/", PEOPLE, OWN_PASSWORD),
    ("GET settings/delete/", PEOPLE),
    ("POST settings/delete/", PEOPLE, OWN_PASSWORD),
    ("POST tokens/", PEOPLE),
    ("POST tokens/{token}/revoke/", OWNER),
    ("POST invitations/", ADMIN),
    ("POST invitations/{invitation}/revoke/", OWNER),
    ("GET settings/reminders/", PEOPLE),
    ("POST settings/reminders/quiet/", PEOPLE),
    ("POST settings/reminders/nagging/", PEOPLE, {"nag_minutes": "5", "nag_times": "3"}),
    ("POST settings/reminders/pause/", PEOPLE),
    ("POST settings/reminders/welcome/", PEOPLE),
    ("POST destinations/", PEOPLE, WEBHOOK),
    ("GET destinations/push/", PEOPLE),
    ("POST destinations/push/", PEOPLE, "subscription"),
    ("POST destinations/{destination}/", OWNER, NAMED),
    ("POST destinations/{destination}/test/", OWNER),
    ("POST destinations/{destination}/remove/", OWNER),
    ("GET settings/import/", PEOPLE),
    ("POST settings/import/", PEOPLE, {"file": b"title\nNew\n"}),
    ("POST settings/import/{import}/undo/", OWNER),
    ("GET settings/export/", PEOPLE),
    ("GET settings/export/csv/", PEOPLE),
    ("POST settings/export/calendar/", PEOPLE),
    ("POST settings/export/calendar/revoke/", PEOPLE),
]

# Below /admin/. Everyone else is refused a POST too.
ADMIN_PAGES = ["", "jsi18n/", "wording/", "wording/deadline/", "reminders/user/{user}/delete/"]
# Each has a listing and a page for a row. Only some have one for adding.
ADMIN_TABLES = {
    "reminders/user": ADMIN,
    "reminders/workday": ADMIN,
    "reminders/todolist": set(),
    "reminders/todo": set(),
    "reminders/reminder": set(),
    "reminders/destination": set(),
    "reminders/delivery": set(),
    "reminders/ledgerentry": set(),
    "tools/toolversion": set(),
    "tools/auditentry": set(),
    "admin/logentry": set(),
}
