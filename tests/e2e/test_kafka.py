"""The service on a real broker."""

import os
import random
import re
import shutil
import signal
import time
from collections.abc import Callable
from pathlib import Path

import pytest
from broker import PASSWORD, USER, Broker
from feeds import EXPLOSION, WHALE, Feed
from harness import Json, Service, configured, replay_events, wait_for
from inbox import Inbox, webhook

Make = Callable[..., Service]
QUICK = ("--allowed-delay", "1s")
ALL = [0, 1, 2, 3]


def reading(service: Make, broker: Broker, topic: str, *flags: object) -> Service:
    return service("--brokers", broker.address, "--kafka-topic", topic, *QUICK, *flags)


def problem(running: Service, words: str) -> Json:
    return wait_for(lambda: words in ((s := running.status())["problem"] or "") and s, words)


def test_four_partitions_give_the_alerts_of_replay(service: Make, broker: Broker) -> None:
    posts, topic = Feed().three_stories(), broker.new_topic(4)
    broker.produce(topic, posts, ALL, codec="zstd")
    running = reading(service, broker, topic, "--name", "newsroom").start()
    assert running.settle(len(posts))["posts_accepted"] == len(posts)
    events = running.events()
    assert events == replay_events(posts)
    told = [event["terms"] for event in events if event["state"] == "firing"]
    for name, terms in zip(("explosion", "blackout", "whale"), told, strict=True):
        assert name in terms[:2]
    assert running.http.post("/v1/posts", content=b"{}").status_code == 409
    assert running.stop() == 0
    assert broker.committed("newsroom", topic, 4) == len(posts)


def test_kills_at_random_moments_change_nothing(service: Make, broker: Broker) -> None:
    kills, chance, feed = int(os.environ.get("GROUNDSWELL_TEST_KILLS", 6)), random.Random(3), Feed()
    topic, posts, seen = broker.new_topic(4), [], {}
    # The delay outlasts each life, so that no post of the next part comes late.
    running = reading(
        service, broker, topic, "--checkpoint-interval", "100ms", "--allowed-delay", "20s"
    )
    for life in range(kills):
        words = [f"{word}{'abcdefghij'[life // 10]}{'klmnopqrst'[life % 10]}" for word in EXPLOSION]
        part = feed.chatter(6000) + feed.story(words) + feed.chatter(6000)
        posts += part
        broker.produce(topic, part, ALL)
        before = running.start(wait="/healthz").status()["records_received"]
        if chance.random() < 0.8:
            wait_for(lambda: running.status()["records_received"] > before, "reading")  # noqa: B023
        time.sleep(chance.random() * 0.3)
        for event in running.events():
            assert seen.setdefault(event["seq"], event) == event
        running.kill()
    status = running.start().settle(len(posts))
    assert (status["posts_accepted"], status["records_skipped"]["duplicate"]) == (len(posts), 0)
    events = running.events()
    assert events == replay_events(posts)
    assert seen and all(events[seq - 1] == event for seq, event in seen.items())


def test_partitions_that_are_ahead_empty_or_new(service: Make, broker: Broker) -> None:
    feed, topic = Feed(per_second=2), broker.new_topic(3)
    early, late = feed.chatter(15_000), feed.chatter(100_000)
    broker.produce(topic, late, [0])
    broker.produce(topic, early, [1])
    running = reading(service, broker, topic).start()
    assert running.settle(115_000)["posts_late"] == 0

    feed.now += 60
    broker.grow(topic, 4)
    broker.produce(topic, feed.chatter(500), [3])
    status = running.settle(115_500)
    assert (status["posts_accepted"], status["posts_late"], status["partitions"]) == (115_500, 0, 4)


def test_aborted_records_are_never_read(service: Make, broker: Broker) -> None:
    feed, topic = Feed(), broker.new_topic(2)
    broker.produce(topic, feed.chatter(100), [0, 1], commit=True, codec="gzip")
    broker.produce(topic, feed.chatter(50), [0, 1], commit=False, codec="lz4")
    broker.produce(topic, feed.chatter(100), [0, 1], commit=True, codec="snappy")
    running = reading(service, broker, topic).start()
    status = running.settle(200)
    assert (status["records_received"], status["lag_records"]) == (200, 0)
    running.stop()
    for partition in (0, 1):  # The last transaction's marker expires too, and that is no gap.
        broker.expire(topic, partition, -1)
    broker.produce(topic, feed.chatter(10), [0, 1])
    assert running.start().settle(210)["posts_accepted"] == 210


def test_bad_records_are_counted_and_sent_on(service: Make, broker: Broker) -> None:
    topic, dead = broker.new_topic(1), broker.new_topic(1)
    tweet = {
        "id_str": "7",
        "text": "a tweet",
        "user": {"id_str": "8"},
        "created_at": "Mon Mar 04 09:00:01 +0000 2024",
    }
    second = {
        "data": {
            "id": "9",
            "text": "a post",
            "author_id": "8",
            "created_at": "2024-03-04T09:00:02.000Z",
        }
    }
    broker.produce(topic, [b"{oops", tweet, b'{"text": "\xff"}', b"", second], [0])
    status = reading(service, broker, topic, "--dead-letter-kafka-topic", dead).start().settle(5)
    assert status["posts_accepted"] == 2
    assert {k: n for k, n in status["records_skipped"].items() if n} == {
        "malformed": 1,
        "invalid_utf8": 1,
        "control": 1,
    }
    assert [r["offset"] for r in status["rejections"]] == [0, 2]
    letters = [(m.key(), m.value()) for m in broker.consume(dead, 2)]
    assert letters == [(b"0/0/malformed", b"{oops"), (b"0/2/invalid_utf8", b'{"text": "\xff"}')]


@pytest.mark.parametrize(("start", "expected"), [("earliest", 60), ("latest", 10), ("time", 30)])
def test_start_applies_once(service: Make, broker: Broker, start: str, expected: int) -> None:
    feed, topic, now = Feed(), broker.new_topic(2), int(time.time() * 1000)
    broker.produce(topic, feed.chatter(30), [0, 1], timestamp=now - 60_000)
    broker.produce(topic, feed.chatter(20), [0, 1], timestamp=now - 20_000)
    running = reading(service, broker, topic, "--start", now - 30_000 if start == "time" else start)
    running.start().kill()
    broker.produce(topic, feed.chatter(10), [0, 1])
    assert running.start().settle(expected)["posts_accepted"] == expected


@pytest.mark.parametrize("mechanism", ["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"])
def test_tls_and_sasl(service: Make, broker: Broker, mechanism: str) -> None:
    topic = broker.new_topic(1)
    broker.produce(topic, Feed().chatter(20), [0])

    def logging_in(password: str) -> Service:
        properties = {
            "security.protocol": "SASL_SSL",
            "sasl.mechanism": mechanism,
            "sasl.username": USER,
            "sasl.password": password,
            "ssl.ca.location": broker.certificate,
        }
        flags = [f"--kafka-property={name}={value}" for name, value in properties.items()]
        return service("--brokers", broker.secure_address, "--kafka-topic", topic, *QUICK, *flags)

    refused = logging_in("wrong-password").start(wait="/healthz")
    status = problem(refused, "Authentication failed")
    assert not status["ready"] and "wrong-password" not in refused.log() + str(status)
    refused.kill()
    running = logging_in(PASSWORD).start(wait="/healthz")
    if old := re.search(r"this build has (\d+)\.(\d+)\.(\d+)", status["problem"]):
        assert mechanism != "PLAIN" and tuple(map(int, old.groups())) < (2, 6, 1)
        assert not problem(running, "needs librdkafka 2.6.1")["ready"]
    else:
        assert running.settle(20)["posts_accepted"] == 20


def test_a_replay_that_finds_other_alerts_loses_no_new_one(service: Make, broker: Broker) -> None:
    feed, topic = Feed(), broker.new_topic(1)
    running = reading(service, broker, topic).start("--text-field", "words")
    told = feed.chatter(5000) + feed.story(EXPLOSION)
    broker.produce(topic, first := [{"words": post.pop("text"), **post} for post in told], [0])
    running.settle(len(first))
    running.kill()
    broker.produce(topic, second := feed.chatter(5000) + feed.story(WHALE), [0])
    running.start().settle(len(first + second))
    events = running.events()
    assert [(e["seq"], e["id"], e["state"]) for e in events] == [
        (1, "a1", "firing"),
        (2, "a1", "resolved"),
        (3, "a2", "firing"),
    ]
    assert "whale" in events[2]["terms"] and events[2]["topic"] != events[0]["topic"]


def test_records_that_expired_unread_halt_it(service: Make, broker: Broker) -> None:
    feed, topic = Feed(), broker.new_topic(1)
    broker.produce(topic, feed.chatter(100), [0])
    running = reading(service, broker, topic).start()
    running.settle(100)
    running.stop()
    broker.produce(topic, feed.chatter(100), [0])
    broker.expire(topic, 0, 150)
    status = problem(running.start(wait="/healthz"), "offsets [100, 150) expired unread")
    assert "--on-gap skip" in status["problem"] and status["posts_accepted"] == 100
    assert running.http.get("/readyz").status_code == 503
    assert running.get("/v1/topics")["time"] is not None
    running.stop()
    assert running.start("--on-gap", "skip").settle(150)["posts_accepted"] == 150
    running.kill()
    assert running.start().settle(150)["posts_accepted"] == 150


@pytest.mark.parametrize(("while_running", "refill"), [(False, 400), (False, 20), (True, 400)])
def test_a_topic_made_anew_halts_it(
    service: Make, broker: Broker, while_running: bool, refill: int
) -> None:
    feed, topic = Feed(), broker.new_topic(2)
    broker.produce(topic, feed.chatter(100), [0, 1])
    running = reading(service, broker, topic).start()
    running.settle(100)
    if not while_running:
        running.stop()
    broker.delete(topic)
    broker.create(topic, 2)
    broker.produce(topic, feed.chatter(refill), [0, 1])
    if not while_running:
        running.start(wait="/healthz")
    status = problem(running, "made anew")
    assert (status["ready"], status["records_received"]) == (False, 100)
    running.stop()
    assert running.start("--on-gap", "skip").settle(100 + refill)["posts_accepted"] == 100 + refill


@pytest.mark.parametrize("on_gap", ["stop", "skip"])
def test_a_topic_made_anew_while_it_stood_still_is_noticed(
    service: Make, broker: Broker, on_gap: str
) -> None:
    feed, topic = Feed(), broker.new_topic(2)
    broker.produce(topic, feed.chatter(100), [0, 1])
    running = reading(service, broker, topic, "--on-gap", on_gap).start()
    running.settle(100)
    assert running.process
    running.process.send_signal(signal.SIGSTOP)
    time.sleep(11)
    broker.delete(topic)
    broker.create(topic, 2)
    broker.produce(topic, feed.chatter(400), [0, 1])
    running.process.send_signal(signal.SIGCONT)
    if on_gap == "stop":
        assert problem(running, "made anew")["records_received"] == 100
    else:
        wait_for(lambda: running.status()["posts_accepted"] == 500, "the new records", 40)
        wait_for(lambda: broker.members(f"groundswell.lock.{topic}") == 1, "the lock")


def test_a_deleted_topic_does_not_hang_it(service: Make, broker: Broker) -> None:
    topic = broker.new_topic(2)
    broker.produce(topic, Feed().chatter(100), [0, 1])
    # Otherwise librdkafka would not believe in the deletion during its first half minute.
    at_once = "--kafka-property", "topic.metadata.propagation.max.ms=0"
    running = reading(service, broker, topic, *at_once).start()
    running.settle(100)
    broker.delete(topic)
    problem(running, "does not exist")
    assert running.stop() == 0


def test_a_second_instance_of_a_name_is_refused(service: Make, broker: Broker) -> None:
    topic = broker.new_topic(2)
    broker.produce(topic, Feed().chatter(50), [0, 1])
    first = reading(service, broker, topic).start()
    second = reading(service, broker, topic).start(wait=None)
    assert second.process and second.process.wait(30) == 1
    assert "another instance named groundswell" in second.log()
    assert reading(service, broker, topic, "--name", "other").start().settle(50)

    first.kill()
    assert first.start().settle(50)["posts_accepted"] == 50


def test_a_copied_volume_makes_way_and_a_crashed_one_does_not(
    service: Make, broker: Broker, tmp_path: Path
) -> None:
    feed, topic = Feed(), broker.new_topic(1)
    broker.produce(topic, feed.chatter(50), [0])
    # As in the settings that hosted clusters hand out. The lock must not take it up.
    patient = "--kafka-property", "session.timeout.ms=45000"
    with Inbox() as inbox:
        flags = configured(tmp_path, {"receivers": [webhook("desk", inbox)]})
        first, copy = (reading(service, broker, topic, *patient, *flags) for _ in range(2))
        first.start().settle(50)
        first.kill()
        shutil.copytree(first.data_dir, copy.data_dir)
        first.start()
        copy.start(wait="/healthz")
        broker.produce(topic, feed.chatter(3000) + feed.story(EXPLOSION), [0])
        assert copy.process and copy.process.wait(90) == 1
        assert [event["seq"] for event in inbox.bodies(1)] == [1]
    assert "one data_dir is a copy of the other" in copy.log()
    assert first.answers("/readyz")


def test_a_clean_stop_frees_the_name(service: Make, broker: Broker) -> None:
    topic = broker.new_topic(1)
    broker.produce(topic, Feed().chatter(50), [0])
    first = reading(service, broker, topic).start()
    first.settle(50)
    assert first.stop() == 0
    assert reading(service, broker, topic).start().settle(50)["posts_accepted"] == 50


def test_it_outlasts_the_broker(service: Make, broker: Broker) -> None:
    seconds = float(os.environ.get("GROUNDSWELL_TEST_OUTAGE_SECONDS", 12))
    feed, topic = Feed(), broker.new_topic(2)
    broker.produce(topic, feed.chatter(100), [0, 1], timestamp=int(time.time() * 1000) - 55_000)
    steady = reading(service, broker, topic).start()
    restarted = reading(service, broker, topic, "--name", "restarted").start()
    for running in (steady, restarted):
        running.settle(100)
    broker.stop()
    back_at = time.monotonic() + seconds
    try:
        assert problem(steady, "Kafka")["ready"]
        wait_for(lambda: steady.get("/v1/topics")["stale"], "stale answers")
        assert restarted.stop() == 0
        assert restarted.start().status()["posts_accepted"] == 100
        while time.monotonic() < back_at:
            assert steady.answers("/readyz") and restarted.answers("/readyz")
            time.sleep(1)
    finally:
        broker.start()
    broker.produce(topic, feed.chatter(100), [0, 1])
    for running in (steady, restarted):
        status = running.settle(200)
        assert (status["records_received"], status["posts_accepted"]) == (200, 200)
        assert not status["stale"]

    time.sleep(15)  # Its lock would have expired by now, had it not come back too.
    second = reading(service, broker, topic).start(wait=None)
    assert second.process and second.process.wait(30) == 1
    assert "another instance named groundswell" in second.log()
