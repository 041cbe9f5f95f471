"""What a topic model is given, and what it gives back."""

import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

from posts import Record

Setting = dict[str, Any]


@dataclass(eq=False)
class Corpus:
    feed: list[Record]  # Without labels.
    words: list[list[str]]  # Each post, tokenised for the peers.
    topics: int
    scored: bool  # If not, a run only has to be timed and may return no topics.

    @cached_property
    def vocabulary(self) -> dict[str, int]:
        distinct = dict.fromkeys(word for post in self.words for word in post)
        return {word: number for number, word in enumerate(distinct)}

    @cached_property
    def word_ids(self) -> list[list[int]]:
        return [[self.vocabulary[word] for word in post] for post in self.words]

    def batches(self, size: int) -> Iterator[slice]:
        return (slice(start, start + size) for start in range(0, len(self.feed), size))


@dataclass
class Run:
    topics: Sequence[Hashable]  # One for each post.
    cpu_seconds: float


@dataclass
class Contender:
    name: str
    run: Callable[..., Run]  # Takes a corpus, and a setting as keywords.
    settings: list[Setting]  # The first is the one for the load feed.
    one_pass: bool = True
    takes_load: bool = False  # Whether it gets through the load feed in seconds.
    ours: bool = False


def grid(**choices: Sequence[Any]) -> list[Setting]:
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]


class Stopwatch:
    """Adds up this process's CPU time inside `with` blocks."""

    seconds = 0.0

    def __enter__(self) -> None:
        self.seconds -= time.process_time()

    def __exit__(self, *_: object) -> None:
        self.seconds += time.process_time()
