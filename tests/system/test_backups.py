"""`backup` and `restore`, as an operator runs them."""

import itertools
import json
import shutil
import signal
import sqlite3
import stat
import sys
import threading
import zipfile
from contextlib import closing
from types import SimpleNamespace

import pytest
from click import ClickException
from django.apps import apps
from standardwebhooks import Webhook

from reminders import migrations
from tests.support.client import ApiClient
from tests.support.installation import Installation
from tests.support.receiver import Receiver
from tests.support.servers import eventually, in_seconds
from todo_ai.backups import archive

AWKWARD = 'Tab\there, back\\slash, \\N, "quoted",\r\n中文 🎂'
# The program with something changed first, as a later version or a crash would change it.
PATCHED = "{patch}; from todo_ai.cli import main; main()"
LATER_MIGRATION = """
from django.db import migrations, models
from django.db.models.functions import Upper

def shout(apps, _editor):
    apps.get_model("reminders", "Todo").objects.update(shouted=Upper("title"))

class Migration(migrations.Migration):
    dependencies = [("reminders", "{last}")]
    operations = [
        migrations.CreateModel("Sticker", [("id", models.BigAutoField(primary_key=True))]),
        migrations.AddField("todo", "shouted", models.TextField(null=True)),
        migrations.RunPython(shout),
    ]
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A stopped installation, and the backup that was made while it served and was written to."""
    folder = tmp_path_factory.mktemp("source")
    with closing(Receiver()) as receiver:
        with closing(Installation(folder)) as installation:
            installation.start("serve")
            ada = installation.person()
            secret = ada.webhook(receiver.url)["secret"]
            parent = ada.add("Plan the trip", notes=AWKWARD, tags=["旅行"], due="2199-01-31")
            ada.add("Pack", parent=parent["id"], due="2199-01-31T09:30", repeat="FREQ=MONTHLY")
            todos = [parent, ada.add("Rang before", due=in_seconds(0).isoformat())]
            wait_until_sent(ada, 1)
            todos = [ada.read(todo) for todo in todos]
            with closing(Scribbler(ada)):
                installation.run("backup", "backup.zip")
            ada.add("Made after", due=in_seconds(0).isoformat())
            wait_until_sent(ada, 2)  # Or a copy that is started would send it again.
        yield SimpleNamespace(
            file=folder / "backup.zip",
            data=installation.data,
            receiver=receiver,
            secret=secret,
            ada=ada,
            todos=todos,
        )


def wait_until_sent(person, count):
    def states():
        return [each["deliveries"][0]["state"] for each in person.feed()]

    eventually(lambda: states() == ["sent"] * count)


@pytest.fixture(scope="module")
def moved(source, postgres, tmp_path_factory):
    """The backup restored on PostgreSQL, and a backup of that."""
    moved = Installation(tmp_path_factory.mktemp("moved"), DATABASE_URL=postgres.new_database())
    moved.run("restore", source.file)
    moved.run("backup", "moved.zip")
    return moved


class Scribbler(threading.Thread):
    """Keeps adding to-dos, each with one tag."""

    def __init__(self, person):
        super().__init__()
        self._person, self._enough = person, threading.Event()
        self.start()

    def run(self):
        while not self._enough.wait(0.02):
            self._person.add("Scribble", tags=["scribbled"])

    def close(self):
        self._enough.set()
        self.join()


@pytest.fixture
def occupied(brand_new, source):
    """An installation that has gone on since the backup."""
    shutil.copytree(source.data, brand_new.data)
    return brand_new


def query(installation, sql):
    with closing(sqlite3.connect(installation.data / "todo-ai.sqlite3")) as database, database:
        return database.execute(sql).fetchall()


def has_later_todo(installation):
    return bool(query(installation, "SELECT 1 FROM reminders_todo WHERE title = 'Made after'"))


def patch(installation, code):
    installation.program = [sys.executable, "-c", PATCHED.format(patch=code)]


def rows_in(path):
    """Each table's rows, by column name. The databases space JSON differently."""

    def plain(value):
        return json.loads(value) if str(value).startswith(("{", "[")) else value

    with zipfile.ZipFile(path) as file:
        return {
            name: sorted(
                json.dumps(
                    dict(zip(table["columns"], map(plain, row), strict=True)), sort_keys=True
                )
                for row in itertools.chain(*map(json.loads, file.open(f"tables/{name}.jsonl")))
            )
            for name, table in json.loads(file.read("manifest.json"))["tables"].items()
        }


def rewritten(path, target, change):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(target, "w") as new:
        entries = {name: old.read(name) for name in old.namelist()}
        manifest = json.loads(entries["manifest.json"])
        change(entries, manifest)
        for name, content in (entries | {"manifest.json": json.dumps(manifest)}).items():
            new.writestr(name, content)
    return target


def test_a_backup_is_private_and_of_one_moment(source):
    assert stat.S_IMODE(source.file.stat().st_mode) == 0o600
    rows = rows_in(source.file)
    scribbles = sum("Scribble" in row for row in rows["reminders_todo"])
    assert scribbles == sum("scribbled" in row for row in rows["reminders_tag"]) > 0


def test_every_row_survives_postgresql_and_back(source, moved, occupied, tmp_path):
    assert "--replace" in occupied.attempt("restore", moved.folder / "moved.zip").stderr
    assert has_later_todo(occupied)
    occupied.run("restore", moved.folder / "moved.zip", "--replace")
    occupied.run("backup", "back.zip")
    assert rows_in(tmp_path / "back.zip") == rows_in(source.file)
    [kept] = (occupied.data / "backups").iterdir()
    assert any("Made after" in row for row in rows_in(kept)["reminders_todo"])


def test_under_another_key_what_fell_due_still_arrives(source, moved, alone, tmp_path):
    def bring_forward(entries, _manifest):
        name = "tables/reminders_reminder.jsonl"
        entries[name] = entries[name].replace(b"2199-01-31 01:30", b"2020-01-31 01:30")

    alone.set(DATABASE_URL=moved.environment["TODO_AI_DATABASE_URL"], SECRET_KEY="another key")
    file = rewritten(source.file, tmp_path / "old.zip", bring_forward)
    output = alone.run("restore", file, "--replace")
    assert "must sign in again" in output
    assert "to be sent at the next start: 1" in output
    alone.start("serve")
    request = source.receiver.wait_for(3)[2]
    body = Webhook(source.secret).verify(request.raw, request.headers)
    assert (body["todos"][0]["title"], body["late"]) == ("Pack", True)

    ada = ApiClient(alone.http, source.ada.token)
    assert [ada.read(todo) for todo in source.todos] == source.todos
    [(given_after_the_backup,)] = query(source, "SELECT max(id) FROM reminders_todo")
    assert int(ada.add()["id"]) > given_after_the_backup
    assert "in use" in alone.attempt("restore", file, "--replace").stderr


def test_sqlite_is_not_replaced_while_it_is_open(occupied, source):
    with closing(sqlite3.connect(occupied.data / "todo-ai.sqlite3")) as other:
        other.execute("SELECT 1 FROM reminders_user").fetchall()
        assert "in use" in occupied.attempt("restore", source.file, "--replace").stderr


def test_a_damaged_database_can_be_replaced(occupied, source):
    database = occupied.data / "todo-ai.sqlite3"
    query(occupied, "PRAGMA wal_checkpoint(TRUNCATE)")
    damaged = database.read_bytes()[:50_000]
    database.write_bytes(damaged)
    assert "is damaged" in occupied.attempt("restore", source.file).stderr
    occupied.run("restore", source.file, "--replace")
    assert query(occupied, "SELECT username FROM reminders_user") == [("ada",)]
    assert next(occupied.data.glob("backups/*/todo-ai.sqlite3")).read_bytes() == damaged


def test_damage_anywhere_in_the_file_is_noticed_or_harmless(source, tmp_path):
    def contents(data):
        (tmp_path / "copy.zip").write_bytes(data)
        try:
            with archive.reading(tmp_path / "copy.zip") as backup:
                rows = [list(backup.rows(name)) for name in backup.manifest.tables]
                return backup.manifest, backup.secret_key, rows
        except ClickException as refusal:
            return "is damaged" in refusal.message

    whole = source.file.read_bytes()
    intact = contents(whole)
    assert intact[1] == (source.data / "secret-key").read_text()
    for at in range(0, len(whole), len(whole) // 100):
        assert contents(whole[:at]) is True
        assert contents(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]) in (True, intact)


def test_rows_that_the_database_refuses_change_nothing(occupied, source, tmp_path):
    def orphan(entries, manifest):
        entries["tables/reminders_todolist.jsonl"] = b""
        manifest["tables"]["reminders_todolist"]["rows"] = 0

    file = rewritten(source.file, tmp_path / "orphans.zip", orphan)
    assert "refused the backup" in occupied.attempt("restore", file, "--replace").stderr
    assert has_later_todo(occupied)


def test_a_killed_restore_leaves_the_old_data_or_the_new_with_its_key(alone, source):
    def killed_at(module, function):
        kill = f"lambda *_: os.kill(os.getpid(), {signal.SIGKILL:d})"
        start = "import os, todo_ai.startup as s; s.set_up_django()"
        patch(alone, f"{start}; import todo_ai.backups.{module} as m; m.{function} = {kill}")
        assert alone.attempt("restore", source.file, "--replace").returncode == -signal.SIGKILL
        patch(alone, "pass")

    alone.run("adduser", "ben")
    old_key = (alone.data / "secret-key").read_text()
    killed_at("tables", "set_last_id")
    assert query(alone, "SELECT username FROM reminders_user") == [("ben",)]
    assert (alone.data / "secret-key").read_text() == old_key
    killed_at("keys", "_take")
    alone.run("token", "ada")
    assert (alone.data / "secret-key").read_text() == (source.data / "secret-key").read_text()


def test_an_upgrade_keeps_a_copy_which_either_version_restores(occupied, tmp_path):
    [(last,)] = query(occupied, "SELECT max(name) FROM django_migrations WHERE app = 'reminders'")
    later = shutil.copytree(migrations.__path__[0], tmp_path / "later")
    (later / "9999_later.py").write_text(LATER_MIGRATION.format(last=last))
    patch(occupied, "import todo_ai.settings as s; s.MIGRATION_MODULES = {'reminders': 'later'}")
    occupied.start("serve").kill()
    [copy] = (occupied.data / "backups").iterdir()
    assert copy.name == "before-upgrade-reminders.9999_later.zip"
    occupied.run("restore", copy, "--replace")
    assert ("PACK",) in query(occupied, "SELECT shouted FROM reminders_todo")

    patch(occupied, "pass")
    [newer] = occupied.data.glob("backups/before-restore-*")
    assert "newer version" in occupied.attempt("restore", newer, "--check").stderr
    occupied.run("restore", copy, "--replace")
    assert not query(occupied, "SELECT name FROM sqlite_master WHERE name = 'reminders_sticker'")
    assert has_later_todo(occupied)


def test_backup_refuses_what_would_mislead_or_overwrite(occupied, source, tmp_path):
    shutil.copy(source.file, tmp_path / "earlier.zip")
    assert "exists" in occupied.attempt("backup", "earlier.zip").stderr
    assert "exists" in occupied.attempt("backup", "data/todo-ai.sqlite3", "--replace").stderr
    zipfile.ZipFile(tmp_path / "photos.zip", "w").close()
    assert not archive.is_backup(tmp_path / "photos.zip")
    occupied.set(SECRET_KEY="not the key of this database")
    assert "TODO_AI_SECRET_KEY" in occupied.attempt("backup", "earlier.zip", "--replace").stderr
    occupied.set(DATA_DIR=tmp_path / "misspelt")
    assert "nothing to back up" in occupied.attempt("backup", "earlier.zip", "--replace").stderr
    assert (tmp_path / "earlier.zip").read_bytes() == source.file.read_bytes()


def test_no_column_is_of_a_kind_that_the_databases_spell_differently():
    """One of these needs a conversion in `backups.loading` first."""
    fields = [field for model in apps.get_models() for field in model._meta.concrete_fields]
    kinds = {field.get_internal_type() for field in fields}
    assert not kinds & {"BinaryField", "DecimalField", "DurationField"}
    assert not [field for field in fields if field.generated]
