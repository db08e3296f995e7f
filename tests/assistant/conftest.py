import pytest

from tests.support.model_server import ModelServer
from todo_ai.config import ModelConfig


@pytest.fixture
def model(settings):
    """A scripted server behind the real client. `model.named(...)` changes the settings."""
    server = ModelServer()

    def named(name="llama3:8b", **options):
        settings.MODEL = ModelConfig(name, server.url, **{"key": "sk-ours"} | options)

    server.named = named
    named()
    yield server
    server.close()
