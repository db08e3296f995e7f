"""Why a service said no. Each way in turns these into its own kind of answer."""

from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

HOUR = 3600


class RefusedError(Exception):
    """Nothing was changed. `errors` maps each field to messages for a person."""

    # In seconds, where waiting may help.
    retry_after: int | None = None

    def __init__(self, field: str, message: "StrOrPromise") -> None:
        super().__init__(f"{field}: {message}")
        self.errors = {field: [str(message)]}

    @classmethod
    def of(cls, errors: dict[str, list[str]]) -> Self:
        field, messages = next(iter(errors.items()))
        refusal = cls(field, messages[0])
        refusal.errors = errors
        return refusal


class InvalidError(RefusedError):
    pass


class DeniedError(RefusedError):
    """The person can see it, but their role does not allow this."""


class NotFoundError(RefusedError):
    """It does not exist, or it is someone else's; the two look the same."""


class ConflictError(RefusedError):
    pass


class ThrottledError(RefusedError):
    def __init__(self, field: str, message: "StrOrPromise", seconds: int = HOUR) -> None:
        super().__init__(field, message)
        self.retry_after = seconds


class QuotaError(DeniedError):
    """The person has as many as they may. A program should stay away until they have made room."""

    retry_after = HOUR
