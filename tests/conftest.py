"""Starts the database that was asked for, then Django. The fixtures are in support/fixtures.py."""

import gc
import os
import shutil
import tempfile
from pathlib import Path

import django
import pytest
from django.conf import settings
from django.db.models.signals import post_migrate
from hypothesis import settings as hypothesis

from tests.support.common import need
from tests.support.servers import Postgres, find_program
from todo_ai.config import forget_foreign_variables
from tools.apps import load_tools

TESTS = Path(__file__).parent
STANDALONE = ("browser", "core", "manual", "system")

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--database", choices=["sqlite", "postgresql"], default="sqlite")


def pytest_configure(config):
    if config.getoption("numprocesses") and not hasattr(config, "workerinput"):
        return  # This process only hands out tests; each worker has a database of its own.
    folder = tempfile.mkdtemp(prefix="todo-ai-tests-")
    config.add_cleanup(lambda: shutil.rmtree(folder))
    for name in [name for name in os.environ if name.startswith("TODO_AI_")]:
        del os.environ[name]
    os.environ |= {"TODO_AI_DATA_DIR": folder, "TODO_AI_ALLOWED_NETWORKS": "127.0.0.0/8"}
    forget_foreign_variables()
    if config.getoption("database") == "postgresql" and find_program("initdb"):
        postgres = Postgres()
        config.add_cleanup(postgres.close)
        os.environ["TODO_AI_DATABASE_URL"] = postgres.url()
    else:
        # A file, so that threads share it as they do in use.
        database = settings.DATABASES["default"]
        database["TEST"] = {"NAME": f"{folder}/test.sqlite3"}
        database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    # Each test client loads the middleware, which would otherwise list every static file.
    settings.WHITENOISE_AUTOREFRESH = True
    gc.set_threshold(50_000)
    django.setup()
    load_tools()
    # Nothing reads Django's permissions, which it would write again after each flush.
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
    config.pluginmanager.import_plugin("tests.support.fixtures")


def pytest_collection_finish():
    gc.freeze()


def pytest_runtest_setup(item):
    if item.config.getoption("database") == "postgresql":
        need("initdb", "PostgreSQL")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.relative_to(TESTS).parts[0] in STANDALONE:
            item.add_marker("standalone")
