"""Subtasks and dependencies."""


def test_subtasks_are_finished_and_reopened_with_their_parent(owner, clock):
    parent = owner.add("Trip")
    early = owner.add("Book", parent=parent["id"])
    owner.add("Socks", parent=owner.add("Pack", parent=parent["id"])["id"])
    owner.do("complete", early)
    clock.skip(minutes=1)
    owner.do("complete", parent)
    assert owner.titles() == []
    owner.do("reopen", parent)
    assert owner.titles() == ["Trip", "Pack", "Socks"]


def test_reopening_a_subtask_reopens_its_parent(owner):
    parent = owner.add("Trip")
    child = owner.add("Book", parent=parent["id"])
    owner.add("Pack", parent=parent["id"])
    owner.do("complete", parent)
    owner.do("reopen", child)
    assert owner.titles() == ["Trip", "Book"]


def test_restoring_brings_back_only_what_was_deleted_together(owner, clock):
    parent = owner.add("Trip")
    owner.trash(owner.add("Unwanted", parent=parent["id"]))
    child = owner.add("Pack", parent=parent["id"])
    clock.skip(minutes=1)
    owner.trash(parent)
    assert owner.titles() == []
    owner.do("restore", parent)
    assert owner.titles() == ["Trip", "Pack"]
    owner.trash(parent)
    owner.do("restore", child)
    assert owner.titles() == ["Trip", "Pack"]


def test_subtasks_stay_on_their_parents_list(owner, shared):
    parent = owner.add("Trip", list=shared)
    child = owner.add("Pack", parent=parent["id"], assignee="ben")
    assert child["list"] == shared
    inbox = owner.get("lists/")["results"][0]["id"]
    elsewhere = {"title": "Book", "parent": parent["id"], "list": inbox}
    assert owner.refused(400, "POST", "todos/", elsewhere) == {"list"}
    owner.edit(parent, list=inbox)
    assert (owner.read(child)["list"], owner.read(child)["assignee"]) == (inbox, None)
    assert owner.edit(child, list=shared)["parent"] is None


def test_nesting_is_limited_and_cannot_loop(owner):
    chain = [owner.add("Level 1")]
    for level in range(2, 6):
        chain.append(owner.add(f"Level {level}", parent=chain[-1]["id"]))
    sixth = {"title": "Level 6", "parent": chain[-1]["id"]}
    assert owner.refused(400, "POST", "todos/", sixth) == {"parent"}
    top = f"todos/{chain[0]['id']}/"
    for parent in (chain[0], chain[2], owner.add("Above")):
        assert owner.refused(400, "PATCH", top, {"parent": parent["id"]}) == {"parent"}
    assert owner.read(chain[0]) == chain[0]


def test_a_cycle_of_blockers_is_refused(owner):
    first = owner.add("First")
    second = owner.add("Second", blocked_by=[first["id"]])
    third = owner.add("Third", blocked_by=[second["id"], first["id"]])
    assert third["blocked"]
    for blocker in (first, second, third):
        cycle = {"blocked_by": [blocker["id"]], "title": "Changed"}
        assert owner.refused(400, "PATCH", f"todos/{first['id']}/", cycle) == {"blocked_by"}
    assert owner.read(first) == first


def test_a_cycle_through_the_trash_is_refused_too(owner):
    first = owner.add("First")
    middle = owner.add("Middle", blocked_by=[first["id"]])
    last = owner.add("Last", blocked_by=[middle["id"]])
    owner.trash(middle)
    assert (owner.read(last)["blocked_by"], owner.read(last)["blocked"]) == ([], False)
    owner.refused(400, "PATCH", f"todos/{first['id']}/", {"blocked_by": [last["id"]]})


def test_a_private_blocker_is_hidden_from_teammates_and_survives_them(owner, teammate, shared):
    private = owner.add("Buy the present")
    party = owner.add("Party", list=shared, blocked_by=[private["id"]])
    assert teammate.read(party)["blocked_by"] == []
    history = teammate.get(f"todos/{party['id']}/history/")["results"]
    assert history[0]["fields"]["blocked_by"]["after"] == []
    teammate.edit(party, blocked_by=[])
    assert owner.read(party)["blocked_by"] == [private["id"]]


def test_a_new_subtask_reopens_a_finished_parent(owner):
    parent = owner.add("Trip", done=True)
    owner.add("Done before", parent=parent["id"], done=True)
    assert owner.titles() == []
    owner.add("Pack", parent=parent["id"])
    assert owner.titles() == ["Trip", "Pack"]
