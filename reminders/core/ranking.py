"""What to do next: deadline first, then priority, then what finishing it frees."""

PRIORITIES = {"none": 0, "low": 3, "medium": 5, "high": 7, "urgent": 9}

DEADLINE_WEIGHT = 12
UNBLOCK_WEIGHT = 2
MOST_UNBLOCKS_COUNTED = 3


def priority_word(priority: int) -> str:
    """1 to 3 are low, 4 and 5 medium, 6 and 7 high, and the rest urgent."""
    return next((word for word, level in PRIORITIES.items() if priority <= level), "urgent")


def score(days_left: int | None, priority: int, unblocks: int) -> float:
    """Higher is sooner. Anything due today or overdue outranks priority alone."""
    deadline = 0 if days_left is None else DEADLINE_WEIGHT / (1 + max(days_left, 0))
    return deadline + priority + UNBLOCK_WEIGHT * min(unblocks, MOST_UNBLOCKS_COUNTED)
