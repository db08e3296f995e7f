"""The receiving end of a remote tool: `python parcel_service.py PORT DATABASE`.

It checks the signature and the deadline, and keeps its own ledger so that a call books once.
It needs `pip install standardwebhooks`, and the shared secret in PARCEL_SECRET.
"""

import json
import os
import sqlite3
import sys
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

from standardwebhooks import Webhook, WebhookVerificationError

port, database = int(sys.argv[1]), sqlite3.connect(sys.argv[2])
database.execute("CREATE TABLE IF NOT EXISTS bookings (call_id TEXT UNIQUE, person, arguments)")
signatures = Webhook(os.environ["PARCEL_SECRET"])


def book(call: dict[str, Any]) -> int:
    """The booking and its call id are one row, so a repeat finds the first booking."""
    row = (call["id"], call["user"], json.dumps(call["arguments"]))
    with database:
        database.execute("INSERT OR IGNORE INTO bookings VALUES (?, ?, ?)", row)
    return database.execute("SELECT rowid FROM bookings WHERE call_id = ?", row[:1]).fetchone()[0]


class Handler(BaseHTTPRequestHandler):
    """A 4xx promises Todo AI that nothing was done."""

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        try:
            call = signatures.verify(body, dict(self.headers))
        except WebhookVerificationError:
            return self.send_error(401)
        if datetime.fromisoformat(call["deadline"]) < datetime.now(UTC):
            return self.send_error(408)
        answer = json.dumps({"booking": book(call)}).encode()
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(answer)
        return None


with HTTPServer(("127.0.0.1", port), Handler) as server:
    print("Listening", flush=True)
    server.serve_forever()
