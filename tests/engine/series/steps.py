"""What tests of repeating to-dos do over and over."""

DAILY = "FREQ=DAILY"


def ticks(person, todo, count):
    """The due value after each of that many ticks."""
    return [person.do("complete", todo)["due"] for _ in range(count)]


def record(person, todo):
    rows = person.get(f"todos/{todo['id']}/occurrences/?limit=200")["results"]
    return [(row["due"][5:16], row["state"]) for row in reversed(rows)]


def rings(person, clock, todo, count):
    """The next firings, each checked to arrive when it was promised."""
    times = []
    for _ in range(count):
        times.append(person.read(todo)["next_reminder"])
        clock.tick(times[-1])
        assert any(todo["id"] in n["todos"] and n["created"] == times[-1] for n in person.feed())
    return times
