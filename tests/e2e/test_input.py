"""The same posts through files, POST /v1/posts and Kafka."""

import csv
import gzip
import io
import json
import random
from collections.abc import Callable
from pathlib import Path

import pytest
from broker import Broker
from harness import Json, Service, lines, run

Services = Callable[..., Service]
THEMES = ["harbour fire smoke warehouse crews", "match goal striker keeper penalty"]


def posts(count: int) -> list[Json]:
    chance = random.Random(3)
    return [
        {
            "id": f"p{n}",
            "time": 1_709_543_525 + n,
            "author": f"a{n % 50}",
            "text": " ".join(chance.sample(THEMES[n % 2].split(), 4)),
            "label": str(n % 2),
        }
        for n in range(count)
    ]


def table(records: list[Json]) -> bytes:
    writer = csv.DictWriter(out := io.StringIO(), records[0])
    writer.writeheader()
    writer.writerows(records)
    return out.getvalue().encode()


def test_inspect_shows_posts_and_counts_the_rest() -> None:
    post = {
        "id": 1,
        "text": "The #Floods reach Weekly FLOODING",
        "time": "2024-03-04 10:00",
        "lang": "en",
    }
    records = [{"delete": "2"}, post, post, {"id": 2, "text": "gone"}, {"id": 3}]
    flags = "--stemming", "english", "--stop-words", "weekly", "--time-zone", "Europe/Berlin"
    done = run("inspect", "-", *flags, input=lines(records).decode())
    shown = json.loads(done.stdout)
    assert shown.pop("terms") in (["floods", "reach"], ["flooding", "reach"])
    assert shown == post | {
        "id": "1",
        "time": "2024-03-04T09:00:00.000Z",
        "author": None,
        "url": None,
        "repost": False,
        "reply_to": None,
        "repost_of": None,
    }
    assert "5 records: 1 accepted, 1 duplicate, 1 erased, 1 delete, 1 no_text" in done.stderr
    assert "standard input line 5: " in done.stderr


@pytest.mark.parametrize("command", ["inspect", "replay"])
def test_nothing_usable_fails_with_the_cause(command: str) -> None:
    done = run(command, "-", input='{"said": "fire"}\n')
    assert done.returncode == 1 and "--text-field" in done.stderr


def test_damage_is_reported_after_many_other_rejections(tmp_path: Path) -> None:
    (path := tmp_path / "cut.gz").write_bytes(gzip.compress(lines([{}] * 9 + posts(500)))[:-200])
    done = run("replay", path)
    assert done.returncode == 0 and "cut short" in done.stdout


def test_order_layout_and_division_change_no_result(tmp_path: Path) -> None:
    records = posts(3000)
    shuffled = random.Random(1).sample(records, len(records))
    files = {
        "sorted.jsonl": lines(records),
        "newest-first.csv.gz": gzip.compress(table(records[::-1])),
        "half.json": json.dumps(shuffled[:1500], indent=1).encode(),
        "half.csv": table(shuffled[1500:]),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    expected = run("replay", "sorted.jsonl", "--assignments", "-", cwd=tmp_path).stdout
    assert len({json.loads(line)["topic"] for line in expected.splitlines()}) > 1
    for names in (["newest-first.csv.gz"], ["half.json", "half.csv"]):
        assert run("replay", *names, "--assignments", "-", cwd=tmp_path).stdout == expected


def test_a_body_may_have_any_layout(service: Services) -> None:
    running, records = service().start(), posts(6)
    for content_type, body, accepted in [
        ("application/json", json.dumps(records[:2], indent=2).encode(), 2),
        ("application/x-www-form-urlencoded", json.dumps(records[2], indent=2).encode(), 1),
        ("text/csv; charset=UTF-16", table(records[3:]).decode().encode("utf-16"), 3),
        ("text/plain", b"one post\nanother\n", 2),
        ("application/x-protobuf", b"\x06\x12\x04fire", 1),
        ("application/json", b"not json", 0),
    ]:
        answer = running.http.post(
            "/v1/posts", content=body, headers={"Content-Type": content_type}
        )
        assert answer.json()["accepted"] == accepted, answer.text
    unclear = b"text,time\nfire,01/02/2024\n"
    answer = running.http.post("/v1/posts", content=unclear, headers={"Content-Type": "text/csv"})
    assert answer.status_code == 400 and "--date-order" in answer.text
    assert running.settle(10)["posts_accepted"] == 9


def test_kafka_carries_every_encoding_side_by_side(service: Services, broker: Broker) -> None:
    topic, frame = broker.new_topic(1), b"\0\0\0\0\x07"
    records = [
        b"\x0a\x011\x12\x04fire",
        frame + b"\0\x0a\x012\x12\x04fire",
        frame + b'{"id": "3", "text": "fire"}',
        b'{"id": "4", "doc": {"said": "fire"}}',
        b'[{"id": "5", "text": "fire"}, {"id": "1", "text": "a repeat"}]',
    ]
    broker.produce(topic, records, [0])
    running = service(
        "--brokers", broker.address, "--kafka-topic", topic, "--text-field", "doc.said"
    )
    assert running.start().settle(6)["posts_accepted"] == 5
