"""The HTTP status of each kind of refusal, for pages and REST alike."""

from reminders import errors

STATUSES = {
    errors.InvalidError: 400,
    errors.DeniedError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.ThrottledError: 429,
}


def status_of(refusal: errors.RefusedError) -> int:
    return next((status for kind, status in STATUSES.items() if isinstance(refusal, kind)), 400)
