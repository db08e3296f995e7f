"""An outside LangChain agent on Todo AI's tools, over REST.

    pip install langchain langchain-openai requests
    TODO_URL=http://127.0.0.1:8000 TODO_TOKEN=... MODEL=... MODEL_URL=... MODEL_KEY=... \
        python langchain_agent.py "remind me to call mum tomorrow 3pm"
"""

import os
import sys
from typing import Any

import requests
from langchain.agents import create_agent
from langchain_core.tools import StructuredTool
from langchain_openai import ChatOpenAI


def todo_tools(url: str, token: str) -> list[StructuredTool]:
    """An `agent` token is enough. What needs approval comes back as a link for the person."""
    session = requests.Session()
    session.headers["Authorization"] = f"Bearer {token}"

    def wrap(described: dict[str, Any]) -> StructuredTool:
        def call(**arguments: Any) -> str:
            path = f"{url}/api/v1/tools/{described['name']}/"
            return session.post(path, json=arguments, timeout=30).text

        return StructuredTool(
            name=described["name"],
            description=described["description"],
            args_schema=described["input_schema"],
            func=call,
        )

    return [
        wrap(each) for each in session.get(f"{url}/api/v1/tools/", timeout=30).json()["results"]
    ]


if __name__ == "__main__":
    env = os.environ
    model = ChatOpenAI(
        model=env["MODEL"], base_url=env["MODEL_URL"], api_key=env["MODEL_KEY"], timeout=60
    )
    agent = create_agent(model, todo_tools(env["TODO_URL"], env["TODO_TOKEN"]))
    print(agent.invoke({"messages": [("user", sys.argv[1])]})["messages"][-1].content)
