"""What anyone may fetch."""

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from reminders.models import Installation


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
        "start_url": "/",
        "display": "standalone",
        "background_color": "#ffffff",
        "theme_color": "#ffffff",
        "icons": [{"src": static("icon.svg"), "sizes": "any", "type": "image/svg+xml"}],
    }
    return JsonResponse(description, content_type="application/manifest+json")
