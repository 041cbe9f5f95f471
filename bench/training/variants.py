"""Other feeds that a real one might have been. Few real feeds have answers, and these keep the
scorer from learning their sizes and paces by heart."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import posts
from posts import Record

from training.answers import Feed

YOUNG_FEEDS = 12
LONGEST = 300_000  # Posts. A firehose's small stories would not outlast thinning.


def thinned(records: Sequence[Record], rng: random.Random) -> Iterator[list[Record]]:
    """With half of the posts; and with a third, which do not say what they answer."""
    yield [post for post in records if rng.random() < 1 / 2]
    yield [post | {"reply_to": None} for post in records if rng.random() < 1 / 3]


def young(records: Sequence[Record], feed: Feed, rng: random.Random) -> Iterator[list[Record]]:
    """Each starts a little before some event."""
    place = {post["id"]: n for n, post in enumerate(records)}
    starts = [min(place[post] for post in event.posts) for event in feed.events if event.posts]
    for start in rng.sample(starts, min(len(starts), YOUNG_FEEDS)):
        yield list(records[max(start - rng.choice([300, 600, 1500]), 0) : start + 800])


def write(feed: Feed, folder: Path) -> list[Feed]:
    records = posts.read(feed.path)
    if len(records) > LONGEST:
        return []
    rng = random.Random(feed.name)
    variants = []
    for n, kept in enumerate([*thinned(records, rng), *young(records, feed, rng)]):
        path = folder / f"{feed.name}-{n}.jsonl"
        posts.write(path, kept)
        variants.append(feed.with_posts_in(path))
    return variants
