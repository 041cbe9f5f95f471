"""What users rely on in alerts and their explanations, through the binary."""

from collections.abc import Callable
from pathlib import Path

from feeds import EXPLOSION, Feed, stamp
from harness import Service, configured, replay_events, run
from inbox import Inbox, webhook

Make = Callable[..., Service]


def test_explain_names_the_alert_of_any_name_hours_later(service: Make) -> None:
    feed = Feed()
    posts = feed.chatter(5000)
    for _ in range(30):
        posts += [feed.post(["hat-trick", "covid-19", "地震速報"], 4), *feed.chatter(4)]
    feed.gap = 5
    posts += feed.chatter(3000)
    running = service("--allowed-delay", "200ms").start()
    running.send(posts)
    running.settle(len(posts))
    alert = running.events()[0]["id"]
    for name in ("hat-trick", "covid-19", "地震速報"):
        why = running.get("/v1/explain", term=name)
        assert (why["rule"], why["alert"]) == ("fired", alert), name
        assert why["authors"] >= 3 and why["post_count"] is None
    unheard = running.get("/v1/explain", term="unheard")
    assert (unheard["rule"], unheard["alert"], unheard["score"]) == ("not_seen", None, None)


def test_a_story_that_a_watch_also_finds_is_one_notification(service: Make, tmp_path: Path) -> None:
    feed = Feed()
    posts = feed.chatter(5000) + feed.story(EXPLOSION, 60)
    with Inbox() as inbox:
        settings = {
            "watches": [{"id": "port", "any": [EXPLOSION[0]]}],
            "receivers": [webhook("desk", inbox)],
        }
        running = service(*configured(tmp_path, settings), "--allowed-delay", "200ms").start()
        running.send(posts)
        running.settle(len(posts))
        first, second = (event for event in running.events() if event["state"] == "firing")
        assert second["same_as"] == first["id"]
        assert EXPLOSION[0] in running.get("/v1/topics/emerging")["topics"][0]["headline"]

        later = feed.chatter(500) + feed.story(["volcano", "ash", "lava", "airport", "eruption"])
        running.send(later)
        told = inbox.bodies(2)
    assert told[0]["id"] == first["id"] and "volcano" in told[1]["terms"]


def test_identical_watches_give_identical_alerts(tmp_path: Path) -> None:
    feed = Feed()
    posts = [feed.post(["acme"], 6) for _ in range(4000)]
    for _ in range(20):
        posts += [feed.post(["acme", "recall", "rockets"], 4)]
        posts += [feed.post(["acme"], 6) for _ in range(30)]
    watches = [{"id": f"w{n}", "any": ["acme"]} for n in range(12)]
    events = replay_events(posts, *configured(tmp_path, {"watches": watches}))
    told = [
        [(e["time"], e["terms"], e["score"]) for e in events if e.get("watch") == watch["id"]]
        for watch in watches
    ]
    assert told[0] and all(each == told[0] for each in told)


def test_whole_minutes_and_a_fast_clock_raise_no_volume_alert(tmp_path: Path) -> None:
    flags = configured(tmp_path, {"watches": [{"id": "acme", "any": ["acme"]}]})
    for step, ahead in ((60, 0), (1, 240)):
        feed, posts = Feed(), []
        for n in range(30_000):
            post = feed.post(["acme"] if feed.random.random() < 0.1 else [], 6)
            post["time"] = stamp(feed.now // step * step + (ahead if n == 20_000 else 0))
            posts.append(post)
        assert [e for e in replay_events(posts, *flags) if e.get("volume")] == []


def test_a_scorer_that_cannot_be_read_is_refused(tmp_path: Path) -> None:
    (scorer := tmp_path / "scorer.txt").write_text("threshold high")
    done = run("replay", "-", "--scorer", scorer, input="")
    assert done.returncode != 0 and "scorer: it cannot be read at 'high'" in done.stderr
