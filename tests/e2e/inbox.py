"""A server on loopback for receivers to send to."""

import base64
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self

from harness import Json, wait_for

SECRET = "whsec_" + base64.b64encode(b"a secret for these tests only").decode()


class Inbox(ThreadingHTTPServer):
    """Keeps every request, and answers with `status` after `delay`, or never if that is None."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.status: int | None = 200
        self.delay = 0.0
        self.answer = b""
        self.requests: list[tuple[dict[str, str], bytes]] = []
        self.url = f"http://127.0.0.1:{self.server_port}/secret-path"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def bodies(self, count: int) -> list[Json]:
        wait_for(lambda: len(self.requests) >= count, f"{count} requests")
        return [json.loads(body) for _, body in self.requests]


class Handler(BaseHTTPRequestHandler):
    server: Inbox

    def do_POST(self) -> None:
        status = self.server.status
        self.server.requests.append(
            (dict(self.headers), self.rfile.read(int(self.headers["Content-Length"])))
        )
        if status is None:
            self.rfile.read()
            return
        time.sleep(self.server.delay)
        self.send_response(status)
        self.send_header("Content-Length", str(len(self.server.answer)))
        self.end_headers()
        self.wfile.write(self.server.answer)

    def log_message(self, *_: object) -> None:
        pass


def webhook(name: str, inbox: Inbox) -> Json:
    return {"name": name, "kind": "webhook", "url": inbox.url, "secret": SECRET}
