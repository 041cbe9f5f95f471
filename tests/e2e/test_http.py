"""Who may call, and what bad or slow clients can do."""

import json
import socket
import ssl
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import httpx
from broker import make_certificate
from feeds import Feed
from harness import Service, lines, run, wait_for

Make = Callable[..., Service]
TOKENS = {right: f"{right}-token-0123456789" for right in ("read", "publish", "admin")}


def connect(running: Service, request: bytes) -> socket.socket:
    connection = socket.create_connection(("127.0.0.1", running.port), timeout=60)
    connection.sendall(request)
    return connection


def status_of(running: Service, request: bytes) -> int:
    with connect(running, request) as connection:
        return int(connection.makefile("rb").readline().split()[1])


def test_a_page_of_another_origin_can_neither_read_nor_change(service: Make) -> None:
    running = service("--cors-origins", "https://desk.example").start()
    post = lines(Feed().chatter(1))
    for headers in (
        {"Origin": "https://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "evil.example"},
    ):
        assert running.http.get("/v1/topics", headers=headers).status_code == 403
        assert running.http.post("/v1/posts", headers=headers, content=post).status_code == 403
    assert running.status()["records_received"] == 0
    assert (
        running.http.post("/v1/posts", headers={"Origin": running.url}, content=post).status_code
        == 200
    )
    listed = running.http.options("/v1/watches", headers={"Origin": "https://desk.example"})
    assert (listed.status_code, listed.headers["Access-Control-Allow-Origin"]) == (
        204,
        "https://desk.example",
    )


def test_each_token_gives_its_own_rights(service: Make) -> None:
    running = service(*(f"--{right}-token={token}" for right, token in TOKENS.items())).start()

    def statuses(token: str) -> list[int]:
        headers = {"Authorization": f"Bearer {token}"}
        calls = [
            ("GET", "/v1/alerts"),
            ("POST", "/v1/posts"),
            ("DELETE", "/v1/mutes/none"),
            ("GET", "/metrics"),
        ]
        return [
            running.http.request(method, path, headers=headers).status_code
            for method, path in calls
        ]

    assert statuses("wrong") == statuses(TOKENS["admin"][:-1]) == [401, 401, 401, 200]
    assert statuses(TOKENS["read"]) == [200, 403, 403, 200]
    assert statuses(TOKENS["publish"]) == [403, 200, 403, 200]
    assert statuses(TOKENS["admin"]) == [200, 200, 404, 200]
    assert "0123456789" not in running.log()


def test_another_address_needs_a_token(tmp_path: Path) -> None:
    done = run("serve", "--listen", "0.0.0.0:0", "--data-dir", tmp_path)
    assert done.returncode == 2 and "openssl rand" in done.stderr


def test_tls(service: Make, tmp_path: Path) -> None:
    certificate, key = make_certificate(tmp_path)
    running = service("--tls-certificate", certificate, "--tls-key", key)
    trusting = ssl.create_default_context(cafile=certificate)
    running.http = httpx.Client(
        base_url=running.url.replace("http", "https"), verify=trusting, trust_env=False
    )
    assert running.start().status()["ready"]


def test_bad_requests_get_problem_objects(service: Make) -> None:
    running = service().start()
    for method, path, status in [
        ("GET", "/nothing", 404),
        ("PUT", "/v1/topics", 405),
        ("GET", "/v1/topics?limit=0", 400),
        ("GET", "/v1/topics?at=soon", 400),
        ("GET", "/v1/topics?model=none", 404),
        ("GET", "/v1/topics/t1", 404),
        ("GET", "/v1/search?q=%FF", 400),
        ("POST", "/v1/infer", 400),
    ]:
        response = running.http.request(method, path)
        assert (response.status_code, response.json()["status"]) == (status, status), path
        assert response.headers["Content-Type"] == "application/problem+json"
    assert running.http.post("/v1/infer", content=b"[" * 100_000).status_code == 400
    assert running.http.post("/v1/infer", content=iter([b" " * 65536] * 8)).status_code == 413
    assert status_of(running, b"\x16\x03\x01 not http\r\n\r\n") == 400
    assert status_of(running, b"GET / HTTP/1.1\r\nX: " + b"x" * 20_000 + b"\r\n\r\n") == 431
    assert (
        status_of(running, b"POST /v1/posts HTTP/1.1\r\nContent-Length: 999999999999\r\n\r\n")
        == 413
    )


def test_stuck_clients_hold_up_nobody(service: Make) -> None:
    running = service("--allowed-delay", "200ms").start()
    with ExitStack() as stack:
        unfinished = stack.enter_context(connect(running, b"GET /v1/to"))
        for _ in range(50):
            stack.enter_context(
                connect(running, b"POST /v1/posts HTTP/1.1\r\nContent-Length: 30000000\r\n\r\n{")
            )
            stack.enter_context(connect(running, b"GET /v1/events?after=0 HTTP/1.1\r\n\r\n"))
            stack.enter_context(connect(running, b"GET /metrics HTTP/1.1\r\n\r\n" * 100))
        running.send(posts := Feed().three_stories())
        running.settle(len(posts))
        assert running.events()
        assert unfinished.recv(1) == b"", "it is hung up on"


def test_too_many_connections_are_refused_until_some_close(service: Make) -> None:
    running = service().start()
    with ExitStack() as stack:
        for _ in range(520):
            stack.enter_context(connect(running, b""))
        assert status_of(running, b"GET /healthz HTTP/1.1\r\n\r\n") == 503
    wait_for(lambda: status_of(running, b"GET /healthz HTTP/1.1\r\n\r\n") == 200, "room")


def test_post_text_cannot_forge_a_log_line_or_reach_the_open_routes(service: Make) -> None:
    feed, running = Feed(), service("--log-format", "json", "--allowed-delay", "200ms").start()
    running.send(
        feed.chatter(5000)
        + feed.story(['explosion\n{"level":"error"}\x1b[2J', "harbour", "smoke", "docks"])
    )
    wait_for(lambda: "alert a1" in running.log(), "the alert")
    assert {json.loads(line)["level"] for line in running.log().splitlines()} == {"info"}
    assert "explosion" not in "".join(
        running.http.get(path).text for path in ("/metrics", "/healthz", "/readyz")
    )
