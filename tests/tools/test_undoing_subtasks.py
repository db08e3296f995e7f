"""An open subtask reopens its parent, and undoing its arrival finishes the parent again."""

import pytest


@pytest.fixture
def finished(owner):
    return owner.do("complete", owner.add("Move house"))


def test_undoing_a_new_subtask_finishes_the_parent_again(owner, finished):
    owner.use("add-todos", todos=[{"title": "Return the keys", "parent": finished["id"]}])
    assert owner.titles() == ["Move house", "Return the keys"]
    assert owner.use("undo")["data"]["kept"] == []
    assert (owner.titles(), owner.read(finished)["done_at"]) == ([], finished["done_at"])


def test_undoing_an_adoption_finishes_the_parent_again(owner, finished):
    keys = owner.add("Return the keys")
    owner.add("Find the spare", parent=keys["id"])
    owner.use("update-todos", todos=[{"id": keys["id"], "parent": finished["id"]}])
    assert owner.use("undo")["data"]["kept"] == []
    assert owner.titles() == ["Return the keys", "Find the spare"]


def test_a_parent_stays_open_over_a_subtask_that_the_undo_keeps(owner, finished):
    added = owner.use("add-todos", todos=[{"title": "Keys", "parent": finished["id"]}])
    owner.edit(added["data"]["todos"][0], notes="Both sets")
    owner.use("undo")
    assert owner.titles() == ["Move house", "Keys"]


@pytest.mark.parametrize("way", ["restore", "undo"])
def test_an_open_subtask_that_leaves_the_trash_reopens_its_parent(owner, way):
    parent = owner.add("Move house")
    keys = owner.add("Return the keys", parent=parent["id"])
    owner.approve(owner.tool("delete-todos", ids=[keys["id"]]))
    owner.do("complete", parent)
    if way == "restore":
        owner.do("restore", keys)
    else:
        owner.use("undo")
    assert owner.titles() == ["Move house", "Return the keys"]
