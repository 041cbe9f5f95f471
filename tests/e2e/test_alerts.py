"""Alerts, watches and mutes through the API, on the embedded log."""

from collections.abc import Callable
from pathlib import Path

import pytest
from feeds import BLACKOUT, EXPLOSION, WHALE, Feed, stamp
from harness import Service, replay_events, wait_for

Make = Callable[..., Service]
QUICK = ("--allowed-delay", "200ms")


def all_answers(running: Service) -> str:
    """What every route says that can show a post or a term."""
    paths = ["/v1/alerts", "/v1/topics/emerging", "/v1/search?q=harbour", "/v1/status"]
    paths += [f"/v1/topics?limit=1000&model={model}" for model in ("btm", "stories", "bursts")]
    for event in running.events():
        topic = f"/v1/topics/{event['topic']}"
        paths += [
            f"/v1/alerts/{event['id']}",
            topic,
            f"{topic}/history",
            f"/v1/topics?model=bursts&at={event['time']}",
        ]
    return "".join(str(running.get(path)) for path in set(paths)) + str(running.events())


def test_a_story_is_served_explained_and_paged(service: Make) -> None:
    feed = Feed()
    posts = feed.three_stories() + feed.story(["volcano", "ash", "lava", "airport", "eruption"])
    running = service(*QUICK).start()
    assert running.status()["warming_up"]
    assert running.send(posts) == {
        "received": len(posts),
        "accepted": len(posts),
        "skipped": {},
        "rejections": [],
    }
    assert not running.settle(len(posts))["warming_up"]
    events = running.events()
    assert events == replay_events(posts)
    assert running.events(after=2) == events[2:]

    first = running.get("/v1/alerts", limit=3)
    rest = running.get("/v1/alerts", limit=3, before=first["next"])
    latest = {event["id"]: event for event in events}
    assert first["alerts"] + rest["alerts"] == sorted(
        latest.values(), key=lambda e: -int(e["id"][1:])
    )
    assert len(latest) == 4 and rest["next"] is None

    emerging = running.get("/v1/topics/emerging")["topics"][0]
    assert "volcano" in emerging["label"] and emerging["authors"] in (29, 30)
    assert running.get(f"/v1/topics/{emerging['id']}")["posts"][0]["text"].startswith("volcano")
    assert not running.get(f"/v1/topics/{events[0]['topic']}")["current"]

    fired = running.get("/v1/explain", term="Explosion", at=events[0]["time"])
    assert (fired["rule"], fired["topic"]) == ("fired", events[0]["topic"])
    quiet = running.get("/v1/explain", term="babax")
    assert quiet["baseline_share"] > 0.01 and quiet["alert"] is None
    assert running.get("/v1/explain", term="the")["rule"] == "stop_word"
    assert running.get("/v1/explain", term="neverseen")["post_count"] == 0


@pytest.mark.parametrize(("kind", "field"), [("delete", "id"), ("takedown", "author")])
def test_erased_text_leaves_every_route(service: Make, kind: str, field: str) -> None:
    feed = Feed()
    posts = feed.chatter(5000) + feed.story(EXPLOSION, chatter_between=25)
    told = [post for post in posts if "explosion" in post["text"]]
    running = service("--allowed-delay", "2s").start()
    running.send(posts)
    running.settle(len(posts))
    assert any(post["text"] in all_answers(running) for post in told)
    running.stop()

    running.start().send({kind: post[field]} for post in told)
    wait_for(lambda: running.status()["records_received"] == len(posts) + len(told), "the erasures")
    for _ in range(2):
        answers = all_answers(running)
        assert not any(post["text"] in answers for post in told)
        running.kill()
        running.start(wait="/healthz")
    running.settle(len(posts) + len(told))
    assert [alert["state"] for alert in running.get("/v1/alerts")["alerts"]] == ["retracted"]


def test_watches_and_mutes_take_effect_and_survive(service: Make, tmp_path: Path) -> None:
    config = tmp_path / "config.yaml"
    config.write_text("watches: [{id: fixed, any: [zeppelin]}]")
    feed, running = Feed(), service(*QUICK, "--config", config).start()
    watch = {"id": "power", "any": ["blackout", "power cut"], "none": ["drill"]}
    assert running.http.post("/v1/watches", json=watch).status_code == 201
    assert running.http.post("/v1/watches", json=watch).status_code == 409
    assert running.http.put("/v1/watches/power", json=watch | {"sensitivity": 2}).status_code == 200
    assert running.http.delete("/v1/watches/fixed").status_code == 409
    for wrong, named in [
        ({"anny": ["x"]}, "anny"),
        ({"any": "x"}, "any"),
        ({"any": ["x"], "receivers": ["nobody"]}, "nobody"),
    ]:
        refusal = running.http.post("/v1/watches", json=wrong)
        assert refusal.status_code == 400 and named in refusal.json()["detail"]

    posts = feed.chatter(5000) + feed.story(WHALE)
    for _ in range(20):
        posts += [feed.post(["power", "cut"], 5), *feed.chatter(300)]
    posts += feed.story(BLACKOUT, 60)
    running.send(posts)
    running.settle(len(posts))
    assert "blackout" in running.get("/v1/alerts", watch="power")["alerts"][0]["terms"]
    assert running.get("/v1/topics/emerging", watch="power")["topics"][0]["watch"] == "power"
    assert running.status()["alerts_open"] == len(running.get("/v1/alerts", state="open")["alerts"])

    assert running.get("/v1/watches/power")["matching_posts"] == 80
    assert "stranded" in all_answers(running)
    mute = running.http.post("/v1/mutes", json={"term": "Stranded"}).json()
    running.kill()
    running.start(wait="/healthz")
    assert "stranded" not in all_answers(running) and "whale" in all_answers(running)
    assert running.get("/v1/explain", term="stranded", at=stamp(feed.now))["rule"] == "muted"
    assert [(w["id"], w["sensitivity"]) for w in running.get("/v1/watches")["watches"]] == [
        ("fixed", 1),
        ("power", 2),
    ]
    assert running.http.delete(f"/v1/mutes/{mute['id']}").status_code == 204
    assert running.get("/v1/mutes")["mutes"] == []


def test_an_edit_writes_no_rule_but_its_own(service: Make) -> None:
    running = service("--checkpoint-interval", "1h").start()
    for number in range(20):
        watch = {"any": [f"word{number}x{entry}" for entry in range(500)]}
        assert running.http.put(f"/v1/watches/w{number}", json=watch).status_code == 201

    def stored() -> int:
        return sum(file.stat().st_size for file in running.data_dir.glob("store/*.log"))

    before = stored()
    for number in range(50):
        assert running.http.put(f"/v1/mutes/m{number}", json={"term": "art"}).status_code == 201
    assert running.http.delete("/v1/watches/w3").status_code == 204
    assert 0 < stored() - before < 51 * 300

    rules = [running.get(f"/v1/{kind}") for kind in ("watches", "mutes")]
    running.kill()
    assert [running.start().get("/v1/watches"), running.get("/v1/mutes")] == rules
    assert (len(rules[0]["watches"]), len(rules[1]["mutes"])) == (19, 50)


def test_replay_honours_the_rules_and_reaches_no_receiver(tmp_path: Path) -> None:
    config = tmp_path / "config.yaml"
    config.write_text(
        f"data_dir: {tmp_path / 'data'}\nmutes: [{{term: whale}}]\n"
        "watches: [{id: w, any: [blackout, babax]}]\n"
        "receivers: [{name: nowhere, kind: slack, url: not-an-address}]"
    )
    events = replay_events(Feed().three_stories(), "--config", config)
    assert "whale" not in str(events)
    assert any(event.get("watch") == "w" and "blackout" in event["terms"] for event in events)
    assert not (tmp_path / "data").exists()


def test_a_recording_after_newer_posts_is_not_taken_in_silence(service: Make) -> None:
    running = service(*QUICK).start()
    running.send([{"text": "hello"}])
    running.settle(1)
    running.send(Feed().chatter(500))
    wait_for(lambda: "cannot raise alerts" in (running.status()["problem"] or ""), "the warning")
    assert "cannot raise alerts" in running.log()


def test_the_demo_breaks_a_story(service: Make) -> None:
    running = service(command="demo").start()
    (alert,) = wait_for(lambda: running.get("/v1/alerts")["alerts"], "the story")
    assert "explosion" in alert["label"] and not alert["coordinated"]
    assert any("coffee" in topic["label"] for topic in running.get("/v1/topics")["topics"])
    assert running.stop() == 0
