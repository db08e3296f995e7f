"""A scripted OpenAI-compatible server on loopback, with providers' documented quirks."""

import contextlib
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def says(text, finish_reason="stop"):
    return {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}


def calls(*names_and_arguments, finish_reason="tool_calls"):
    """Arguments that are a string go out as they are. Every call has one id, as on some servers."""
    functions = [
        {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)}
        for name, given in zip(names_and_arguments[::2], names_and_arguments[1::2], strict=True)
    ]
    made = [{"id": "call_0", "type": "function", "function": each} for each in functions]
    return {
        "message": {"role": "assistant", "content": None, "tool_calls": made},
        "finish_reason": finish_reason,
    }


TRICKLE = "keeps sending blank lines"


class ModelServer:
    """A step is a choice, an HTTP status, raw bytes, TRICKLE, or a function of the request."""

    def __init__(self):
        self.script, self.requests, self.headers = [], [], []
        self.always = None
        self.delay = 0
        self.closed = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        self.url = f"http://127.0.0.1:{self._server.server_address[1]}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def next_step(self, request):
        if refusal := _refusal(request):
            return refusal
        step = self.script.pop(0) if self.script else self.always or 500
        return step(request) if callable(step) else step

    def close(self):
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()


def _refusal(request):
    model, messages = request["model"], request["messages"]
    asked = [call["id"] for each in messages for call in each.get("tool_calls") or ()]
    answered = [each["tool_call_id"] for each in messages if each["role"] == "tool"]
    thinking = request.get("thinking") != {"type": "disabled"}
    faults = [
        # Everywhere: each call in the history has one result.
        asked != answered or len(set(asked)) != len(asked),
        model.startswith("gpt") and "max_tokens" in request,
        model.startswith("deepseek") and "response_format" in request,
        model.startswith("deepseek") and thinking and (asked or "tool_choice" in request),
        model == "qwen-plus" and request.get("enable_thinking") is not False,
    ]
    return 400 if any(faults) else None


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        owner = self.server.owner
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        owner.requests.append(request)
        owner.headers.append({name.lower(): value for name, value in self.headers.items()})
        step = owner.next_step(request) if self.path == "/v1/chat/completions" else 404
        owner.closed.wait(owner.delay)
        with contextlib.suppress(OSError):
            self._answer(step, request)

    def _answer(self, step, request):
        usage = {"prompt_tokens": 900, "completion_tokens": 100, "total_tokens": 1000}
        if isinstance(step, dict):
            body = {"id": "1", "object": "chat.completion", "created": 0, "model": request["model"]}
            content = json.dumps(body | {"choices": [step | {"index": 0}], "usage": usage}).encode()
        else:
            content = (
                step if isinstance(step, bytes) else b'{"error": {"message": "No: sk-secret"}}'
            )
        self.send_response(step if isinstance(step, int) else 200)
        self.send_header("content-type", "application/json")
        self.send_header("retry-after-ms", "1")
        self.send_header("content-length", str(10**6 if step == TRICKLE else len(content)))
        self.end_headers()
        while step == TRICKLE and not self.server.owner.closed.is_set():
            self.wfile.write(b"\n")
            time.sleep(0.05)
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass
