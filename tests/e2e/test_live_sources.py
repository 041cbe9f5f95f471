"""`publish mastodon`, and Jetstream v2, against servers of ours on loopback."""

import json
import time
from collections.abc import Callable
from pathlib import Path

from feeds import START, stamp
from harness import Json, Service, run, wait_for
from sockets import Call, Scripted
from test_publish import TOKEN, publishing

Make = Callable[..., Service]


def status(n: int) -> Json:
    account = {"acct": f"user{n}@mas.example"}
    return {
        "id": str(n),
        "content": f"<p>toot {n}</p>",
        "account": account,
        "created_at": stamp(START + n),
    }


class Mastodon:
    """Each stream sends two statuses and a delete. Then it drops, and 50 more are posted."""

    def __init__(self) -> None:
        self.last, self.most = 90, 300

    def __call__(self, call: Call) -> None:
        if call.route == "/api/v2/instance":
            call.answer({"configuration": {"urls": {"streaming": f"ws://{call.server.host}/own"}}})
        elif call.headers["Authorization"] != f"Bearer {TOKEN}":
            call.answer({"error": "The access token is invalid"}, 401)
        elif call.route == "/api/v1/timelines/public":
            after = int(call.query.get("min_id", self.last - 40))
            call.answer([status(n) for n in range(min(after + 40, self.last), after, -1)])
        else:
            assert (call.route, call.query) == ("/own/api/v1/streaming", {"stream": "public"})
            call.upgrade()
            time.sleep(0.2)
            for n in range(self.last, min(self.last + 2, self.most) + 1):
                call.push(
                    {"stream": ["public"], "event": "update", "payload": json.dumps(status(n))}
                )
            call.push({"stream": ["public"], "event": "delete", "payload": "1"})
            self.last = min(self.last + 52, self.most)


def test_mastodon_fills_each_gap_from_the_timeline(service: Make, tmp_path: Path) -> None:
    target, mastodon = service("--allowed-delay", "0s").start(), Mastodon()
    with Scripted(mastodon) as server:
        flags = "mastodon", "--server", f"http://{server.host}", "--to", target.url
        flags += "--cursor-file", str(tmp_path / "cursor")
        refused = run("publish", *flags)
        assert refused.returncode == 1
        assert (
            "The access token is invalid" in refused.stderr and "--mastodon-token" in refused.stderr
        )
        for most in (300, 420):
            mastodon.most = most
            with publishing(tmp_path / "log", *flags, GROUNDSWELL_MASTODON_TOKEN=TOKEN):
                wait_for(
                    lambda most=most: target.status()["posts_accepted"] == most - 50, "them all"
                )
                wait_for(
                    lambda most=most: str(most) in (tmp_path / "cursor").read_text(), "its place"
                )
            mastodon.last = 400
    skipped = target.status()["records_skipped"]
    assert skipped["delete"] > 0 and skipped["duplicate"] <= 1
    assert TOKEN not in (tmp_path / "log").read_text()


def event(
    seq: int, kind: str = "commit", did: str = "did:plc:a", written: float | None = None
) -> Json:
    payload = {"$type": f"network.bsky.jetstream.subscribeEvents#{kind}", "seq": seq, "did": did}
    payload["time"] = stamp(START + seq)
    if kind == "commit":
        record = {"text": f"post {seq}", "createdAt": stamp(written or START + seq)}
        payload |= {
            "operation": "create",
            "collection": "app.bsky.feed.post",
            "rkey": f"k{seq}",
            "record": record,
        }
    return {"$type": "message", "payload": payload}


def following(server: Scripted, target: Service, directory: Path) -> tuple[object, ...]:
    url = f"ws://{server.host}/xrpc/network.bsky.jetstream.subscribeEvents?collections=app.bsky.feed.post"
    return "bluesky", "--to", target.url, "--jetstream", url, "--cursor-file", directory / "cursor"


def test_jetstream_2_resumes_by_seq_and_takes_no_resync_for_news(
    service: Make, tmp_path: Path
) -> None:
    events = [event(n) for n in range(1, 11)] + [event(11, "sync", "did:plc:b")]
    events += [event(n, did="did:plc:b", written=START - 86_400) for n in range(12, 20)]
    events += [event(20, did="did:plc:b")]

    def jetstream(call: Call) -> None:
        call.upgrade()
        for each in events[int(call.query.get("cursor", 1)) - 1 :][:6]:
            call.push(each)
        call.push({"$type": "error", "error": "ConsumerTooSlow", "message": "read faster"})

    target = service("--allowed-delay", "0s").start()
    with Scripted(jetstream) as server:
        with publishing(tmp_path / "log", *following(server, target, tmp_path)):
            wait_for(lambda: target.status()["posts_accepted"] == 11, "the posts")
            wait_for(lambda: " 20 " in (tmp_path / "cursor").read_text(), "its place")
        assert [call.query.get("cursor") for call in server.calls[:3]] == [None, "6", "11"]
        events.append(event(21))
        with publishing(tmp_path / "log2", *following(server, target, tmp_path)):
            assert target.settle(13)["posts_accepted"] == 12
    assert "ConsumerTooSlow: read faster" in (tmp_path / "log").read_text()


def test_jetstream_2_shows_refusals_and_outlives_a_cursor_that_is_too_old(
    service: Make, tmp_path: Path
) -> None:
    def jetstream(call: Call) -> None:
        if int(call.query["cursor"]) < 10**15:
            call.answer({"error": "CursorTooOld", "message": "the floor is 9"}, 400)
        else:
            call.answer({"error": "InvalidRequest", "message": "use collections"}, 400)

    with Scripted(jetstream) as server:
        flags = following(server, service(), tmp_path)
        (tmp_path / "cursor").write_text(f"{stamp(START)} 5 {str(flags[4]).partition('?')[0]}")
        done = run("publish", *flags)
    assert (
        done.returncode == 1
        and "the floor is 9" in done.stderr
        and "use collections" in done.stderr
    )
