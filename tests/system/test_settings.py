import pytest

from todo_ai import config


@pytest.mark.parametrize(
    ("given", "as_browsers_send_it"),
    [
        ("https://Todo.Example.org:443/", "https://todo.example.org"),
        ("https://待办.example", "https://xn--wfr131a.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_base_url_is_spelt_as_an_origin(tmp_path, given, as_browsers_send_it):
    environ = {"TODO_AI_DATA_DIR": str(tmp_path), "TODO_AI_BASE_URL": given}
    assert config.load(environ).base_url == as_browsers_send_it
