"""What a release stored opens whole. make_stored.py writes the directories.

Later versions may learn other things from the posts that they read, which after a kill include
those since the checkpoint. Only the last tests depend on that, and they run only on request.
"""

import json
import os
import tarfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
from feeds import WHALE, WORDS, Feed
from harness import Json, Service, wait_for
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
    topics,
    wait_until_delivered,
)

Make = Callable[..., Service]
FOLDER = Path(__file__).parent / "stored"
KILLED = sorted(path.name for path in FOLDER.glob("format-*-killed.tar.xz"))
STOPPED = sorted(path.name for path in FOLDER.glob("format-*-stopped.tar.xz"))
ENDINGS = ("resolved", "retracted")

every_directory = pytest.mark.parametrize("stored", KILLED + STOPPED, indirect=True)
same_models = pytest.mark.skipif(
    not os.environ.get("GROUNDSWELL_TEST_SAME_MODELS"),
    reason="set GROUNDSWELL_TEST_SAME_MODELS=1 if the models and the type of CPU are the release's",
)


def unpack(name: str, running: Service) -> Json:
    with tarfile.open(FOLDER / name) as archive:
        # Debian 12's Python has no filters, and later ones warn if none is chosen.
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(running.data_dir)
    expected = json.loads((running.data_dir / "expected.json").read_text())
    events = [event for event in expected["events"] if isinstance(event, dict)]
    retracted = {event["topic"] for event in events if event["state"] == "retracted"}
    return without_wording(expected, retracted)


def without_wording(recorded: Any, topics: set[str]) -> Any:
    """Format 1 went on showing the labels and terms of stories whose posts were all deleted."""
    if isinstance(recorded, list):
        return [without_wording(each, topics) for each in recorded]
    if not isinstance(recorded, dict):
        return recorded
    is_erased = any(recorded.get(key) in topics for key in ("topic", "id") if key in recorded)
    return {
        key: without_wording(value, topics)
        for key, value in recorded.items()
        if not (is_erased and key in ("label", "first_label", "terms", "weights"))
    }


def without_hoax(answer: Json) -> Json:
    """Format 1's history also kept the terms that models had learned from those posts alone."""

    def is_hoax(row: Json) -> bool:
        return row.get("terms", [""])[0] == "meteor"

    if "topics" in answer:
        return {"topics": [topic for topic in answer["topics"] if not is_hoax(topic)]}
    withdrawn = {"label": "(withdrawn)", "terms": []}
    return {"history": [row | withdrawn if is_hoax(row) else row for row in answer["history"]]}


def without_filler(answer: Json) -> Json:
    """One post of each of these stories is deleted, and takes its own made-up words with it."""

    def told(row: Json) -> Json:
        if not {"strike", "blackout"} & set(row.get("terms", [])[:3]):
            return row
        return row | {"terms": [term for term in row["terms"] if term not in WORDS], "weights": []}

    return {key: [*map(told, answer[key])] for key in ("topics", "history") if key in answer}


def words_of(label: str) -> list[str]:
    return sorted(label.replace(",", "").split())


def as_recorded(actual: Any, recorded: Any) -> Any:
    """`actual` without the members that later versions have added."""
    # A phrase falls apart into its words when the post that had it is erased.
    if isinstance(actual, str) and isinstance(recorded, str) and ", " in actual:
        return recorded if words_of(actual) == words_of(recorded) else actual
    if isinstance(actual, dict) and isinstance(recorded, dict):
        return {key: as_recorded(actual[key], recorded[key]) for key in recorded if key in actual}
    if isinstance(actual, list) and isinstance(recorded, list):
        return [*map(as_recorded, actual, recorded), *actual[len(recorded) :]]
    return actual


def assert_same(actual: Any, recorded: Any, what: str = "") -> None:
    assert as_recorded(actual, recorded) == recorded, what


def assert_starts_with(actual: list[Any], recorded: list[Any]) -> None:
    """A replay that decides otherwise may add events, such as to resolve what it did not find."""
    assert_same(actual[: len(recorded)], recorded)


@dataclass
class Stored:
    running: Service
    expected: Json
    inboxes: dict[str, Inbox]
    feed: Feed  # Goes on where the stored one ended.
    records: int

    def open(self) -> Service:
        self.running.start().settle(self.records)
        return self.running

    def play(self, records: list[Json]) -> None:
        self.running.send(records)
        self.records += len(records)
        self.running.settle(self.records)


@pytest.fixture
def stored(request: pytest.FixtureRequest, service: Make) -> Iterator[Stored]:
    running = service()
    expected = unpack(request.param, running)
    feed = ThemedFeed(seed=2, start=expected["feed"]["now"] + 5)
    feed.count = expected["feed"]["count"]
    with receivers() as inboxes:
        configure(running, expected["settings"], inboxes)
        records = expected["settled"]["counts"]["records_received"]
        yield Stored(running, expected, inboxes, feed, records)


def test_each_format_has_both_directories() -> None:
    assert KILLED and [name.replace("killed", "stopped") for name in KILLED] == STOPPED


# What every later version must keep.


@every_directory
def test_counts_rules_events_and_history_are_kept(stored: Stored) -> None:
    running, expected = stored.open(), stored.expected
    assert_same(counts(running), expected["settled"]["counts"])
    assert_same(rules(running), expected["settled"]["rules"])
    assert_starts_with(running.events(), expected["events"])
    for alert in {event["id"] for event in expected["events"]}:
        life = [event for event in expected["events"] if event["id"] == alert]
        assert_starts_with(running.get(f"/v1/alerts/{alert}")["events"], life)
    assert "meteor" not in json.dumps(running.events())
    wait_for(
        lambda: all("meteor" not in running.http.get(u).text for u in expected["history"]), "it"
    )
    for url, answer in expected["history"].items():
        assert_same(without_filler(running.get(url)), without_filler(without_hoax(answer)), url)


@pytest.mark.parametrize("stored", STOPPED, indirect=True)
def test_a_clean_stop_keeps_topics_open_alerts_and_open_slices(stored: Stored) -> None:
    running, held = stored.running.start(*HOLD), stored.expected["held"]
    kept, stored_topics = topic_terms(running), dict(held["topics"])
    # A story's terms are weighed afresh from its posts.
    assert {topic: terms[0] for topic, terms in kept.pop("bursts").items()} == {
        topic: terms[0] for topic, terms in stored_topics.pop("bursts").items()
    }
    # Every post about the meteor was deleted.
    assert kept.pop("bbtm") == {
        topic: terms for topic, terms in stored_topics.pop("bbtm").items() if "meteor" not in terms
    }
    assert kept == stored_topics
    assert_same(counts(running), held["counts"])
    assert_same(rules(running), held["rules"])
    assert_same(running.get("/v1/alerts", state="open")["alerts"], held["open_alerts"])
    assert_same(running.events(), stored.expected["events"])


@every_directory
def test_repeats_erasures_and_mutes_still_keep_posts_out(stored: Stored) -> None:
    running, probes = stored.open(), stored.expected["probes"]

    def outcomes() -> dict[str, int]:
        status = running.status()
        return status["records_skipped"] | {"accepted": status["posts_accepted"]}

    before = outcomes()
    stored.play([stored.feed.post([], 7) | post for posts in probes.values() for post in posts])
    added = {name: count - before[name] for name, count in outcomes().items()}
    assert {name: count for name, count in added.items() if count} == {
        name: len(posts) for name, posts in probes.items()
    }


@every_directory
def test_the_rules_of_the_file_go_with_the_file(stored: Stored) -> None:
    settings = stored.expected["settings"] | {"watches": [], "mutes": []}
    configure(stored.running, settings, stored.inboxes)
    found = rules(stored.open())
    for kind, recorded in stored.expected["settled"]["rules"].items():
        assert_same(found[kind], [rule for rule in recorded if not rule["read_only"]])


@every_directory
def test_it_goes_on_and_survives_another_kill(stored: Stored) -> None:
    running, expected, feed = stored.open(), stored.expected, stored.feed
    old_events = expected["events"]
    old_topics = {event["topic"] for event in old_events}
    old_topics.update(*expected["settled"]["topics"].values())
    for answer in expected["history"].values():
        old_topics.update(topic["id"] for topic in answer.get("topics", []))
    reopened = running.status()["time"]

    watch = {"id": "sea", "any": ["whale"]}
    assert running.http.post("/v1/watches", json=watch).status_code == 201
    assert running.http.delete("/v1/watches/power").status_code == 204
    assert running.http.delete("/v1/watches/from-file").status_code == 409
    stored.play(feed.chatter(3000) + feed.story(WHALE, 30))
    assert running.get("/v1/watches/sea")["matching_posts"] == 30

    events = running.events()
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    firings = [event for event in events if event["state"] == "firing"]
    assert len({event["id"] for event in firings}) == len(firings)
    whales = [event for event in firings if "whale" in event["terms"] and "watch" not in event]
    assert whales and not old_topics & {event["topic"] for event in whales}
    listed = [topic for each in topics(running).values() for topic in each]
    assert not old_topics & {topic["id"] for topic in listed if topic["born"] > reopened}
    of_deleted_watch = {e["id"]: e["state"] for e in events if e.get("watch") == "power"}
    assert set(of_deleted_watch.values()) == {"resolved"}

    wait_until_delivered(running)
    before = counts(running), rules(running), topic_terms(running), events
    running.kill()
    stored.open()
    assert (counts(running), rules(running), topic_terms(running), running.events()) == before
    assert_starts_with(events, old_events)

    for name, undelivered in expected["undelivered"].items():
        arrived = deliveries(stored.inboxes[name])
        assert_starts_with(arrived, undelivered)
        assert all(each["event"]["seq"] > len(old_events) for each in arrived[len(undelivered) :])
    directory_id = expected["undelivered"]["desk"][0]["webhook-id"].rstrip("0123456789")
    sent = {each["webhook-id"] for each in deliveries(stored.inboxes["desk"])}
    assert f"{directory_id}{whales[0]['seq']}" in sent


@every_directory
def test_each_open_alert_ends_once_and_its_receiver_is_told(stored: Stored) -> None:
    running, feed = stored.open(), stored.feed
    feed.now += 7 * 3600  # No alert outlasts six hours of silence.
    stored.play(feed.chatter(100))
    events = running.events()
    for alert in {event["id"] for event in stored.expected["events"]}:
        life = [event for event in events if event["id"] == alert]
        assert [event for event in life if event["state"] in ENDINGS] == life[-1:]
        assert life[-1]["first_label"] == life[0]["label"]

    def endings_sent() -> set[str]:
        sent = [each["event"] for inbox in stored.inboxes.values() for each in deliveries(inbox)]
        return {event["id"] for event in sent if event["state"] in ENDINGS}

    were_open = {alert["id"] for alert in stored.expected["settled"]["open_alerts"]}
    wait_for(lambda: endings_sent() >= were_open, "the endings")


@pytest.fixture
def plain(service: Make) -> tuple[Service, Json]:
    """A killed directory with only posts after its checkpoint, and a shorter expected.json."""
    running = service()
    expected = unpack("format-1.tar.xz", running)
    running.start(*expected["flags"]).settle(expected["posts"])
    return running, expected


def headlines(running: Service) -> list[list[str]]:
    return [[e["id"], e["state"], e["label"], e["posts"][0]["text"]] for e in running.events()]


def test_the_plain_directory_is_kept(plain: tuple[Service, Json]) -> None:
    running, expected = plain
    assert running.status()["posts_accepted"] == expected["posts"]
    assert_starts_with(headlines(running), expected["events"])
    assert [watch["id"] for watch in running.get("/v1/watches")["watches"]] == expected["watches"]
    assert topics(running).keys() == expected["topics"].keys()
    assert all(listed for model, listed in topics(running).items() if model != "bursts")
    assert running.get("/v1/topics", at=expected["past"], model="stories")["topics"]


# What holds only while the detector and the models decide as the release's did.


@same_models
@every_directory
def test_the_same_models_replay_to_the_same_topics_and_alerts(stored: Stored) -> None:
    running, settled = stored.open(), stored.expected["settled"]
    assert topic_terms(running) == settled["topics"]
    assert_same(running.get("/v1/alerts", state="open")["alerts"], settled["open_alerts"])
    assert_same(running.events(), stored.expected["events"])


@same_models
def test_the_same_models_replay_the_plain_directory_alike(plain: tuple[Service, Json]) -> None:
    running, expected = plain
    assert headlines(running) == expected["events"]
    for model, found in topic_terms(running).items():
        assert found.keys() >= set(expected["topics"][model])
