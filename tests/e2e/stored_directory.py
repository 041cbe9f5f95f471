"""What make_stored.py and test_stored.py share: the feed, the settings and the questions."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from feeds import WORDS, Feed
from harness import Json, Service, wait_for
from inbox import Inbox, webhook

# With this, a cleanly stopped directory seals no open slice, and shows just what it holds.
HOLD = ("--allowed-delay", "1h")
COUNTS = (
    "models",
    "time",
    "records_received",
    "posts_accepted",
    "records_pending",
    "records_skipped",
    "posts_late",
    "posts_backfill",
    "posts_retimed",
)


class ThemedFeed(Feed):
    """Its small talk has four themes, which give each model topics, and few words to store."""

    def post(self, words: list[str], filler: int) -> Json:
        theme = self.random.randrange(4)
        return super().post(words + self.random.sample(WORDS[theme:240:4], filler), 0)


@contextmanager
def receivers() -> Iterator[dict[str, Inbox]]:
    with Inbox() as desk, Inbox() as brand:
        yield {"desk": desk, "brand": brand}


def configure(running: Service, settings: Json, inboxes: dict[str, Inbox]) -> None:
    """For its next start. Only the watches that name `brand` go there."""
    hooks = [
        webhook(name, inbox) | {"only_watches": name == "brand"} for name, inbox in inboxes.items()
    ]
    path = running.data_dir.with_name("config.yaml")
    path.write_text(json.dumps(settings | {"receivers": hooks}))
    if "--config" not in running.arguments:
        running.arguments += ["--config", str(path)]


def counts(running: Service) -> Json:
    status = running.status()
    return {name: status[name] for name in COUNTS}


def rules(running: Service) -> Json:
    return {kind: running.get(f"/v1/{kind}")[kind] for kind in ("watches", "mutes")}


def topics(running: Service) -> dict[str, list[Json]]:
    return {
        model: running.get("/v1/topics", model=model, limit=1000)["topics"]
        for model in running.status()["models"]
    }


def topic_terms(running: Service) -> dict[str, dict[str, list[str]]]:
    """By model and id."""
    return {
        model: {topic["id"]: topic["terms"] for topic in listed}
        for model, listed in topics(running).items()
    }


def wait_until_delivered(running: Service) -> None:
    def is_done() -> bool:
        return not any(receiver["waiting"] for receiver in running.status()["receivers"])

    wait_for(is_done, "the deliveries")


def deliveries(inbox: Inbox) -> list[Json]:
    return [
        {"webhook-id": headers["webhook-id"], "event": json.loads(body)}
        for headers, body in inbox.requests
    ]
