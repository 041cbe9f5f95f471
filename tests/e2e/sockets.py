"""A server on loopback for live feeds: plain requests and WebSockets, as a test directs."""

import base64
import hashlib
import json
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from jetstream import FINAL, TEXT, WEBSOCKET_GUID, frame


class Call(BaseHTTPRequestHandler):
    server: "Scripted"
    protocol_version = "HTTP/1.1"

    def do_GET(self) -> None:
        target = urlsplit(self.path)
        self.route, self.query = target.path, dict(parse_qsl(target.query))
        self.close_connection = True
        self.server.calls.append(self)
        self.server.script(self)

    def answer(self, body: object, status: int = 200) -> None:
        encoded = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(encoded)))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(encoded)

    def upgrade(self) -> None:
        digest = hashlib.sha1((self.headers["Sec-WebSocket-Key"] + WEBSOCKET_GUID).encode())
        self.send_response(101)
        self.send_header("Upgrade", "websocket")
        self.send_header("Connection", "Upgrade")
        self.send_header("Sec-WebSocket-Accept", base64.b64encode(digest.digest()).decode())
        self.end_headers()

    def push(self, message: object) -> None:
        self.wfile.write(frame(FINAL | TEXT, json.dumps(message).encode()))

    def log_message(self, *_: object) -> None:
        pass


class Scripted(ThreadingHTTPServer):
    def __init__(self, script: Callable[[Call], None]) -> None:
        super().__init__(("127.0.0.1", 0), Call)
        self.script = script
        self.calls: list[Call] = []
        self.host = f"127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def server_close(self) -> None:
        self.shutdown()
        super().server_close()
