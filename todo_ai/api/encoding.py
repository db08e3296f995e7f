"""JSON in and out."""

import json
from datetime import date, datetime
from typing import Any

import orjson
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from pydantic import BaseModel
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from reminders.errors import InvalidError
from reminders.services.inputs import WHOLE_BODY, Input, parse
from todo_ai.uploads import Upload, upload_in


def read_body(request: Request) -> Any:
    """JSON whatever the content type, so that a bare `curl -d` works. No body means `{}`."""
    try:
        # Unlike orjson this lets a lone surrogate through, so that its field can be named.
        return json.loads(request.body or b"{}")
    except RecursionError:
        raise InvalidError(WHOLE_BODY, _("This is nested too deeply.")) from None
    except ValueError as error:
        raise InvalidError(WHOLE_BODY, _("This is not valid JSON: %s") % error) from None


def read_upload(request: Request, form: type[Input]) -> tuple[Upload, Input]:
    """Its fields may also be given in the query."""
    is_multipart = request.content_type.startswith("multipart/form-data")
    upload = upload_in(request.FILES if is_multipart else MultiValueDict())
    return upload, parse(form, request.query_params.dict() | request.POST.dict())


def dumps(data: object) -> bytes:
    return orjson.dumps(data, default=_spell, option=orjson.OPT_PASSTHROUGH_DATETIME)


def _spell(value: date | BaseModel) -> Any:
    if isinstance(value, BaseModel):
        return value.model_dump()
    return value.isoformat(timespec="seconds") if isinstance(value, datetime) else value.isoformat()


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self, data: Any, accepted_media_type: Any = None, renderer_context: Any = None
    ) -> bytes:
        return b"" if data is None else dumps(data)
