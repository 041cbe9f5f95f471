"""Receivers, with the reference library for signatures and the real Kafka and Alertmanager."""

import json
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import httpx
import pytest
from broker import Broker
from feeds import BLACKOUT, EXPLOSION, Feed
from harness import PROGRAMS, UNPACKED, Json, Service, configured, free_port, run, wait_for
from inbox import SECRET, Inbox, webhook
from standardwebhooks.webhooks import Webhook, WebhookVerificationError

Make = Callable[..., Service]


@pytest.fixture
def inboxes() -> Iterator[list[Inbox]]:
    with Inbox() as one, Inbox() as other:
        yield [one, other]


def delivering(service: Make, directory: Path, receivers: list[Json], *flags: object) -> Service:
    config = configured(directory, {"receivers": receivers})
    return service(*config, "--allowed-delay", "200ms", *flags).start()


def by_seq(events: list[Json]) -> list[Json]:
    return sorted(events, key=lambda event: event["seq"])


def test_webhooks_are_signed_retried_in_order_and_independent(
    service: Make, inboxes: list[Inbox], tmp_path: Path
) -> None:
    down, up = inboxes
    down.status = 500
    running = delivering(service, tmp_path, [webhook("down", down), webhook("up", up)])
    running.send(posts := Feed().three_stories())
    running.settle(len(posts))
    events = running.events()
    assert by_seq(up.bodies(len(events))) == events
    for headers, body in up.requests:
        Webhook(SECRET).verify(body, headers)
        with pytest.raises(WebhookVerificationError):
            Webhook(SECRET).verify(body + b" ", headers)

    assert len(down.bodies(2)) >= 2 and running.status()["receivers"][0]["sent"] == 0
    wait_for(lambda: running.status()["receivers"][0]["waiting"] == len(events), "the backlog")
    assert (
        "secret-path" not in running.log() + str(running.status())
        and "answered 500" in running.log()
    )
    down.status = 204
    wait_for(lambda: running.status()["receivers"][0]["sent"] == len(events), "the backlog to go")
    arrived = down.bodies(1)[-len(events) :]
    assert by_seq(arrived) == events
    for alert in {event["id"] for event in events}:
        life = [event for event in arrived if event["id"] == alert]
        assert life == by_seq(life)


def test_a_crash_before_noting_a_delivery_sends_it_again_under_the_same_id(
    service: Make, inboxes: list[Inbox], tmp_path: Path
) -> None:
    inbox, feed = inboxes[0], Feed()
    inbox.status = None
    running = delivering(service, tmp_path, [webhook("desk", inbox)])
    running.send(feed.chatter(5000) + feed.story(EXPLOSION))
    inbox.bodies(1)
    running.kill()
    inbox.status = 200
    running.start()
    first, again = inbox.bodies(2)[:2]
    assert (
        first == again and inbox.requests[0][0]["webhook-id"] == inbox.requests[1][0]["webhook-id"]
    )


def test_a_slow_webhook_is_waited_for(service: Make, inboxes: list[Inbox], tmp_path: Path) -> None:
    inboxes[0].delay, feed = 15, Feed()
    running = delivering(service, tmp_path, [webhook("slow", inboxes[0])])
    running.send(feed.chatter(5000) + feed.story(EXPLOSION))
    wait_for(lambda: running.status()["receivers"][0]["sent"], "the delivery")
    assert [event["seq"] for event in inboxes[0].bodies(1)].count(1) == 1


def test_a_stop_does_not_wait_for_a_kafka_that_is_away(service: Make, tmp_path: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        receiver = {"name": "archive", "kind": "kafka", "kafka_topic": "a", "brokers": address}
        patient = "--kafka-property", "delivery.timeout.ms=600000"
        feed, running = Feed(), delivering(service, tmp_path, [receiver], *patient)
        running.send(feed.chatter(5000) + feed.story(EXPLOSION))
        wait_for(lambda: running.status()["receivers"][0]["waiting"], "an event")
        assert running.stop() == 0


def test_a_failing_alertmanager_is_left_to_the_repeats(
    service: Make, inboxes: list[Inbox], tmp_path: Path
) -> None:
    down, up = inboxes
    down.status, feed = 500, Feed()
    receiver = {"name": "on-call", "kind": "alertmanager", "url": [down.url, up.url]}
    running = delivering(service, tmp_path, [receiver])
    running.send(posts := feed.chatter(5000) + feed.story(EXPLOSION) + feed.story(BLACKOUT))
    running.settle(len(posts))
    events = running.events()
    wait_for(lambda: running.status()["receivers"][0]["sent"] == len(events), "the deliveries")
    assert (len(down.requests), len(up.requests)) == (1, len(events))
    assert "url 1: it answered 500" in running.log()

    running.stop()
    running.start()  # It begins with a repeat.
    repeat: Any = down.bodies(2)[1]
    assert [alert["labels"]["alert"] for alert in repeat] == ["a1", "a2"]


def test_gone_stops_a_webhook(service: Make, inboxes: list[Inbox], tmp_path: Path) -> None:
    inboxes[0].status = 410
    running = delivering(service, tmp_path, [webhook("gone", inboxes[0])])
    running.send(Feed().three_stories())
    wait_for(
        lambda: "nothing is sent" in (running.status()["receivers"][0]["problem"] or ""), "the stop"
    )
    assert len(inboxes[0].requests) == 1


def test_a_post_cannot_ping_a_slack_channel(
    service: Make, inboxes: list[Inbox], tmp_path: Path
) -> None:
    running = delivering(
        service, tmp_path, [{"name": "chat", "kind": "slack", "url": inboxes[0].url}]
    )
    feed = Feed()
    posts = feed.chatter(5000) + feed.story(
        ["explosion <!channel>\n" + "<&>" * 400, *EXPLOSION[1:]]
    )
    running.send(posts)
    message = inboxes[0].bodies(1)[0]
    texts = [
        part for block in message["blocks"] for part in block.get("elements", [block.get("text")])
    ]
    assert (
        "explosion" in message["text"]
        and "&lt;!channel&gt;" in str(texts)
        and "<" not in str(message)
    )
    assert all(part["type"] == "plain_text" and len(part["text"]) <= 3000 for part in texts)


def test_a_story_that_ended_in_a_backlog_reaches_kafka_and_pages_nobody(
    service: Make, broker: Broker, inboxes: list[Inbox], tmp_path: Path
) -> None:
    feed, topic, alerts = Feed(), broker.new_topic(1), broker.new_topic(1)
    old = feed.chatter(5000) + feed.story(EXPLOSION) + feed.chatter(10_000)
    broker.produce(topic, old, [0], timestamp=int(time.time() - 7200) * 1000)
    broker.produce(topic, new := feed.chatter(100) + feed.story(BLACKOUT), [0])
    receivers = [
        webhook("pager", inboxes[0]),
        {"name": "archive", "kind": "kafka", "kafka_topic": alerts},
    ]
    running = delivering(
        service, tmp_path, receivers, "--brokers", broker.address, "--kafka-topic", topic
    )
    running.settle(len(old + new))
    events = running.events()
    assert [event["delayed"] for event in events if event["state"] == "firing"] == [True, False]
    assert [
        (m.key().decode(), json.loads(m.value())) for m in broker.consume(alerts, len(events))
    ] == [(e["id"], e) for e in events]
    assert "blackout" in inboxes[0].bodies(1)[0]["terms"]


def test_alerts_reach_a_kafka_topic_that_was_made_anew(
    service: Make, broker: Broker, tmp_path: Path
) -> None:
    feed, alerts = Feed(), broker.new_topic(1)
    receiver = {"name": "log", "kind": "kafka", "kafka_topic": alerts, "brokers": broker.address}
    running = delivering(service, tmp_path, [receiver])
    running.send(feed.chatter(5000) + feed.story(EXPLOSION))
    wait_for(lambda: running.status()["receivers"][0]["sent"], "the first delivery")
    broker.delete(alerts)
    broker.create(alerts, 1)
    running.send(feed.story(BLACKOUT))
    (message,) = broker.consume(alerts, 1)
    assert "blackout" in json.loads(message.value())["terms"]


def test_alertmanager_shows_an_alert_until_it_resolves(service: Make, tmp_path: Path) -> None:
    (settings := tmp_path / "alertmanager.yml").write_text(
        "route: {receiver: none}\nreceivers: [{name: none}]"
    )
    address = f"127.0.0.1:{free_port()}"
    command = [
        PROGRAMS / "prometheus-alertmanager",
        f"--config.file={settings}",
        f"--storage.path={tmp_path}",
        f"--web.listen-address={address}",
        "--cluster.listen-address=",
    ]

    def active() -> list[Json]:
        return httpx.get(f"http://{address}/api/v2/alerts", trust_env=False).json()

    with subprocess.Popen(command, cwd=UNPACKED) as alertmanager:
        try:
            receiver = {"name": "on-call", "kind": "alertmanager", "url": f"http://{address}"}
            feed, running = (
                Feed(),
                delivering(service, tmp_path, [receiver], "--public-url", "https://example.org/"),
            )
            running.send(feed.chatter(5000) + feed.story(EXPLOSION))
            wait_for(lambda: running.status()["receivers"][0]["sent"], "the delivery")
            (alert,) = active()
            assert alert["labels"] == {
                "alertname": "GroundswellStory",
                "instance": "groundswell",
                "alert": "a1",
            }
            assert "explosion" in alert["annotations"]["terms"]
            assert alert["annotations"]["severity"] in ("normal", "major")
            assert alert["generatorURL"] == "https://example.org/#/alerts/a1"
            running.send(feed.chatter(20_000))
            wait_for(lambda: active() == [], "the alert to resolve")
        finally:
            alertmanager.kill()


@pytest.mark.parametrize(
    ("receiver", "message"),
    [
        (
            {"kind": "webhook", "url": "http://127.0.0.1:1/", "secret": "hunter2"},
            "secret must be whsec_",
        ),
        (
            {"kind": "webhook", "url": "http://127.0.0.1:1/", "secret": "whsec_" + "A" * 28},
            "at least 24 bytes",
        ),
        ({"kind": "slack", "url": "file:/dev/null"}, "url:"),
        ({"kind": "slack", "url": "ftp://hunter2"}, "url must start with http"),
        ({"kind": "kafka", "kafka_topic": "alerts"}, "needs kafka_topic, and brokers"),
    ],
)
def test_a_bad_receiver_is_refused(receiver: Json, message: str, tmp_path: Path) -> None:
    (config := tmp_path / "config.yaml").write_text(
        json.dumps({"receivers": [{"name": "desk", **receiver}]})
    )
    done = run("check-config", "--config", config)
    assert done.returncode == 2 and message in done.stderr and "hunter2" not in done.stderr
