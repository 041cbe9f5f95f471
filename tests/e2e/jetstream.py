"""A server on loopback that follows Jetstream's documented protocol, and drops its clients."""

import base64
import hashlib
import json
import socketserver
import ssl
import struct
import threading
import time
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from harness import Json

TEXT, CONTINUATION, PING, FINAL = 0x1, 0x0, 0x9, 0x80
WEBSOCKET_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"


def frame(head: int, payload: bytes) -> bytes:
    size = len(payload)
    length = bytes([size]) if size < 126 else struct.pack("!BQ", 127, size)
    if 126 <= size < 1 << 16:
        length = struct.pack("!BH", 126, size)
    return bytes([head]) + length + payload


def post_event(n: int) -> Json:
    return {
        "did": f"did:plc:author{n % 7}",
        "time_us": 1_709_543_525_000_000 + n * 500_000,
        "kind": "commit",
        "commit": {
            "operation": "create",
            "collection": "app.bsky.feed.post",
            "rkey": f"key{n}",
            "record": {"text": f"post number {n}"},
        },
    }


class Handler(socketserver.StreamRequestHandler):
    server: "Jetstream"

    def handle(self) -> None:
        target = self.rfile.readline().decode().split()[1]
        headers = dict(
            line.decode().strip().split(": ", 1) for line in iter(self.rfile.readline, b"\r\n")
        )
        query = parse_qs(urlsplit(target).query)
        self.server.queries.append(query)
        if len(self.server.queries) == 2:
            self.wfile.write(b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\n\r\n")
            return
        digest = hashlib.sha1((headers["Sec-WebSocket-Key"] + WEBSOCKET_GUID).encode()).digest()
        self.wfile.write(
            b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Accept: " + base64.b64encode(digest) + b"\r\n\r\n"
        )
        self.stream(int(query.get("cursor", ["0"])[0]))

    def stream(self, cursor: int) -> None:
        """From the cursor inclusive, each event in two fragments, and every tenth twice."""
        events = [event for event in self.server.events if event["time_us"] >= cursor]
        for n, event in enumerate(events):
            payload = json.dumps(event).encode()
            message = frame(TEXT, payload[:9]) + frame(FINAL | CONTINUATION, payload[9:])
            if n == self.server.drop_after:
                self.wfile.write(message[:30])
                return
            self.wfile.write(message * (2 if n % 10 == 0 else 1))
        while not self.server.closing:
            self.wfile.write(frame(FINAL | PING, b""))
            time.sleep(0.05)


class Jetstream(socketserver.ThreadingTCPServer):
    """Refuses its second client, and cuts each connection in the middle of an event."""

    daemon_threads = True

    def __init__(
        self, events: list[Json], tls: tuple[Path, Path] | None = None, drop_after: int = 40
    ) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.events, self.drop_after, self.closing = events, drop_after, False
        self.queries: list[dict[str, list[str]]] = []
        if tls:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*tls)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        scheme, port = "wss" if tls else "ws", self.server_address[1]
        self.url = f"{scheme}://127.0.0.1:{port}/subscribe?wantedCollections=app.bsky.feed.post"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def server_close(self) -> None:
        self.closing = True
        self.shutdown()
        super().server_close()
