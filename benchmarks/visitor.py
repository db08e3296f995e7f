"""Ada, at each of the doors of a running installation. Any answer but a success raises."""

import json
import re
import subprocess
import sys
from typing import Any

import requests

from benchmarks.stage import CHECKOUT
from tests.support.common import PASSWORD
from tests.support.installation import Installation


class Visitor:
    def __init__(self, installation: Installation, name: str = "ada") -> None:
        """Makes her account, and signs in."""
        self.installation, self.name = installation, name
        self.browser, self.program = requests.Session(), requests.Session()
        # Looking for a proxy in the environment would take longer than some answers do.
        self.browser.trust_env = self.program.trust_env = False
        link = re.search(r"http\S+", installation.run("adduser", name))[0]
        self.browser.get(link)
        form = {"csrfmiddlewaretoken": self.browser.cookies["csrftoken"], "password": PASSWORD}
        self.browser.post(link, form).raise_for_status()
        token = installation.run("token", name).strip()
        self.program.headers["Authorization"] = f"Bearer {token}"

    def fill(self, count: int, seed: int) -> None:
        self.installation.run("adduser", "bob")
        command = [sys.executable, "-m", "benchmarks.lifelike", str(count), str(seed)]
        subprocess.run(command, env=self.installation.environment, cwd=CHECKOUT, check=True)

    def page(self, path: str) -> str:
        return _ok(self.browser.get(self.installation.url + path, allow_redirects=False)).text

    def form(self, path: str, **fields: str) -> str:
        headers = {"HX-Request": "true", "X-CSRFToken": self.browser.cookies["csrftoken"]}
        return _ok(self.browser.post(self.installation.url + path, fields, headers=headers)).text

    def rest(self, method: str, path: str, /, **body: Any) -> Any:
        url = f"{self.installation.url}/api/v1/{path}"
        response = _ok(self.program.request(method, url, json=body or None))
        return response.json() if response.content else None

    def upload(self, csv: bytes) -> None:
        url = f"{self.installation.url}/api/v1/imports/"
        if not _ok(self.program.post(url, files={"file": ("a.csv", csv)})).json()["created"]:
            raise RuntimeError("Nothing was imported.")

    def tool(self, name: str, arguments: dict[str, Any]) -> Any:
        return _succeeded(self.rest("POST", f"tools/{name}/", **arguments))

    def mcp(self, name: str, arguments: dict[str, Any]) -> Any:
        call = {"method": "tools/call", "params": {"name": name, "arguments": arguments}}
        response = self.program.post(
            f"{self.installation.url}/mcp",
            json={"jsonrpc": "2.0", "id": 1} | call,
            headers={"Accept": "application/json, text/event-stream"},
        )
        return _succeeded(_ok(response).json()["result"]["structuredContent"])

    def shell(self, name: str, arguments: dict[str, Any]) -> Any:
        printed = self.installation.run("tool", self.name, name, json.dumps(arguments))
        return _succeeded(json.loads(printed))

    def chat(self, message: str) -> Any:
        answer = self.rest("POST", "chat/", message=message)
        if not answer["results"]:
            raise RuntimeError(f"{message!r} called no tool: {answer['reply']}")
        return [_succeeded(each) for each in answer["results"]]


def _ok(response: requests.Response) -> requests.Response:
    if response.status_code >= 300:
        raise RuntimeError(f"{response.url}: {response.status_code} {response.text[:300]}")
    return response


def _succeeded(response: dict[str, Any]) -> dict[str, Any]:
    if response["status"] != "SUCCESS":
        raise RuntimeError(response["summary"])
    return response
