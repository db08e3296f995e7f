"""What anyone may fetch."""

import hashlib
import json
from functools import cache

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from reminders.models import Installation

WORKER_FILES = ("js/offline-worker.js", "js/push-worker.js")
OFFLINE_TEMPLATES = ("pages/base.html", "pages/offline.html", "partials/outbox.html")
OFFLINE_FILES = (
    "icon.svg",
    "css/base.css",
    "css/forms.css",
    "css/capture.css",
    "js/offline.js",
    "js/outbox.js",
    "js/ime.js",
)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Installation.objects.exists()
    except Error:
        connection.close()
        return JsonResponse({"status": "the database is not answering"}, status=503)
    return JsonResponse({"status": "ok"})


@require_safe
def api_docs(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/api_docs.html")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    description = {
        "name": "Todo AI",
        "short_name": "Todo AI",
        "id": "/",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#ffffff",
        "theme_color": "#ffffff",
        "icons": [
            {"src": static("icon.svg"), "sizes": "any", "type": "image/svg+xml"},
            *(
                {
                    "src": static(f"icon-{size}.png"),
                    "sizes": f"{size}x{size}",
                    "type": "image/png",
                    "purpose": "any maskable",
                }
                for size in (192, 512)
            ),
        ],
        "shortcuts": [{"name": _("New to-do"), "url": "/inbox/#add"}],
    }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """Browsers keep this page, so it holds nothing of anyone's."""
    return render(request, "pages/offline.html")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Its text changes with the language and the files, which makes browsers fetch those again."""
    files = ["/offline/", *map(static, OFFLINE_FILES)]
    setup = {"cache": f"{get_language()}-{_release()}", "files": files}
    workers = ", ".join(json.dumps(static(name)) for name in WORKER_FILES)
    script = f"const OFFLINE = {json.dumps(setup)};\nimportScripts({workers});\n"
    return HttpResponse(script, content_type="text/javascript")


@cache
def _release() -> str:
    paths = [settings.PACKAGE / "static" / name for name in OFFLINE_FILES]
    paths += [settings.TEMPLATE_ROOT / name for name in OFFLINE_TEMPLATES]
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
