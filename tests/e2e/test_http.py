"""Who may call, and what bad or slow clients can do."""

import gzip
import json
import socket
import ssl
import subprocess
import time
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


def responses(running: Service, status: int) -> int:
    return int(running.metric(f'groundswell_http_responses_total{{code="{status}"}}'))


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
    for command in (("serve", "--data-dir", tmp_path), ("replay", "-", "--serve")):
        done = run(*command, "--listen", "0.0.0.0:0", input="hello")
        assert done.returncode == 2 and "openssl rand" in done.stderr


def test_tls(service: Make, tmp_path: Path) -> None:
    certificate, key = make_certificate(tmp_path)
    running = service("--tls-certificate", certificate, "--tls-key", key)
    trusting = ssl.create_default_context(cafile=certificate)
    running.http = httpx.Client(
        base_url=running.url.replace("http", "https"), verify=trusting, trust_env=False
    )
    assert running.start().status()["ready"]

    plain = socket.create_connection(("127.0.0.1", running.port), timeout=60)
    with trusting.wrap_socket(
        plain, server_hostname="localhost", suppress_ragged_eofs=False
    ) as secure:
        secure.sendall(b"GET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n")
        assert secure.makefile("rb").read().endswith(b'{"alive":true}\n'), "it ends as TLS should"
    assert running.http.post("/v1/infer", content=b" " * 1_000_000).status_code == 413


def test_a_key_that_cannot_serve_is_refused_at_once(tmp_path: Path) -> None:
    certificate, key = make_certificate(tmp_path)
    locked, of_other_kind = tmp_path / "locked.pem", tmp_path / "other.pem"
    for command in (
        ["pkey", "-in", key, "-aes256", "-passout", "pass:secret", "-out", locked],
        ["genpkey", "-algorithm", "ed25519", "-out", of_other_kind],
    ):
        subprocess.run(["openssl", *command], check=True)
    assert run("check-config", "--tls-certificate", certificate, "--tls-key", key).returncode == 0
    for wrong in (locked, of_other_kind, tmp_path / "missing.pem"):
        done = run("check-config", "--tls-certificate", certificate, "--tls-key", wrong)
        assert done.returncode == 2 and done.stderr.startswith("groundswell: tls_certificate and")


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


def test_the_lines_of_a_chunked_body_are_bounded(service: Make) -> None:
    running, long = service().start(), b"x" * 70_000
    start = b"POST /v1/posts HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
    assert status_of(running, start + b"1;" + long) == 431
    assert status_of(running, start + b"0\r\nX: " + long + b"\r\n\r\n") == 431
    assert responses(running, 431) == 2
    body = lines(Feed().chatter(2000))
    assert running.http.post("/v1/posts", content=iter([body])).json()["accepted"] == 2000


def test_a_compressed_body_is_refused_and_not_taken_for_rubbish(service: Make) -> None:
    running, body = service().start(), gzip.compress(lines(Feed().chatter(10)))
    answer = running.http.post("/v1/posts", content=body, headers={"Content-Encoding": "gzip"})
    assert (answer.status_code, running.status()["records_received"]) == (415, 0)


def test_an_http_1_0_client_is_told_that_its_connection_stays_open(service: Make) -> None:
    request = b"GET /healthz HTTP/1.0\r\nConnection: keep-alive\r\n\r\n"
    with connect(service().start(), request) as connection:
        assert b"Connection: keep-alive" in connection.recv(4096)


def test_bodies_being_received_take_an_eighth_of_the_budget(service: Make) -> None:
    running = service("--memory-budget", "256MiB").start()
    header = b"POST /v1/posts HTTP/1.1\r\nContent-Length: %d\r\n\r\n" % (8 << 20)
    body = b" " * (4 << 20)
    with ExitStack() as stack:
        for _ in range(4):
            stack.enter_context(connect(running, header + b" " * (31 << 18)))
        time.sleep(0.5)  # A body that came first would get one of those refused instead.
        wait_for(lambda: running.http.post("/v1/posts", content=body).status_code == 429, "a 429")
    wait_for(lambda: running.http.post("/v1/posts", content=body).status_code != 429, "room")


def test_counters_start_again_with_the_process(service: Make) -> None:
    running, feed = service("--allowed-delay", "200ms").start(), Feed()
    running.send(feed.chatter(100))
    running.settle(100)
    running.stop()
    running.start().send(Feed(start=feed.now - 7200, seed=2).chatter(130)[100:])
    assert running.settle(130)["posts_accepted"] == 130
    assert running.metric('groundswell_records_total{outcome="accepted"}') == 30
    mistimed = 'groundswell_posts_mistimed_total{{kind="{}"}}'
    assert [running.metric(mistimed.format(kind)) for kind in ("backfill", "late")] == [30, 0]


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
        assert status_of(running, b"GET /readyz HTTP/1.1\r\n\r\n") == 503
        assert status_of(running, b"GET /healthz HTTP/1.1\r\n\r\n") == 200
    wait_for(lambda: status_of(running, b"GET /readyz HTTP/1.1\r\n\r\n") == 200, "room")
    assert responses(running, 503) > 0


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
