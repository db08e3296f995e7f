"""To-dos that a message may be about. Without their ids, a small model invents some."""

import re
from functools import reduce
from operator import or_

from django.db.models import Q

from reminders.core.text import fold
from reminders.models.todos import OPEN
from todo_ai.assistant import trust
from todo_ai.assistant.turns import Turn

# Words, and each pair of neighbouring Chinese characters.
TERM = re.compile(r"\b([a-z]{3,})|(?=([\u3400-\u9fff]{2}))")
COMMON = re.compile(
    "about|and|are|but|can|for|from|had|has|have|one|out|should|that|the|then|there|this|was|what"
    "|when|will|with|you"
)
MOST_TERMS = 30
MOST_CANDIDATES = 200
MOST_HINTS = 5


def for_message(turn: Turn) -> str:
    """Only those in the person's own words: anyone else's would make every write a proposal."""
    found = (word or pair for word, pair in TERM.findall(fold(turn.message)))
    terms = [each for each in dict.fromkeys(found) if not COMMON.fullmatch(each)][:MOST_TERMS]
    if not terms:
        return ""
    any_term = reduce(or_, (Q(search_text__contains=each) for each in terms))
    candidates = turn.context.access.todos().filter(OPEN, any_term).order_by("-id")
    titles = dict(candidates.values_list("id", "title")[:MOST_CANDIDATES])
    shared = {
        todo_id: sum(each in fold(title) for each in terms) for todo_id, title in titles.items()
    }
    best = sorted((each for each in shared if shared[each]), key=lambda each: -shared[each])[
        :MOST_HINTS
    ]
    if not best:
        return "No existing to-do has these words."
    others = trust.written_by_others(turn.user, best)
    own = [each for each in best if each not in others]
    listed = "; ".join(f'id {each} "{titles[each][:80]}"' for each in own)
    return f"Existing to-dos that may be meant: {listed}." if own else ""
