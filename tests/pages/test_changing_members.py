"""Whoever comes and goes, each open to-do reminds the person who answers for it."""

import random

import pytest

from reminders.services import handovers

STEPS = 60


class SharedList:
    """Takes steps through the API, and keeps its own account of what should follow from them."""

    def __init__(self, people, seed):
        self.people, self.chance = people, random.Random(seed)
        self.founder, *self.guests = people
        self.id = people[self.founder].post("lists/", name="Home")["id"]
        self.roles = {self.founder: "owner"}
        self.todos = []

    def step(self):
        steps = [self.give_role, self.give_role, self.remove, self.add, self.add, self.toggle]
        self.chance.choice(steps)(self.people[self.founder])

    def give_role(self, founder):
        name, role = self.chance.choice(self.guests), self.chance.choice(["owner", "editor"])
        founder.post(f"lists/{self.id}/members/", user=name, role=role)
        self.roles[name] = role

    def remove(self, founder):
        name = self.chance.choice(self.guests)
        if self.roles.pop(name, None):
            founder.delete(f"lists/{self.id}/members/{name}/")
            for todo in self.todos:
                if todo["assignee"] == name:
                    todo["assignee"] = None

    def add(self, _founder):
        creator = self.chance.choice(list(self.roles))
        assignee = self.chance.choice([None, None, *self.roles])
        todo = self.people[creator].add(
            list=self.id, due="2027-03-01T12:00", assignee=assignee, done=self.chance.random() < 0.3
        )
        self.todos.append(todo | {"creator": creator})

    def toggle(self, founder):
        if self.todos:
            todo = self.chance.choice(self.todos)
            todo["done"] = founder.do("reopen" if todo["done"] else "complete", todo)["done"]

    def answering_for(self, todo):
        if named := [each for each in (todo["assignee"], todo["creator"]) if each in self.roles]:
            return named[:1]
        return [name for name, role in self.roles.items() if role == "owner"]

    def expected(self):
        waiting = [todo for todo in self.todos if not todo["done"]]
        return {(name, todo["id"]) for todo in waiting for name in self.answering_for(todo)}

    def reminded(self):
        return {
            (name, todo["id"])
            for name, person in self.people.items()
            for todo in person.get("todos/")["results"]
            if todo["next_reminder"]
        }


@pytest.mark.parametrize("few", [0, handovers.FEW], ids=["by list", "by member"])
@pytest.mark.parametrize("seed", [1, 2])
def test_reminders_follow_every_change_of_members(
    owner, teammate, outsider, monkeypatch, seed, few
):
    monkeypatch.setattr(handovers, "FEW", few)
    people = {each.user.username: each for each in (owner, teammate, outsider)}
    shared = SharedList(people, seed)
    for _ in range(STEPS):
        shared.step()
        assert shared.reminded() == shared.expected()


def test_a_creator_who_comes_back_is_reminded_of_what_was_reopened(owner, teammate, shared):
    todo = teammate.add(list=shared, due="2027-03-01T12:00", done=True)
    teammate.delete(f"lists/{shared}/members/ben/")
    assert owner.do("reopen", todo)["next_reminder"]
    owner.post(f"lists/{shared}/members/", user="ben")
    assert teammate.read(todo)["next_reminder"]
    assert not owner.read(todo)["next_reminder"]
