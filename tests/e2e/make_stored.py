"""Writes a data directory for test_stored.py: make_stored.py killed|stopped OUT.tar.xz

Run it with the release whose format is to be kept, which GROUNDSWELL_TEST_BINARY can name. Beside
the store goes expected.json, with what that release answers when it opens a copy.

Both directories have two runs of one feed. The first is stopped, and the second is killed or
stopped. So what the second run does is in the journal and the log of one, and in the checkpoint of
the other.
"""

import argparse
import json
import shutil
import tarfile
import tempfile
from contextlib import ExitStack
from pathlib import Path

from feeds import BLACKOUT, EXPLOSION, stamp
from harness import Json, Service, lines, wait_for
from inbox import Inbox
from stored_directory import (
    HOLD,
    ThemedFeed,
    configure,
    counts,
    deliveries,
    receivers,
    rules,
    topic_terms,
    wait_until_delivered,
)

SETTINGS = {
    "model": ["btm", "stories", "bursts", "ibtm", "lda", "wntm", "nmf", "rlsi", "bbtm"],
    "topics": 5,
    "allowed_delay": "2s",  # Time enough to stop it while posts are pending.
    "checkpoint_interval": "1h",
    "stop_words": ["babax"],
    "watches": [{"id": "from-file", "any": ["flood", "gazette"], "none": ["coupon"]}],
    "mutes": [{"term": "giveaway"}, {"author": "file-bot"}],
}
FLOOD = ["flood", "levee", "sandbags", "river", "giveaway"]
HOAX = ["meteor", "crater", "fireball", "observatory", "debris"]
STRIKE = ["strike", "drivers", "depot", "picket", "union"]
# Each round of small talk has all of these, so the counts tell from which slice a rule held.
WATCHED = ["gazette", "ferry", "tram", "cargo ship", "kiosk", "lantern", "gazette coupon"]
AUTHORS = ["file-bot", "early-bot", "late-bot", "brief-bot", "troll", "leaver"]


class Script:
    """What happens to the service."""

    def __init__(self, running: Service, inboxes: dict[str, Inbox]) -> None:
        self.running, self.inboxes = running, inboxes
        self.feed = ThemedFeed()
        self.records = 0
        self.mutes: dict[str, str] = {}  # The ids that the service gave, by term or author.

    def send_body(self, body: bytes, records: int, content_type: str) -> None:
        headers = {"Content-Type": content_type}
        self.running.http.post("/v1/posts", content=body, headers=headers).raise_for_status()
        self.records += records
        wait_for(lambda: self.running.status()["records_received"] == self.records, "the records")

    def send(self, records: list[Json]) -> None:
        self.send_body(lines(records), len(records), "application/x-ndjson")

    def play(self, records: list[Json]) -> None:
        """The last slices are sealed by a timeout, which makes the next posts late."""
        self.send(records)
        self.running.settle(self.records)

    def edit(self, method: str, path: str, body: Json | None = None) -> Json:
        answer = self.running.http.request(method, f"/v1/{path}", json=body).raise_for_status()
        return answer.json() if answer.content else {}

    def mute(self, kind: str, name: str) -> None:
        self.mutes[name] = self.edit("POST", "mutes", {kind: name})["id"]

    def unmute(self, name: str) -> None:
        self.edit("DELETE", f"mutes/{self.mutes.pop(name)}")

    def talk(self, chatter: int = 20) -> list[Json]:
        posts = self.feed.chatter(chatter)
        posts += [self.feed.post([words], 5) | {"lang": "en"} for words in WATCHED]
        return posts + [self.feed.post([], 7) | {"author": author} for author in AUTHORS]

    def cited(self, word: str) -> list[Json]:
        return next(event["posts"] for event in self.running.events() if word in event["terms"])

    def leave_work_undone(self, watch: Json) -> None:
        """Posts in open slices, and a watch that waits for the first of those."""
        self.send(self.talk())
        self.edit("POST", "watches", watch)
        assert self.running.status()["records_pending"] >= len(WATCHED + AUTHORS)

    def first_run(self) -> None:
        feed = self.feed
        self.edit("POST", "watches", {"id": "power", "any": ["blackout"], "receivers": ["brand"]})
        self.edit("POST", "watches", {"id": "transit", "any": ["ferry"], "languages": ["en"]})
        self.edit("POST", "watches", {"id": "dropped", "any": ["flood", "kiosk"]})
        self.mute("author", "early-bot")
        self.mute("term", "smoke")
        self.play(self.talk(1200) + feed.story(EXPLOSION) + (hoax := feed.story(HOAX, 12)))
        self.play([{"delete": post["id"]} for post in hoax if "meteor" in post["text"]])

        for _ in range(3):  # Over an hour of near silence resolves the first story.
            feed.now += 1800
            self.play(self.talk(10))
        self.play(self.talk(300) + feed.story(FLOOD))

        # The receivers have been told of an open alert, and hear no more.
        wait_until_delivered(self.running)
        for inbox in self.inboxes.values():
            inbox.status = 503
        self.play(self.talk() + feed.story(BLACKOUT))
        self.play([{"delete": self.cited("explosion")[0]["id"]}, {"takedown": "troll"}])
        self.play([{"delete": "deleted-early"}, *self.talk()])

        events = self.running.events()
        assert {"firing", "resolved", "retracted"} <= {event["state"] for event in events}
        still_open = self.running.get("/v1/alerts", state="open")["alerts"]
        assert {None, "power", "dropped"} <= {alert.get("watch") for alert in still_open}
        self.leave_work_undone({"id": "waiting", "all": ["cargo", "ship"], "sensitivity": 2})

    def second_run(self) -> None:
        feed = self.feed
        self.play(self.talk())
        self.edit("POST", "watches", {"id": "kinds", "any": ["zeppelin"], "none": ["coupon"]})
        self.mute("author", "late-bot")
        self.play(self.talk())
        self.send_other_kinds()

        # Here no timeout comes between the edits: the posts themselves seal the slices.
        self.edit("PUT", "watches/transit", {"id": "transit", "any": ["tram", "ferry"]})
        self.send(self.talk() + feed.chatter(40) + self.talk())
        self.mute("author", "brief-bot")
        self.edit("POST", "watches", {"id": "brief", "any": ["lantern"]})
        self.send(self.talk(40) + self.talk())
        self.unmute("early-bot")
        self.edit("DELETE", "watches/dropped")
        self.play(self.talk(40))

        self.edit("POST", "watches", {"id": "labour", "any": ["strike"], "receivers": ["brand"]})
        self.unmute("brief-bot")
        self.unmute("smoke")
        self.edit("PUT", "mutes/changing", {"id": "changing", "term": "levee"})
        self.play(self.talk(200) + feed.story(STRIKE))
        self.edit("DELETE", "watches/brief")
        self.mute("author", "brief-bot")
        self.edit("PUT", "mutes/changing", {"id": "changing", "term": "picket"})
        # The words stay, so it keeps its count.
        self.edit("PUT", "watches/waiting", {"id": "waiting", "all": ["cargo", "ship"]})
        erasures = [
            {"delete": self.cited("strike")[0]["id"]},
            {"delete": self.cited("blackout")[0]["id"]},
            {"delete": "deleted-late", "time": stamp(feed.now)},
            {"takedown": self.cited("flood")[0]["author"]},
            {"takedown": "leaver"},
        ]
        self.play(erasures + self.talk())
        self.unmute("brief-bot")
        self.play(self.talk())
        self.leave_work_undone({"id": "last", "any": ["lantern"]})

    def send_other_kinds(self) -> None:
        """The watch `kinds` counts the six good posts, and only if their texts are read right."""
        feed, now = self.feed, stamp(self.feed.now)
        table = (
            "id,time,author,text\n"
            f'row-1,{now},clerk-1,"a moored, ""silver""\nzeppelin"\n'
            f"row-2,{now},clerk-2,Zeppelin über dem Hafen\n"
            "row-3,the day before,clerk-3,a zeppelin with a bad time\n"
        )
        self.send_body(table.encode(), 3, "text/csv")
        tweets = [
            {"id": f"90{n}", "created_at": now, "author_id": f"70{n}", "text": f"#Zeppelin {n}"}
            for n in (1, 2)
        ]
        users = [{"id": f"70{n}", "username": f"spotter{n}"} for n in (1, 2)]
        page = {"data": tweets, "includes": {"users": users}, "meta": {"result_count": 2}}
        self.send_body(lines([page]), 2, "application/json")
        self.send_body(b'{"id": "torn", "text": "a zeppelin that\n', 1, "application/x-ndjson")
        self.play(
            [
                {"text": "a zeppelin with no id and no time"},
                {"id": "backfill", "time": stamp(feed.now - 7200), "text": "an old zeppelin"},
                {"id": "p1", "time": now, "text": "a zeppelin under an id that is taken"},
                {"id": "textless", "time": now},
                *self.talk(),
            ]
        )


# What must become of a post with these members, if the directory has forgotten nothing.
PROBES = {
    "duplicate": [{"id": "p1"}, {"id": "row-1"}, {"id": "902"}],
    "erased": [
        {"id": "deleted-early"},
        {"id": "deleted-late"},
        {"author": "troll"},
        {"author": "leaver"},
    ],
    "muted": [{"author": "file-bot"}, {"author": "late-bot"}],
    "accepted": [{"author": "early-bot"}, {"author": "brief-bot"}],
}


def history(running: Service, moments: list[float]) -> Json:
    """By URL: each model's listings at those moments, and the history of its leading topics."""
    answers = {}
    for model in SETTINGS["model"]:
        for at in (int(moment * 1000) for moment in moments):
            url = f"/v1/topics?model={model}&at={at}&limit=10"
            listed = running.get(url)["topics"]
            answers[url] = {"topics": listed}
            for topic in listed[:2]:
                url = f"/v1/topics/{topic['id']}/history?from=0&to={at}"
                answers[url] = {"history": running.get(url)["history"]}
                assert answers[url]["history"]
    return answers


def answers(running: Service) -> Json:
    return {
        "counts": counts(running),
        "rules": rules(running),
        "topics": topic_terms(running),
        "open_alerts": running.get("/v1/alerts", state="open")["alerts"],
    }


def make(ending: str, scratch: Path, stack: ExitStack) -> Path:
    def service(name: str) -> tuple[Service, dict[str, Inbox]]:
        running, inboxes = Service(scratch / name), stack.enter_context(receivers())
        stack.callback(running.kill)
        configure(running, SETTINGS, inboxes)
        return running, inboxes

    original, inboxes = service("original")
    script = Script(original.start(), inboxes)
    start = script.feed.now
    script.first_run()
    assert original.stop() == 0
    # A replay writes the frames of history after its checkpoint anew, so those may change.
    moments = [start + 130, script.feed.now - 20]
    assert original.start().status()["records_pending"], "the checkpoint has no open slice"
    script.second_run()
    shown = original.events()
    if ending == "killed":
        assert original.status()["last_checkpoint"] is None
        original.kill()
    else:
        assert original.stop() == 0
        moments.append(script.feed.now - 20)

    copy, inboxes = service("copy")
    shutil.copytree(original.data_dir, copy.data_dir)
    expected: Json = {"settings": SETTINGS, "probes": PROBES}
    expected["feed"] = {"now": script.feed.now, "count": script.feed.count}
    if ending == "stopped":
        expected["held"] = answers(copy.start(*HOLD))
        assert expected["held"]["counts"]["records_pending"]
        copy.kill()
        shutil.rmtree(copy.data_dir)
        shutil.copytree(original.data_dir, copy.data_dir)
        configure(copy, SETTINGS, inboxes := stack.enter_context(receivers()))
    copy.start().settle(script.records)
    wait_until_delivered(copy)
    assert copy.events() == shown and all(topic_terms(copy).values())
    expected["settled"] = answers(copy)
    expected["events"] = shown
    expected["history"] = history(copy, moments)
    expected["undelivered"] = {name: deliveries(inbox) for name, inbox in inboxes.items()}
    assert all(0 < len(each) < len(shown) for each in expected["undelivered"].values())
    (original.data_dir / "expected.json").write_text(json.dumps(expected, indent=1))
    return original.data_dir


def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ending", choices=["killed", "stopped"])
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        directory = make(args.ending, Path(scratch), stack)
        with tarfile.open(args.out, "w:xz", preset=9) as archive:
            for path in sorted(directory.rglob("*")):
                # RocksDB needs neither, and they hold this machine's paths.
                if path.is_file() and not path.name.startswith(("LOG", "OPTIONS")):
                    archive.add(path, path.relative_to(directory), filter=anonymous)


if __name__ == "__main__":
    main()
