"""Invented posts: small talk in made-up words, with stories planted in it."""

import itertools
import random
from datetime import UTC, datetime

from harness import Json

START = datetime(2024, 3, 4, 9, tzinfo=UTC).timestamp()
SYLLABLES = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
WORDS = ["".join(parts) + "x" for parts in itertools.product(SYLLABLES, repeat=2)][:3000]
WEIGHTS = list(itertools.accumulate(1 / (rank + 20) for rank in range(len(WORDS))))
EXPLOSION = ["explosion", "harbour", "warehouse", "smoke", "firefighters"]
BLACKOUT = ["blackout", "substation", "outage", "candles", "engineers"]
WHALE = ["whale", "stranded", "beach", "rescuers", "tide"]


def stamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")


class Feed:
    """Posts at a steady rate. Each call goes on where the last one ended."""

    def __init__(self, seed: int = 1, start: float = START, per_second: float = 10) -> None:
        self.random = random.Random(seed)
        self.now, self.gap, self.count = start, 1 / per_second, 0

    def post(self, words: list[str], filler: int) -> Json:
        self.count += 1
        self.now += self.gap
        words = words + self.random.choices(WORDS, cum_weights=WEIGHTS, k=filler)
        return {
            "id": f"p{self.count}",
            "time": stamp(self.now),
            "author": f"u{self.count}",
            "text": " ".join(words),
        }

    def chatter(self, posts: int) -> list[Json]:
        return [self.post([], 7) for _ in range(posts)]

    def story(self, words: list[str], posts: int = 30, chatter_between: int = 4) -> list[Json]:
        """Each post has the first of `words`, two others, and words of its own."""
        told = []
        for _ in range(posts):
            told.append(self.post([words[0], *self.random.sample(words[1:], 2)], 4))
            told += self.chatter(chatter_between)
        return told

    def three_stories(self) -> list[Json]:
        posts = self.chatter(5000)
        for words in (EXPLOSION, BLACKOUT, WHALE):
            posts += self.story(words) + self.chatter(5000)
        return posts
