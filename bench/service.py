"""Measures the running service, and prints one JSON object for each measurement.

It uses the end-to-end tests' harness and broker, so run ./dev test-kafka once first.
"""

import base64
import json
import os
import random
import re
import resource
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import islice
from pathlib import Path
from statistics import median

from measuring import run_measures

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "e2e"))
from broker import Broker
from feeds import EXPLOSION, START, Feed, stamp
from harness import BINARY, Json, Service, lines, wait_for


def pid_of(running: Service) -> int:
    assert running.process
    return int(running.process.pid)


def cpu_seconds(running: Service) -> float:
    fields = Path(f"/proc/{pid_of(running)}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def memory_mib(running: Service, field: str) -> int:
    status = Path(f"/proc/{pid_of(running)}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) // 1024


def replay_cpu_seconds(*arguments: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([BINARY, "replay", *arguments], check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def post(running: Service, body: bytes) -> None:
    while (answer := running.http.post("/v1/posts", content=body)).status_code == 429:
        time.sleep(0.2)
    answer.raise_for_status()


def chunks(feed: Path, records: int = 20_000) -> Iterator[bytes]:
    with feed.open("rb") as source:
        while chunk := b"".join(islice(source, records)):
            yield chunk


def settle(running: Service, records: int) -> None:
    while running.status()["records_received"] < records:
        time.sleep(0.25)
    running.settle(records)


def restart_seconds(running: Service) -> float:
    running.kill()
    start = time.monotonic()
    running.start()
    return round(time.monotonic() - start, 2)


def kafka(feed: Path, scratch: Path) -> Json:
    """`serve` on a backlog in 4 partitions of a real broker, beside `replay` of the same file."""
    broker = Broker(scratch)
    broker.start()
    topic, records = broker.new_topic(4), feed.read_bytes().splitlines()
    running = Service(scratch, "--brokers", broker.address, "--kafka-topic", topic)
    try:
        broker.produce(topic, records, [0, 1, 2, 3])
        start = time.monotonic()
        settle(running.start(), len(records))
        wall, cpu = time.monotonic() - start, cpu_seconds(running)
        return {
            "posts_per_cpu_s": round(len(records) / cpu),
            "posts_per_wall_s": round(len(records) / wall),
            "share_of_replay": round(replay_cpu_seconds(feed) / cpu, 2),
            "peak_mib": memory_mib(running, "VmHWM"),
        }
    finally:
        running.kill()
        broker.process.kill()


def requests(feed: Path, scratch: Path) -> Json:
    """POST /v1/posts, then each query on the filled service, then the idle service. Needs wrk."""
    running, count = Service(scratch).start(), 0
    try:
        for chunk in chunks(feed):
            post(running, chunk)
            count += chunk.count(b"\n")
        settle(running, count)
        figures: Json = {"posted_per_cpu_s": round(count / cpu_seconds(running))}
        topic = running.get("/v1/topics")["topics"][0]
        text, term = " ".join([topic["posts"][0]["text"] + "."] * 20), topic["terms"][0]
        calls: dict[str, Callable[[], object]] = {
            "search": lambda: running.get("/v1/search", q=term),
            "explain": lambda: running.get("/v1/explain", term=term),
            "infer": lambda: running.http.post("/v1/infer", json={"text": text}).raise_for_status(),
            "alerts": lambda: running.get("/v1/alerts"),
        }
        for name, call in calls.items():
            start = time.monotonic()
            for _ in range(50):
                call()
            figures[f"{name}_ms"] = round((time.monotonic() - start) * 20, 1)
        report = subprocess.check_output(
            ["wrk", "-t1", "-c32", "-d5s", f"{running.url}/v1/topics"], text=True
        )
        figures["topics_per_s"] = round(float(report.split("Requests/sec:")[1].split()[0]))
        running.stop()
        before = cpu_seconds(running.start())
        time.sleep(20)
        return figures | {"idle_percent_of_a_core": round((cpu_seconds(running) - before) * 5, 2)}
    finally:
        running.kill()


def bytes_written(running: Service) -> int:
    return int(Path(f"/proc/{pid_of(running)}/io").read_text().split("wchar:")[1].split()[0])


def edits(feed: Path, scratch: Path) -> Json:
    """One more mute through the API, with no other rule and among many, while posts come."""
    running, posts = Service(scratch, "--checkpoint-interval", "1h").start(), chunks(feed, 7500)

    def add_mutes(names: range) -> Json:
        cpu, written = cpu_seconds(running), []
        for name in names:
            before = bytes_written(running)
            running.http.post("/v1/mutes", json={"term": f"muted{name}"}).raise_for_status()
            written.append(bytes_written(running) - before)
        return {
            "cpu_ms": round((cpu_seconds(running) - cpu) * 1000 / len(names), 2),
            "median_bytes": median(written),
        }

    def slice_cpu_ms(mutes: range) -> int:
        """A second's worth of posts, with one of the mutes added before each if there are any."""
        start = cpu_seconds(running)
        for name in range(10):
            if mutes:
                add_mutes(mutes[name : name + 1])
            post(running, next(posts))
            time.sleep(0.3)
        return round((cpu_seconds(running) - start) * 100)

    try:
        for _ in range(20):
            post(running, next(posts))
        time.sleep(2)
        figures: Json = {
            "first_200": add_mutes(range(200)),
            "up_to_4000": add_mutes(range(200, 4000)),
        }
        for number in range(1000):
            watch = {"any": [f"word{number}x{entry} and more" for entry in range(500)]}
            running.http.put(f"/v1/watches/w{number}", json=watch).raise_for_status()
        slice_cpu_ms(range(0))
        return figures | {
            "among_1000_large_watches": add_mutes(range(4000, 4100)),
            "slice_cpu_ms": slice_cpu_ms(range(0)),
            "slice_with_an_edit_cpu_ms": slice_cpu_ms(range(5000, 5010)),
        }
    finally:
        running.kill()


def busy(feed: Path, scratch: Path) -> Json:
    """GET /v1/topics at 1,000 a second with the feed flat out, timed from when each was due."""
    running = Service(scratch).start()
    try:
        for chunk in chunks(feed):
            post(running, chunk)
        running.kill()  # So that it has the whole log to read again, with no client beside it.
        running.start(wait="/healthz")
        connection = HTTPConnection("127.0.0.1", running.port)
        delays: list[float] = []
        start = time.monotonic()
        while len(delays) % 200 or running.status()["lag_records"] > 0:
            due = start + len(delays) / 1000
            time.sleep(max(0, due - time.monotonic()))
            connection.request("GET", "/v1/topics")
            connection.getresponse().read()
            delays.append(time.monotonic() - due)
        return {
            "requests": len(delays),
            "p99_ms": round(sorted(delays)[len(delays) * 99 // 100] * 1000, 1),
        }
    finally:
        running.kill()


def watches(feed: Path, scratch: Path) -> Json:
    """`replay` with 1,000 watches of three words each, rare in the feed and then common."""
    texts = (json.loads(line)["text"] for line in next(chunks(feed, 100_000)).splitlines())
    common = Counter(word for text in texts for word in re.findall(r"\b[a-z]{4,}\b", text.lower()))
    figures, config = {}, scratch / "watches.yaml"
    for name, (first, last) in {"rare": (10_000, 30_000), "common": (200, 20_000)}.items():
        words = random.Random(1).sample(
            [word for word, _ in common.most_common(last)[first:]], 3000
        )
        rules = [{"id": f"w{n}", "any": words[3 * n : 3 * n + 3]} for n in range(1000)]
        config.write_text(json.dumps({"watches": rules}))
        kept = [
            replay_cpu_seconds(feed) / replay_cpu_seconds(feed, "--config", config)
            for _ in range(3)
        ]
        figures[name] = {
            "matches_a_post": round(sum(common[word] for word in words) / 100_000, 2),
            "share_of_throughput": round(1 - sorted(kept)[1], 2),
        }
    return figures


def latency(_feed: Path, scratch: Path) -> Json:
    """From an alert's deciding post to its webhook, on a live feed of 50 a second."""
    arrivals: list[tuple[float, Json]] = []

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            arrivals.append(
                (time.time(), json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            )
            self.send_response_only(204)
            self.end_headers()

    hook = HTTPServer(("127.0.0.1", 0), Hook)
    threading.Thread(target=hook.serve_forever, daemon=True).start()
    secret = "whsec_" + base64.b64encode(os.urandom(24)).decode()
    receiver = {
        "name": "hook",
        "kind": "webhook",
        "url": f"http://127.0.0.1:{hook.server_port}",
        "secret": secret,
    }
    (config := scratch / "receivers.yaml").write_text(json.dumps({"receivers": [receiver]}))
    running, sent = Service(scratch, "--config", config).start(), {}
    try:
        feed = Feed(start=time.time() - 100, per_second=50)
        running.send(feed.chatter(5000))
        for _ in range(5):
            words = ["".join(feed.random.choices("bcdfghjlmnpqrstvwy", k=9)) for _ in range(5)]
            for record in feed.story(words) + feed.chatter(200):
                time.sleep(0.02)
                record["time"] = stamp(time.time())
                sent[record["id"]] = time.time()
                running.send([record])
        wait_for(
            lambda: sum(event["state"] == "firing" for _, event in arrivals) >= 5, "five alerts"
        )
        # The latest post that an alert shows is no later than the deciding one.
        waits = [
            at - max(sent[p["id"]] for p in event["posts"])
            for at, event in arrivals
            if event["state"] == "firing"
        ]
        return {"alerts": len(waits), "longest_s": round(max(waits), 2), "allowed_delay_s": 5}
    finally:
        running.kill()


def soak(feed: Path, scratch: Path) -> Json:
    """SOAK_POSTS (50 million) posts, each with a new word and a new author, and then a story."""
    total, running = int(os.environ.get("SOAK_POSTS", 50_000_000)), Service(scratch).start()
    texts = [
        json.dumps(json.loads(line)["text"])[1:-1].encode()
        for line in next(chunks(feed, 500_000)).splitlines()
    ]
    template = b'{"id":"s%d","time":%d,"author":"a%d","text":"%s new%xq"}\n'
    resident, disk, first = [], [], int(START * 1000)
    try:
        for start in range(0, total, 20_000):
            post(
                running,
                b"".join(
                    [
                        template % (n, first + n // 8, n, texts[n % len(texts)], n)
                        for n in range(start, start + 20_000)
                    ]
                ),
            )
            if (start + 20_000) % (total // 10) == 0:
                resident.append(memory_mib(running, "VmRSS"))
                disk.append(
                    int(
                        subprocess.run(
                            ["du", "-sm", running.data_dir], capture_output=True, check=False
                        ).stdout.split()[0]
                    )
                )
        story = Feed(start=(first + total // 8) / 1000 + 1).story(
            ["zorblatt", *EXPLOSION], chatter_between=0
        )
        post(running, lines(story))
        settle(running, total + len(story))
        pauses = running.metric("groundswell_checkpoint_pause_seconds_count")
        return {
            "resident_mib": resident,
            "peak_mib": memory_mib(running, "VmHWM"),
            "disk_mib": disk,
            "story_found": any(
                "zorblatt" in alert["terms"] for alert in running.get("/v1/alerts")["alerts"]
            ),
            "checkpoint_mib": round(running.metric("groundswell_checkpoint_size_bytes") / 2**20),
            "checkpoints": pauses,
            "mean_pause_ms": round(
                1000 * running.metric("groundswell_checkpoint_pause_seconds_sum") / pauses
            ),
            "pauses_over_100_ms": pauses
            - running.metric('groundswell_checkpoint_pause_seconds_bucket{le="0.1"}'),
            "ready_after_kill_s": restart_seconds(running),
        }
    finally:
        running.kill()


if __name__ == "__main__":
    run_measures(__doc__, kafka, requests, edits, busy, watches, latency, soak)
