from django.apps import apps

from reminders.engine.tasks import tidy_up
from tests.support.model_server import calls


def test_no_table_of_tools_or_chat_grows_for_ever(owner, model, clock):
    tables = [
        table
        for app in ("tools", "assistant")
        for table in apps.get_app_config(app).get_models()
        if table.__name__ != "ToolVersion"
    ]
    overdue = owner.add("Tax", due="2027-01-05")
    add = {"todos": [{"title": "dentist"}]}
    model.script = [calls("add-todos", add, "delete-todos", {"ids": [overdue["id"]]})]
    owner.post("chat/", message="the tooth thing needs sorting")

    def with_rows_after(days):
        clock.skip(days=days)
        tidy_up()
        return [table for table in tables if table.objects.exists()]

    assert with_rows_after(89) == tables
    assert with_rows_after(2) == []
    assert owner.tool("undo")["status"] == "NOT_FOUND"
    assert owner.titles() == ["Tax", "dentist"]
