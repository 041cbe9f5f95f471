"""Deletes, edits, takedowns and mutes reach every answer."""

import json
from collections.abc import Callable

import pytest
from feeds import Feed
from harness import Json, Service, replay_events, wait_for

Make = Callable[..., Service]

CLAIM = "Mayor Dorvane pocketed the lifeboat fund"
ROUTES = ["/v1/alerts", "/v1/topics", "/v1/topics?model=stories", "/v1/topics/emerging"]


class Scene:
    """A service that has alerted on many posts of one claim."""

    def __init__(
        self, service: Make, dress: Callable[[Json], Json] = lambda post: post, posts: int = 30
    ) -> None:
        self.feed, self.sent = Feed(), 0
        self.running = service("--allowed-delay", "200ms").start()
        before = self.feed.chatter(3000)
        self.posts = [dress(self.feed.post([CLAIM], 3)) for _ in range(posts)]
        self.send(before + self.posts)
        assert "Dorvane" in self.shown()

    def send(self, records: list[Json]) -> Json:
        records = records + self.feed.chatter(50)
        self.sent += self.running.send(records)["received"]
        return self.running.settle(self.sent)

    def shown(self) -> str:
        routes = [*ROUTES, "/v1/alerts/a1"]
        return json.dumps([self.running.get(route) for route in routes] + self.running.events())

    def found(self, word: str) -> int:
        return sum(
            row["matching_posts"] for row in self.running.get("/v1/search", q=word)["volume"]
        )

    def assert_gone(self) -> None:
        assert "dorvane" not in self.shown().lower()
        assert "dorvane" not in self.running.log().lower()
        assert self.found("dorvane") == 0
        assert self.running.get("/v1/alerts")["alerts"][0]["state"] == "retracted"


def test_the_wording_of_deleted_posts_leaves_labels_terms_and_search(service: Make) -> None:
    scene = Scene(service)
    scene.send([{"delete": post["id"]} for post in scene.posts])
    scene.assert_gone()
    assert scene.running.stop() == 0
    scene.running.start()
    scene.assert_gone()


def test_the_words_of_deleted_posts_leave_history(service: Make) -> None:
    scene = Scene(service)
    scene.send(scene.feed.chatter(1300))
    at = scene.feed.now * 1000 - 20_000

    def history() -> str:
        models = ("stories", "btm", "bursts")
        return json.dumps([scene.running.get("/v1/topics", model=m, at=int(at)) for m in models])

    assert "Dorvane" in history()
    scene.send([{"delete": post["id"]} for post in scene.posts])
    wait_for(lambda: not any(word in history() for word in CLAIM.split() if word != "the"), "it")


def test_wording_that_other_posts_support_stays(service: Make) -> None:
    scene = Scene(service)
    (alert,) = scene.running.get("/v1/alerts")["alerts"]
    scene.send([{"delete": alert["posts"][0]["id"]}])
    (after,) = scene.running.get("/v1/alerts")["alerts"]
    assert (after["label"], after["state"]) == (alert["label"], "firing")


@pytest.mark.parametrize("erasure", [{"delete": "first"}, {"takedown": "source"}])
def test_reposts_go_with_what_they_repeat(service: Make, erasure: Json) -> None:
    scene = Scene(
        service, lambda post: post | {"repost_of": "first", "repost_author": "source"}, posts=120
    )
    scene.send([erasure])
    scene.assert_gone()


def test_a_takedown_may_name_a_handle_in_any_case(service: Make) -> None:
    scene = Scene(service, lambda post: post | {"handle": f"Name_{post['id']}"})
    scene.send([{"takedown": f"name_{post['id']}"} for post in scene.posts])
    scene.assert_gone()


def test_muted_accounts_are_erased_until_their_mutes_end(service: Make) -> None:
    scene = Scene(service)
    http = scene.running.http
    mutes = [http.post("/v1/mutes", json={"author": post["author"]}) for post in scene.posts]
    scene.send([])
    scene.assert_gone()
    for mute in mutes:
        assert http.delete(f"/v1/mutes/{mute.json()['id']}").is_success
    scene.send([])
    assert CLAIM in json.dumps(scene.running.get("/v1/alerts/a1"))
    assert scene.found("dorvane") == 30


def test_an_edit_replaces_the_text_everywhere_and_after_a_crash(service: Make) -> None:
    scene = Scene(service)
    status = scene.send([{"edit": post["id"], "text": "I was wrong"} for post in scene.posts])
    assert status["records_skipped"]["edit"] == 30
    for _ in range(2):
        assert CLAIM not in scene.shown()
        (alert,) = scene.running.get("/v1/alerts")["alerts"]
        assert {post["text"] for post in alert["posts"]} == {"I was wrong"}
        assert "Dorvane" not in alert["label"] + alert["first_label"]
        scene.running.kill()
        scene.running.start()
        scene.running.settle(scene.sent)


def test_a_reinstated_author_counts_again_and_what_was_erased_stays_so(service: Make) -> None:
    scene = Scene(service)
    scene.send([{"takedown": post["author"]} for post in scene.posts])
    author = scene.posts[0]["author"]
    status = scene.send([scene.feed.post([], 5) | {"author": author}])
    assert status["records_skipped"]["erased"] == 1
    scene.send([{"reinstate": post["author"]} for post in scene.posts])
    status = scene.send([scene.feed.post(["returned"], 5) | {"author": author}])
    assert status["records_skipped"]["erased"] == 1
    assert scene.found("returned") == 1
    scene.assert_gone()


def test_a_new_version_of_a_tweet_takes_the_place_of_the_old(service: Make) -> None:
    scene = Scene(service)
    shown = scene.running.get("/v1/alerts")["alerts"][0]["posts"][0]["id"]
    version = {"id": "v2", "text": "second thoughts", "edit_history_tweet_ids": [shown, "v2"]}
    scene.send([{"data": version}])
    assert scene.running.get("/v1/alerts")["alerts"][0]["posts"][0]["deleted"]
    assert scene.found("thoughts") == 1
    scene.send([{"delete": shown}])
    assert scene.found("thoughts") == 0


def test_bluesky_labels_keep_posts_out(service: Make) -> None:
    def commit(did: str, collection: str, rkey: str, *labels: str) -> Json:
        record = {"text": "words", "labels": {"values": [{"val": label} for label in labels]}}
        change = {"operation": "create", "collection": collection, "rkey": rkey, "record": record}
        return {"did": did, "time_us": 1_709_542_800_000_000, "kind": "commit", "commit": change}

    post, profile = "app.bsky.feed.post", "app.bsky.actor.profile"
    back = {"did": "did:plc:b", "time_us": 1_709_542_800_000_000, "kind": "account"}
    records = [
        commit("did:plc:a", post, "1", "porn"),
        commit("did:plc:a", post, "2"),
        commit("did:plc:b", profile, "self", "!no-unauthenticated"),
        back | {"account": {"active": True}},
        commit("did:plc:b", post, "1"),
    ]
    running = service("--allowed-delay", "200ms").start()
    running.send(records)
    status = running.settle(len(records))
    assert (status["posts_accepted"], status["records_skipped"]["erased"]) == (1, 1)


def test_replay_words_no_event_from_deleted_posts() -> None:
    feed = Feed()
    posts = feed.chatter(3000)
    story = [feed.post([CLAIM], 3) for _ in range(30)]
    posts += [*story, *feed.chatter(100), *({"delete": post["id"]} for post in story)]
    events = replay_events(posts + feed.chatter(100))
    assert [event["state"] for event in events] == ["firing", "retracted"]
    assert "Dorvane" not in json.dumps(events)
