"""A subtask is on its parent's list, whatever else the same batch moves."""

import pytest


def update(person, *todos):
    person.use("update-todos", todos=list(todos))


def place(person, todo):
    read = person.read(todo)
    return read["list"], read["parent"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_new_subtask_follows_a_parent_that_moves(owner, shared, order):
    top = owner.add("Move house")
    parent, step = owner.add("Pack", parent=top["id"]), owner.add("Buy boxes")
    changes = [{"id": top["id"], "list": shared}, {"id": step["id"], "parent": parent["id"]}]
    update(owner, *changes[::order])
    assert place(owner, step) == (shared, parent["id"])


def test_a_subtask_does_not_follow_the_parent_that_it_leaves(owner, shared):
    old, new = owner.add("Old"), owner.add("New")
    step = owner.add("Private", parent=old["id"])
    update(owner, {"id": old["id"], "list": shared}, {"id": step["id"], "parent": new["id"]})
    assert place(owner, step) == (new["list"], new["id"])


def test_a_subtask_that_is_moved_with_its_parent_stays_under_it(owner, shared):
    parent = owner.add("Pack")
    step = owner.add("Buy boxes", parent=parent["id"])
    update(owner, {"id": step["id"], "list": shared}, {"id": parent["id"], "list": shared})
    assert place(owner, step) == (shared, parent["id"])
    owner.use("undo")
    assert place(owner, step) == (parent["list"], parent["id"])
