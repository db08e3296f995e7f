"""How soon a receipt shows, beside a stock LangChain agent; and what slow chats cost others."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from statistics import median
from typing import Any

import requests
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI

from benchmarks.stage import Stage, report
from examples.langchain_agent import todo_tools
from tests.support.client import ApiClient
from tests.support.installation import Installation
from tests.support.model_server import ModelServer, calls, says
from tests.support.receiver import Receiver
from tests.support.servers import eventually, in_seconds

ROUNDS = 15
WAITING = 50
ADD = calls("add-todos", {"todos": [{"title": "call mum", "when": "tomorrow 3pm"}]})
PLAIN, NOT_PLAIN = "remind me to call mum tomorrow 3pm", "mum expects a call tomorrow 3pm"


def run(stage: Stage) -> None:
    with closing(ModelServer()) as model, stage.alone() as alone:
        alone.set(MODEL="scripted", MODEL_URL=model.url)
        alone.start("serve")
        person = alone.person()
        _receipts(alone, person, model)
        _waiting(alone, person, model)


def _receipts(alone: Installation, person: ApiClient, model: ModelServer) -> None:
    model.delay = 0.5
    model.always = lambda request: (
        says("Added.") if request["messages"][-1]["role"] == "tool" else ADD
    )
    client = ChatOpenAI(model="scripted", base_url=model.url, api_key="none")
    agent = create_agent(client, todo_tools(alone.url, person.token))
    session = requests.Session()
    session.headers["Authorization"] = f"Bearer {person.token}"

    def chat(message: str, source: str) -> None:
        answer = session.post(f"{alone.url}/api/v1/chat/", json={"message": message}).json()
        if (answer["source"], answer["changed"]) != (source, True):
            raise RuntimeError(answer["reply"])

    ways: list[Callable[[], Any]] = [
        lambda: agent.invoke({"messages": [("user", NOT_PLAIN)]}),
        lambda: chat(NOT_PLAIN, "model"),
        lambda: chat(PLAIN, "local"),
    ]
    rounds = [[_seconds(way) for way in ways] for _ in range(ROUNDS)]
    stock, through_model, plain = map(median, zip(*rounds, strict=True))
    print("\nFrom message to receipt, with 500 ms for each model call")
    report("a stock LangChain agent on the same tools", f"{stock * 1000:.0f} ms")
    for name, took, target in (
        ("through the model", through_model, 2),
        ("a plain command", plain, 20),
    ):
        figure = f"{took * 1000:.0f} ms, {stock / took:.2f}x"
        report(name, figure, f"{target}x", met=stock >= target * took)


def _waiting(alone: Installation, person: ApiClient, model: ModelServer) -> None:
    with closing(Receiver()) as receiver, ThreadPoolExecutor(WAITING) as pool:
        person.webhook(receiver.url)

        def measure() -> tuple[float, float]:
            page = median(_seconds(lambda: person.get("todos/")) for _ in range(50))
            receiver.requests.clear()
            for seconds in (2, 3, 4):
                person.add(due=in_seconds(seconds).isoformat())
            delays = [
                (each.at - datetime.fromisoformat(each.body["todos"][0]["due"])).total_seconds()
                for each in receiver.wait_for(3)
            ]
            return page, max(delays)

        calm = measure()
        model.delay, model.always, asked = 25, says("Hm."), len(model.requests)
        for _ in range(WAITING):
            pool.submit(person.post, "chat/", message=NOT_PLAIN)
        eventually(lambda: len(model.requests) == asked + WAITING)
        busy = measure()
        model.closed.set()
    print(f"\nWith nobody, then {WAITING} chats, waiting on a slow model")
    for name, before, during in zip(
        ("listing to-dos", "a reminder's delay"), calm, busy, strict=True
    ):
        figure = f"{before * 1000:.0f} to {during * 1000:.0f} ms"
        report(name, figure, "under 20 ms more", met=during - before < 0.02)


def _seconds(action: Callable[[], Any]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started
