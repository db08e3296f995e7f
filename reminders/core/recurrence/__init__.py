"""Repeat rules: reading them, finding their occurrences and saying them in words."""

from .errors import RuleError
from .lunar import LunarDate, date_to_lunar, day_of_solar_term, lunar_to_date
from .rule import Rule
from .series import Series
from .starting import after_completion, start_series
from .syntax import LONGEST_RULE
from .wording import describe

__all__ = [
    "LONGEST_RULE",
    "LunarDate",
    "Rule",
    "RuleError",
    "Series",
    "after_completion",
    "date_to_lunar",
    "day_of_solar_term",
    "describe",
    "lunar_to_date",
    "start_series",
]
