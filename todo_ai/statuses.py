"""The HTTP status of each kind of refusal, for pages and REST alike."""

from typing import TypeVar

from django.http import HttpResponse

from reminders import errors

Response = TypeVar("Response", bound=HttpResponse)

STATUSES = {
    errors.InvalidError: 400,
    errors.QuotaError: 429,
    errors.DeniedError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.ThrottledError: 429,
}


def status_of(refusal: errors.RefusedError) -> int:
    return next((status for kind, status in STATUSES.items() if isinstance(refusal, kind)), 400)


def as_refused(response: Response, refusal: errors.RefusedError) -> Response:
    response.status_code = status_of(refusal)
    if refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    return response
