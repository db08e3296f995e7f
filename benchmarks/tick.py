"""Prints the seconds that a tick takes with few and with many reminders, on the set database."""

import timeit

from todo_ai.startup import set_up_django

# Each of a thousand people follows each of a thousand to-dos.
A_MILLION = """
    INSERT INTO reminders_reminder
        (user_id, todo_id, kind, following, muted, active, planned_at, fire_at, error)
    SELECT person.id, todo.id, 'deadline', TRUE, FALSE, TRUE, created, due_at, ''
    FROM reminders_user person, reminders_todo todo WHERE person.id != todo.creator_id
"""


def main() -> None:
    from benchmarks.population import populate, run_sql
    from reminders.engine.scheduler import Scheduler

    def measure() -> None:
        run_sql("ANALYZE")
        print(min(timeit.repeat(Scheduler().tick, number=200, repeat=10)) / 200)

    populate(50, 1)
    measure()
    populate(1000, 1)
    run_sql(A_MILLION)
    measure()


if __name__ == "__main__":
    set_up_django()
    main()
