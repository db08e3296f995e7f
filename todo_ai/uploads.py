"""The file of a multipart request, for pages and REST alike."""

from typing import Any, NamedTuple

from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from reminders.errors import InvalidError


class Upload(NamedTuple):
    name: str
    data: bytes


def upload_in(files: "MultiValueDict[str, Any]") -> Upload:
    if len(files.getlist("file")) != 1:
        raise InvalidError("file", _("Send one file, as the multipart field “file”."))
    file = files.getlist("file")[0]
    return Upload(file.name, file.read())
