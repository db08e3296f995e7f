"""What to do next: deadline first, then priority, then what finishing it frees."""

DEADLINE_WEIGHT = 12
UNBLOCK_WEIGHT = 2
MOST_UNBLOCKS_COUNTED = 3


def score(days_left: int | None, priority: int, unblocks: int) -> float:
    """Higher is sooner. Anything due today or overdue outranks priority alone."""
    deadline = 0 if days_left is None else DEADLINE_WEIGHT / (1 + max(days_left, 0))
    return deadline + priority + UNBLOCK_WEIGHT * min(unblocks, MOST_UNBLOCKS_COUNTED)
