"""The process stays within `memory_budget`, or names the budget that it needs."""

import json
import re
from collections.abc import Callable

import pytest
from broker import Broker
from confluent_kafka import Producer
from feeds import START, Feed
from harness import Service, lines, wait_for

Make = Callable[..., Service]
LEAST = ("--memory-budget", "256MiB", "--allowed-delay", "1s")


def test_long_posts_stay_within_the_budget(service: Make) -> None:
    feed, running = Feed(per_second=500), service(*LEAST, "--checkpoint-interval", "1s").start()
    texts = [feed.post([], 215)["text"] for _ in range(100)]
    for _ in range(30):
        body = lines(feed.post([], 0) | {"text": texts[n % 100]} for n in range(3000))
        wait_for(lambda body=body: running.http.post("/v1/posts", content=body).is_success, "room")
    running.settle(90_000)
    written = running.status()["last_checkpoint"]
    running.send(feed.chatter(1))
    wait_for(lambda: running.status()["last_checkpoint"] != written, "a checkpoint")
    assert running.peak_mib() < 256


@pytest.mark.parametrize("seconds_apart", [0.1, 0])
def test_a_backlog_in_many_partitions_stays_within_the_budget(
    service: Make, broker: Broker, seconds_apart: float
) -> None:
    feed, topic, count = Feed(), broker.new_topic(128), 100_000
    text = feed.post([], 160)["text"]
    posts = ({"id": "again", "time": START + n * seconds_apart, "text": text} for n in range(count))
    broker.produce(topic, posts, list(range(128)), codec="lz4")
    running = service("--brokers", broker.address, "--kafka-topic", topic, *LEAST).start()
    assert running.settle(count)["records_received"] == count
    assert running.peak_mib() < 256


def test_batches_that_cannot_fit_halt_it_with_a_budget_that_does(
    service: Make, broker: Broker
) -> None:
    partitions, each = 200, 3000
    topic, text = broker.new_topic(partitions), Feed().post([], 30)["text"]
    producer = Producer(broker.client | {"compression.codec": "zstd", "linger.ms": 1000})
    for partition in range(partitions):
        for n in range(each):
            post = {"id": f"{partition}-{n}", "time": START + n, "text": text}
            producer.produce(topic, json.dumps(post), partition=partition)
        assert producer.flush(30) == 0
    running = service("--brokers", broker.address, "--kafka-topic", topic, *LEAST)
    running.start(wait="/healthz")
    needed = wait_for(
        lambda: re.search(r"memory_budget of (\d+)MiB", running.status()["problem"] or ""), "it"
    )
    assert running.peak_mib() < 256 and not running.answers("/readyz")
    assert running.stop() == 0
    status = running.start("--memory-budget", f"{needed[1]}MiB").settle(partitions * each)
    assert status["posts_accepted"] == partitions * each
    assert running.peak_mib() < int(needed[1])
