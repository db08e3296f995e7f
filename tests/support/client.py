"""A person using the REST API, over any transport."""

import json

from tests.support.servers import eventually


class ApiClient:
    """`send(method, path, body, headers)` gives a response with `status_code` and `json()`."""

    def __init__(self, send, token):
        self._send = send
        self.token = token

    def request(self, method, path, body=None, headers=None):
        data = (
            body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        )
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        return self._send(method, f"/api/v1/{path}", data, headers)

    def ok(self, method, path, body=None):
        response = self.request(method, path, body)
        assert response.status_code < 300, response.content
        return response.json() if response.content else None

    def refused(self, status, method, path, body=None):
        """The fields that the refusal names."""
        response = self.request(method, path, body)
        assert response.status_code == status, response.content
        return set(response.json()["errors"])

    def get(self, path):
        return self.ok("GET", path)

    def post(self, path, **body):
        return self.ok("POST", path, body)

    def patch(self, path, **body):
        return self.ok("PATCH", path, body)

    def delete(self, path):
        return self.ok("DELETE", path)

    def add(self, title="Buy milk", **fields):
        return self.post("todos/", title=title, **fields)

    def read(self, todo):
        return self.get(f"todos/{todo['id']}/")

    def edit(self, todo, **fields):
        return self.patch(f"todos/{todo['id']}/", **fields)

    def do(self, action, todo, **fields):
        return self.post(f"todos/{todo['id']}/{action}/", **fields)

    def trash(self, todo):
        self.delete(f"todos/{todo['id']}/")

    def titles(self, query=""):
        return [todo["title"] for todo in self.get(f"todos/?{query}")["results"]]

    def feed(self, kind=None):
        """Oldest first."""
        notifications = reversed(self.get("notifications/?limit=200")["results"])
        return [each for each in notifications if kind in (None, each["kind"])]

    def tool(self, name, query="", key=None, /, **arguments):
        """The tool response, whatever its status."""
        headers = {"Idempotency-Key": key} if key else None
        response = self.request("POST", f"tools/{name}/?{query}", arguments, headers)
        assert response.status_code == 200, response.content
        return response.json()

    def use(self, name, query="", /, **arguments):
        response = self.tool(name, query, **arguments)
        assert response["status"] == "SUCCESS", response["summary"]
        return response

    def approve(self, proposal, approve=True):
        assert proposal["status"] == "NEEDS_CONFIRMATION", proposal["summary"]
        return self.post(f"confirmations/{proposal['data']['confirmation']}/", approve=approve)

    def reach(self, kind, **fields):
        return self.post("destinations/", kind=kind, **fields)

    def webhook(self, url, **fields):
        return self.reach("webhook", url=url, **fields)

    def destination(self, added):
        return self.get(f"destinations/{added['id']}/")

    def delivery(self, **expected):
        """The delivery of the newest reminder or test, once it looks as expected."""

        def matching():
            [latest] = [each for each in self.feed() if each["kind"] != "notice"][-1]["deliveries"]
            return latest.items() >= expected.items() and latest

        return eventually(matching)
