"""`publish`, from each source to each kind of target."""

import json
import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from broker import Broker, make_certificate
from harness import BINARY, Json, Service, lines, run, wait_for
from jetstream import Jetstream, post_event

Services = Callable[..., Service]
TOKEN = "a-token-for-the-tests"


def posts(count: int, gap: float = 1) -> list[Json]:
    return [
        {"id": f"p{n}", "text": f"post {n}", "time": 1_709_543_525 + n * gap} for n in range(count)
    ]


@contextmanager
def publishing(
    log: Path, *arguments: object, **variables: str
) -> Iterator[subprocess.Popen[bytes]]:
    with log.open("wb") as output:
        command = [BINARY, "publish", *map(str, arguments)]
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stderr=output, env=os.environ | variables
        )
    with process:
        try:
            yield process
        finally:
            process.kill()


def test_a_file_goes_to_kafka_in_order_and_as_understood(broker: Broker, tmp_path: Path) -> None:
    topic = broker.new_topic(1)
    (path := tmp_path / "export.csv").write_text(
        "id;said;date\n2;rain;02/03/2024\n1;fire;01/03/2024\n"
    )
    flags = "--text-field", "said", "--date-order", "day-first", "--kafka-property", "linger.ms=1"
    done = run(
        "publish", path, "--to", f"kafka://{broker.address},{broker.address}/{topic}", *flags
    )
    assert done.returncode == 0, done.stderr
    assert [json.loads(message.value()) for message in broker.consume(topic, 2)] == [
        {"id": "1", "text": "fire", "time": "2024-03-01T00:00:00.000Z"},
        {"id": "2", "text": "rain", "time": "2024-03-02T00:00:00.000Z"},
    ]


@pytest.mark.parametrize("setting", ["max.message.bytes=100", "cleanup.policy=compact"])
def test_what_kafka_will_never_take_ends_it(broker: Broker, setting: str) -> None:
    topic = broker.new_topic(1, dict([setting.split("=")]))
    text = lines(posts(50)).decode()
    done = run("publish", "-", "--to", f"kafka://{broker.address}/{topic}", input=text)
    assert done.returncode == 1 and f"cannot write to the Kafka topic {topic}" in done.stderr
    assert "trying again" not in done.stderr


def test_it_waits_for_a_kafka_topic_that_is_not_there_yet(broker: Broker, tmp_path: Path) -> None:
    log, target = tmp_path / "log", f"kafka://{broker.address}/made-later"
    (path := tmp_path / "posts.jsonl").write_bytes(lines(posts(3)))
    at_once = "--kafka-property", "topic.metadata.propagation.max.ms=0"
    with publishing(log, path, "--to", target, *at_once) as process:
        wait_for(lambda: "trying again" in log.read_text(), "a retry")
        broker.create("made-later", 1)
        assert process.wait(60) == 0
    assert [json.loads(m.value())["id"] for m in broker.consume("made-later", 3)] == [
        "p0",
        "p1",
        "p2",
    ]


def test_it_waits_for_a_service_that_is_away(service: Services, tmp_path: Path) -> None:
    target, log = service(), tmp_path / "log"
    (path := tmp_path / "posts.jsonl").write_bytes(lines(posts(20_000)[::-1]) + b"{cut")
    with publishing(log, path, "--to", target.url) as process:
        wait_for(lambda: "trying again" in log.read_text(), "a retry")
        target.start()
        assert process.wait(60) == 0
    status = target.settle(20_001)
    assert (status["posts_accepted"], status["records_received"]) == (20_000, 20_001)


def test_speed_holds_back_what_is_not_yet_due(service: Services, tmp_path: Path) -> None:
    target = service("--allowed-delay", "0s").start()
    (path := tmp_path / "posts.jsonl").write_bytes(lines(posts(2, gap=3600)))
    with publishing(tmp_path / "log", path, "--to", target.url, "--speed", 2) as process:
        assert target.settle(1)["posts_accepted"] == 1
        process.terminate()
        assert process.wait(60) == 1
    assert run("publish", path, "--to", target.url, "--speed", 36_000).returncode == 0
    assert target.settle(3)["posts_accepted"] == 2


def test_standard_input_is_forwarded_as_it_comes(service: Services, tmp_path: Path) -> None:
    target = service("--text-field", "said", "--allowed-delay", "0s").start()
    with publishing(tmp_path / "log", "-", "--to", target.url) as process:
        assert process.stdin
        process.stdin.write(lines([{"said": "fire"}]))
        process.stdin.flush()
        assert target.settle(1)["posts_accepted"] == 1
        process.stdin.close()
        assert process.wait(60) == 0


def test_a_refusal_ends_it_and_names_the_token(service: Services) -> None:
    target = service("--publish-token", TOKEN).start()
    text = lines(posts(1)).decode()
    refused = run("publish", "-", "--to", target.url, input=text)
    assert refused.returncode == 1 and "--publish-token" in refused.stderr
    assert (
        run("publish", "-", "--to", target.url, "--publish-token", TOKEN, input=text).returncode
        == 0
    )


@pytest.mark.parametrize("target", ["", "kafka://127.0.0.1:1", "127.0.0.1:1"])
def test_a_wrong_target_is_explained(target: str) -> None:
    done = run("publish", "demo", "--to", target)
    assert done.returncode == 2 and "kafka://HOST:PORT/TOPIC" in done.stderr


def test_the_demo_goes_on_until_it_is_stopped(service: Services, tmp_path: Path) -> None:
    target = service().start()
    with publishing(tmp_path / "log", "demo", "--to", target.url) as process:
        lead_in = 15 * 60 * 20
        wait_for(lambda: target.status()["posts_accepted"] > lead_in, "live posts")
        process.terminate()
        assert process.wait(60) == 0


@pytest.mark.parametrize("secure", [False, True])
def test_bluesky_loses_nothing_to_drops_or_a_kill(
    service: Services, tmp_path: Path, secure: bool
) -> None:
    target, cursor = service("--allowed-delay", "0s").start(), tmp_path / "cursor"
    tls = make_certificate(tmp_path) if secure else None
    trust = {"SSL_CERT_FILE": str(tls[0])} if tls else {}
    with Jetstream([post_event(n) for n in range(100)], tls) as server:
        flags = "bluesky", "--to", target.url, "--jetstream", server.url, "--cursor-file", cursor
        with publishing(tmp_path / "first", *flags, **trust):
            status = target.settle(100)
            assert (status["posts_accepted"], status["records_received"]) == (100, 100)
        assert len(server.queries) > 3 and "cursor" not in server.queries[0]

        server.events += [post_event(n) for n in range(100, 150)]
        before = len(server.queries)
        with publishing(tmp_path / "second", *flags, **trust) as process:
            wait_for(lambda: target.status()["posts_accepted"] == 150, "the rest")
            process.terminate()
            assert process.wait(60) == 0
        assert int(server.queries[before]["cursor"][0]) > post_event(50)["time_us"]
        assert all(query["wantedCollections"] == ["app.bsky.feed.post"] for query in server.queries)


@pytest.mark.parametrize("fault", ["untrusted", "for another host"])
def test_bluesky_refuses_a_bad_certificate(service: Services, tmp_path: Path, fault: str) -> None:
    certificate, key = make_certificate(tmp_path)
    trust = {}
    if fault == "for another host":
        command = [
            "openssl",
            "req",
            "-x509",
            "-key",
            key,
            "-subj",
            "/CN=other.example",
            "-out",
            certificate,
        ]
        subprocess.run(command, check=True, capture_output=True)
        trust = {"SSL_CERT_FILE": str(certificate)}
    log = tmp_path / "log"
    with Jetstream([post_event(0)], (certificate, key)) as server:
        flags = (
            "--to",
            service().url,
            "--jetstream",
            server.url,
            "--cursor-file",
            tmp_path / "cursor",
        )
        with publishing(log, "bluesky", *flags, **trust):
            wait_for(lambda: "certificate verify failed" in log.read_text(), "the refusal")
        assert not server.queries
