"""The OpenAPI document."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request


class Schema(SpectacularAPIView):
    """Anyone may ask for it, with no rate limit, so each format is written once."""

    schema = None

    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        renderer = request.accepted_renderer
        return HttpResponse(_written(renderer.media_type), content_type=renderer.media_type)


@cache
def _written(media_type: str) -> Any:
    [renderer] = (each() for each in Schema.renderer_classes if each.media_type == media_type)
    document = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return renderer.render(document, media_type, {})
