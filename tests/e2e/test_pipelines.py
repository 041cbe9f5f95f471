"""Avro, tombstones and OAUTHBEARER, on a real broker."""

import base64
import json
import time
from collections.abc import Callable
from pathlib import Path

from broker import Broker
from confluent_kafka import Producer
from feeds import START, Feed
from harness import Service, lines, run, wait_for
from sockets import Call, Scripted
from test_kafka import QUICK, problem, reading

Make = Callable[..., Service]

USER = {"type": "record", "name": "User", "fields": [{"name": "id", "type": "string"}]}
POST = {
    "type": "record",
    "name": "Post",
    "fields": [
        {"name": "id", "type": "long"},
        {"name": "body", "type": ["null", "string"]},
        {"name": "user", "type": "User"},
        {"name": "created_at", "type": {"type": "long", "logicalType": "timestamp-millis"}},
    ],
}
KEY = {"type": "record", "name": "Key", "fields": [{"name": "id", "type": "long"}]}
REFERRING = {
    "schema": json.dumps(POST),
    "references": [{"name": "User", "subject": "a user", "version": 3}],
}
SCHEMAS = {
    "/schemas/ids/1": REFERRING,
    "/schemas/guids/00010203-0405-0607-0809-0a0b0c0d0e0f": REFERRING,
    "/subjects/a%20user/versions/3": {"schema": json.dumps(USER)},
    "/schemas/ids/2": {"schema": json.dumps(KEY)},
    "/schemas/ids/3": {"schema": "{}", "schemaType": "JSON"},
}


def long(number: int) -> bytes:
    rest, encoded = number << 1, b""
    while rest >= 0x80:
        encoded, rest = encoded + bytes([rest & 0x7F | 0x80]), rest >> 7
    return encoded + bytes([rest])


def avro(n: int, text: bytes) -> bytes:
    return (
        long(n) + long(1) + long(len(text)) + text + long(3) + b"ann" + long(int(START + n) * 1000)
    )


def framed(schema: int, value: bytes) -> bytes:
    return schema.to_bytes(5, "big") + value


def found(running: Service, word: str) -> int:
    return running.get("/v1/search", q=word)["matching_posts"]


def test_avro_waits_for_its_registry_and_tombstones_delete(service: Make, broker: Broker) -> None:
    is_up = False

    def registry(call: Call) -> None:
        if call.headers["Authorization"] != "Basic " + base64.b64encode(b"me:s3cret").decode():
            call.answer({}, 401)
        elif not is_up:
            call.answer({}, 503)
        else:
            call.answer(
                SCHEMAS.get(call.route, {"error_code": 40403}),
                200 if call.route in SCHEMAS else 404,
            )

    topic, producer = broker.new_topic(1), Producer(broker.client)
    for n in range(1, 4):
        producer.produce(topic, framed(1, avro(n, b"smoke")))
    producer.produce(
        topic, avro(4, b"smoke"), headers={"__value_schema_id": b"\1" + bytes(range(16))}
    )
    producer.produce(topic, framed(3, b'{"id": "five", "text": "smoke"}'))
    producer.produce(topic, framed(9, b"unknown"))
    producer.produce(topic, None, key=framed(2, long(2)))
    producer.produce(topic, None, key="five")
    assert producer.flush(30) == 0
    with Scripted(registry) as server:
        running = reading(
            service, broker, topic, "--schema-registry", f"http://me:s3cret@{server.host}"
        )
        status = problem(running.start(wait="/healthz"), "schema_registry: it answers 503")
        assert status["records_received"] == 0 and "s3cret" not in running.log()
        is_up = True
        skipped = running.settle(8)["records_skipped"]
        assert (skipped["delete"], skipped["malformed"], found(running, "smoke")) == (2, 1, 3)
        assert running.stop() == 0
        producer.produce(topic, framed(1, avro(9, b"smoke")))
        assert producer.flush(30) == 0
        assert not running.start().settle(9)["problem"] and found(running, "smoke") == 4


def unsecured_token(seconds: float) -> str:
    claims = {"sub": "reader", "iat": int(time.time()) - 7200, "exp": int(time.time() + seconds)}
    parts = (
        base64.urlsafe_b64encode(json.dumps(part).encode()) for part in ({"alg": "none"}, claims)
    )
    return "".join(part.decode().rstrip("=") + "." for part in parts)


def test_a_token_is_read_again_from_its_file(service: Make, broker: Broker, tmp_path: Path) -> None:
    topic, token = broker.new_topic(1), tmp_path / "token"
    flags = "--kafka-token-file", token, "--kafka-property", f"ssl.ca.location={broker.certificate}"
    running = service("--brokers", broker.secure_address, "--kafka-topic", topic, *QUICK, *flags)
    token.write_text(expired := unsecured_token(-3600))
    problem(running.start(wait="/healthz"), "invalid_token")
    token.write_text(unsecured_token(3600) + "\n")
    posts = lines(Feed().chatter(20)).decode()
    done = run(
        "publish", "-", "--to", f"kafka://{broker.secure_address}/{topic}", *flags, input=posts
    )
    assert done.returncode == 0, done.stderr
    assert running.settle(20)["posts_accepted"] == 20 and expired not in running.log()


def test_a_feed_with_no_authors_is_told_of(service: Make) -> None:
    posts = [{"text": f"post {n}"} for n in range(30)]
    assert "No post has an author" in run("inspect", "-", input=lines(posts).decode()).stderr
    running = service().start()
    running.send(posts)
    wait_for(lambda: "No post has an author" in running.log(), "the warning")
