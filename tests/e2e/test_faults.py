"""It loses no alert, stays up and says what is true when its surroundings misbehave."""

import json
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

from broker import Broker
from confluent_kafka import Producer
from feeds import BLACKOUT, EXPLOSION, Feed
from harness import BINARY, Json, Service, configured, lines, run, wait_for
from inbox import Inbox, webhook

Make = Callable[..., Service]


def produce_with_own_times(broker: Broker, topic: str, posts: list[Json]) -> None:
    producer = Producer(broker.client)
    for post in posts:
        millis = round(datetime.fromisoformat(post["time"]).timestamp() * 1000)
        producer.produce(topic, json.dumps(post).encode(), timestamp=millis)
    assert producer.flush(30) == 0


def test_of_a_backlog_the_alerts_that_are_still_open_are_sent(
    service: Make, broker: Broker, tmp_path: Path
) -> None:
    feed = Feed(start=time.time() - 3400, per_second=4)
    posts = feed.chatter(4000) + feed.story(BLACKOUT) + feed.chatter(6000)
    posts += feed.story(EXPLOSION, 80, 39)
    topic = broker.new_topic(1)
    produce_with_own_times(broker, topic, posts)
    with Inbox() as inbox:
        flags = configured(tmp_path, {"receivers": [webhook("desk", inbox)]})
        running = service(*flags, "--brokers", broker.address, "--kafka-topic", topic).start()
        running.settle(len(posts))
        wait_for(lambda: inbox.requests and not running.status()["receivers"][0]["waiting"], "it")
        told = inbox.bodies(1)
    assert told[0]["delayed"] and told[0]["terms"][0] in EXPLOSION
    assert {event["id"] for event in told} == {"a2"}


def test_a_fast_clock_does_not_move_ours_even_after_a_crash(service: Make, broker: Broker) -> None:
    feed = Feed(start=time.time() - 30)
    posts = [*feed.chatter(100), Feed(start=time.time() + 3300).post(["early"], 5) | {"id": "x"}]
    topic = broker.new_topic(1)
    produce_with_own_times(broker, topic, posts + feed.chatter(100))
    running = service("--brokers", broker.address, "--kafka-topic", topic).start()
    status = running.settle(201)
    assert status["posts_retimed"] == 1
    assert datetime.fromisoformat(status["time"]).timestamp() <= time.time()
    running.kill()
    assert running.start().settle(201)["time"] == status["time"]


def test_a_missing_kafka_topic_is_named(service: Make, broker: Broker, tmp_path: Path) -> None:
    receiver = {"name": "out", "kind": "kafka", "kafka_topic": "absent", "brokers": broker.address}
    running = service(
        *configured(tmp_path, {"receivers": [receiver]}), "--allowed-delay", "200ms"
    ).start()
    feed = Feed()
    running.send(feed.chatter(3000) + feed.story(EXPLOSION))
    problem = wait_for(lambda: running.status()["receivers"][0]["problem"], "the problem")
    assert "absent: it does not exist" in problem


def test_an_event_that_slack_refuses_holds_up_no_other(service: Make, tmp_path: Path) -> None:
    feed = Feed()
    with Inbox() as inbox:
        inbox.status, inbox.answer = 403, b"action_prohibited"
        flags = configured(
            tmp_path, {"receivers": [{"name": "desk", "kind": "slack", "url": inbox.url}]}
        )
        running = service(*flags, "--allowed-delay", "200ms").start()
        running.send(feed.chatter(3000) + feed.story(EXPLOSION))
        problem = wait_for(lambda: running.status()["receivers"][0]["problem"], "the problem")
        assert "403 (action_prohibited)" in problem
        inbox.status = 200
        running.send(feed.chatter(500) + feed.story(BLACKOUT))
        first, second = inbox.bodies(2)[:2]
        wait_for(lambda: not running.status()["receivers"][0]["problem"], "its end")
    assert "explosion" in first["text"] and "blackout" in second["text"]
    assert running.metric('groundswell_deliveries_total{outcome="refused",receiver="desk"}') == 1


def test_pages_of_alerts_stay_put_while_alerts_get_events(service: Make) -> None:
    feed = Feed()
    running = service("--allowed-delay", "200ms").start()
    posts = feed.chatter(3000) + feed.story(EXPLOSION) + feed.story(BLACKOUT)
    running.send(posts)
    running.settle(len(posts))
    first = running.get("/v1/alerts", limit=1)
    running.send(feed.chatter(12_000))
    assert running.settle(len(posts) + 12_000)["alerts_open"] == 0
    second = running.get("/v1/alerts", limit=1, before=first["next"])
    assert [page["alerts"][0]["id"] for page in (first, second)] == ["a2", "a1"]
    assert second["next"] is None


def test_event_streams_crowd_out_no_request(service: Make) -> None:
    running = service().start()
    with ExitStack() as stack:
        statuses = []
        for _ in range(520):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", running.port)))
            client.sendall(b"GET /v1/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
            statuses.append(client.recv(12)[9:])
        assert statuses == [b"200"] * 512 + [b"503"] * 8
        assert running.answers("/healthz")
        assert running.send(Feed().chatter(1))["accepted"] == 1


def test_an_unknown_parameter_is_named(service: Make) -> None:
    answer = service().start().http.get("/v1/topics?wach=x")
    assert answer.status_code == 400 and "'wach'" in answer.json()["detail"]


def test_a_body_that_cannot_fit_is_refused_with_the_budget_it_needs(service: Make) -> None:
    running = service("--memory-budget", "256MiB").start()
    answer = running.http.post("/v1/posts", content=b"\n" * (10 << 20))
    assert answer.status_code == 413 and "memory_budget of 321MiB" in answer.json()["detail"]


def test_a_zstd_window_that_cannot_fit_is_refused_with_the_budget_it_needs(tmp_path: Path) -> None:
    def pack(blank_blocks: int) -> Path:
        """A frame with a window of 2 GiB: one post, and then 128 KiB of newlines a block."""
        post = b'{"text":"hello"}\n'
        frame = b"\x28\xb5\x2f\xfd\x00\xa8" + (len(post) << 3).to_bytes(3, "little") + post
        frame += ((1 << 20 | 2).to_bytes(3, "little") + b"\n") * blank_blocks + b"\x01\x00\x00"
        (path := tmp_path / f"{blank_blocks}.jsonl.zst").write_bytes(frame)
        return path

    assert run("replay", pack(8), "--memory-budget", "256MiB").returncode == 0
    refused = run("replay", pack(1100), "--memory-budget", "256MiB")
    assert refused.returncode != 0 and "needs a memory_budget of 4" in refused.stderr


def test_a_restart_does_not_make_a_dead_feed_fresh(service: Make) -> None:
    running = service("--allowed-delay", "200ms").start()
    running.send(Feed(start=time.time() - 600).chatter(100))
    running.settle(100)
    running.stop()
    status = running.start().status()
    assert status["stale"] and status["posts_per_second"] == 0


def test_publish_takes_no_proxy_to_this_machine(service: Make) -> None:
    running = service().start()
    with Inbox() as proxy:
        env = {"http_proxy": f"http://127.0.0.1:{proxy.server_port}"}
        posts = lines(Feed().chatter(3)).decode()
        done = run("publish", "-", "--to", running.url, input=posts, env=env)
    assert done.returncode == 0 and not proxy.requests
    assert running.settle(3)["posts_accepted"] == 3


def test_the_websocket_asks_the_proxy_for_a_tunnel(service: Make, tmp_path: Path) -> None:
    running = service().start()
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        proxy.settimeout(30)
        command = [BINARY, "publish", "bluesky", "--to", running.url]
        command += ["--jetstream", "wss://jetstream.invalid/subscribe"]
        env = {"https_proxy": f"http://127.0.0.1:{proxy.getsockname()[1]}"}
        with subprocess.Popen(command, cwd=tmp_path, env=env) as publisher:
            try:
                with proxy.accept()[0] as client:
                    assert client.recv(4096).startswith(b"CONNECT jetstream.invalid:443 ")
            finally:
                publisher.kill()
