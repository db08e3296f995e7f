import re
import socket
import stat

import pytest

from tests.support.servers import free_port


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ada:hunter2@127.0.0.1/todo"),
        ("DATABASE_URL", "postgresql://ada:hunter2/x@127.0.0.1/todo"),
        ("DATABASE_URL", "postgresql://ada:hunter2@127.0.0.1:CLOSED/todo"),
        ("DATABSE_URL", "postgresql://ada:hunter2@127.0.0.1/todo"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hunter2/x@127.0.0.1"),
        ("BASE_URL", "todo.example.org"),
        ("BASE_URL", "https://example.org/todo"),
        ("ALLOWED_NETWORKS", "10.0.0.0/8,lan"),
        ("SECRET_KEY_FILE", "missing-file"),
        ("DATA_DIR", "/dev/null/data"),
    ],
)
def test_a_bad_setting_stops_the_start_with_its_name(alone, name, value):
    alone.set(**{name: value.replace("CLOSED", str(free_port()))})
    result = alone.attempt("serve", "--port", str(alone.port))
    assert result.returncode == 1
    assert f"TODO_AI_{name}:" in result.stderr
    assert "Traceback" not in result.stderr
    assert "hunter2" not in result.stderr


def test_a_port_in_use_is_named(alone):
    with socket.create_server(("127.0.0.1", alone.port)):
        result = alone.attempt("serve", "--port", str(alone.port))
    assert f"--port {alone.port}: Address already in use" in result.stderr


def test_a_role_names_what_it_lacks(alone, postgres, redis):
    settings = {
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis.url,
        "BASE_URL": alone.url,
    }
    for name, value in settings.items():
        assert f"TODO_AI_{name}:" in alone.attempt("worker").stderr
        alone.set(**{name: value})
    assert "todo-ai migrate" in alone.attempt("scheduler").stderr
    alone.run("migrate")
    redis.client.config_set("requirepass", "hunter2")
    assert "TODO_AI_REDIS_URL:" in alone.attempt("scheduler").stderr


def test_other_programs_variables_do_not_count(brand_new):
    elsewhere = f"postgresql://127.0.0.1:{free_port()}/other"
    brand_new.environment |= {"DATABASE_URL": elsewhere, "DJANGO_SETTINGS_MODULE": "other.settings"}
    brand_new.run("adduser", "ada")
    for name in ("secret-key", "todo-ai.sqlite3"):
        assert stat.S_IMODE((brand_new.data / name).stat().st_mode) == 0o600


def test_accounts_and_tokens_are_all_or_nothing(alone):
    links = alone.run("adduser", "ada", "小明", "--language", "zh-hans").splitlines()
    assert [link.split("/")[3] for link in links] == ["set-password"] * 2
    assert "ADA: username: That username is taken" in alone.attempt("adduser", "ben", "ADA").stderr
    missing = alone.attempt("token", "ada", "ben")
    assert (missing.returncode, missing.stdout) == (1, "")
    assert len(set(alone.run("token", "ada", "小明", "--scope", "read").split("\n")[:-1])) == 2


def test_a_different_secret_key_is_noticed(alone, tmp_path):
    alone.run("adduser", "ada")
    (tmp_path / "key").write_text("another key altogether, of a good length\n")
    alone.set(SECRET_KEY_FILE=tmp_path / "key")
    assert "TODO_AI_SECRET_KEY:" in alone.attempt("token", "ada").stderr
    alone.run("adopt-key", "--yes")
    assert alone.run("token", "ada").startswith("tdai_")


@pytest.mark.parametrize(
    ("djangos", "ours"), [("createsuperuser", "adduser"), ("changepassword", "password-link")]
)
def test_djangos_account_commands_give_way_to_ours(brand_new, djangos, ours):
    result = brand_new.attempt(djangos, "ada", "--database", "default")
    assert result.returncode == 1
    assert f"todo-ai {ours}" in result.stderr


def test_a_start_loads_only_what_it_needs(alone):
    def packages(output):
        return set(re.findall(r"^import time:.*\| +(\w+)\.", output, re.MULTILINE))

    alone.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    on_first_use = {"apprise", "bs4", "holidays", "mcp", "openai", "psycopg", "redis", "requests"}
    for_serving = {"aiohttp", "celery", "rest_framework", "uvicorn"}
    assert packages(alone.attempt("adduser", "ada").stderr) & (on_first_use | for_serving) == set()
    assert packages(alone.start("serve").output) & (on_first_use | for_serving) == for_serving
