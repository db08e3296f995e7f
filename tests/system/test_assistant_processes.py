import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.support.common import CHECKOUT
from tests.support.model_server import TRICKLE, calls, says
from tests.support.servers import eventually, in_seconds
from todo_ai.assistant.conversations import HOLD_MARGIN

ADD = calls("add-todos", {"todos": [{"title": "dentist", "when": "tomorrow 3pm"}]})
MESSAGE = {"message": "the tooth thing needs sorting, and so on", "message_id": "m"}


def test_another_programs_model_settings_send_nothing(alone, model):
    alone.environment |= {"OPENAI_BASE_URL": model.url, "OPENAI_API_KEY": "sk-theirs"}
    alone.start("serve")
    assert "No model is set" in alone.person().post("chat/", **MESSAGE)["reply"]
    assert model.requests == []


def test_a_message_cut_off_by_a_kill_goes_on_in_another_process(alone, model):
    alone.set(MODEL="m", MODEL_URL=model.url, MODEL_TIMEOUT=60)
    alone.environment["OPENAI_API_KEY"] = "sk-theirs"
    server = alone.start("serve")
    ada = alone.person()
    model.script = [ADD, TRICKLE, says("That is all.")]
    with ThreadPoolExecutor() as pool:
        pool.submit(ada.post, "chat/", **MESSAGE)
        eventually(lambda: len(model.requests) == 2, 60)
        server.kill()
    # Rather than wait out the dead process's hold on the message, make it older.
    with closing(sqlite3.connect(alone.data / "todo-ai.sqlite3")) as database, database:
        aged = f"datetime(held_until, '-{60 + HOLD_MARGIN.seconds} seconds')"
        update = f"UPDATE assistant_exchange SET held_until = {aged} WHERE held_until IS NOT NULL"
        assert database.execute(update).rowcount == 1
    alone.start("serve")
    assert ada.post("chat/", **MESSAGE)["reply"].startswith("To-do: dentist")
    assert ada.titles() == ["dentist"]
    assert "sk-theirs" not in str(model.headers)


def test_fifty_people_waiting_on_the_model_hold_up_no_page_or_reminder(alone, model, receiver):
    alone.set(MODEL="m", MODEL_URL=model.url)
    alone.start("serve")
    ada = alone.person()
    ada.webhook(receiver.url)
    model.always, model.delay = says("Hm."), 60
    with ThreadPoolExecutor(50) as pool:
        chats = [pool.submit(ada.post, "chat/", message="the tooth thing") for _ in range(50)]
        eventually(lambda: len(model.requests) == 50, 25)
        ada.add(due=in_seconds(0).isoformat())
        receiver.wait_for(1)
        assert not any(each.done() for each in chats)
        model.closed.set()
    assert {each.result()["error"] for each in chats} == {None}


def test_the_example_agent(alone, model):
    alone.start("serve")
    ada = alone.person()
    model.script = [ADD, says("Added.")]
    settings = {"TODO_URL": alone.url, "MODEL": "m", "MODEL_URL": model.url, "MODEL_KEY": "k"}
    settings["TODO_TOKEN"] = ada.post("tokens/", scope="agent")["token"]
    example = CHECKOUT / "examples/langchain_agent.py"
    said = subprocess.check_output([sys.executable, example, "dentist"], env=settings, text=True)
    assert (said, ada.titles()) == ("Added.\n", ["dentist"])
