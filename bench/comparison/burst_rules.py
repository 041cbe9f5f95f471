"""The scoring rules of three well-known trend detectors, over a sliding window of posts.

These are the published formulas and not the systems. SigniTrend's word pairs are left out.
"""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import posts
from posts import Record

WINDOWS = (250, 1000, 4000)  # In posts.
STEPS = 20  # A window is scored this many times as it slides its own length.
FADE = 0.05 / STEPS  # The weight of one step in the moving mean and variance.
LEAST_AUTHORS = 3


class Usage(NamedTuple):
    """A term's authors in the window, and what the time before the window leads one to expect."""

    authors: int
    expected: float
    moving_mean: float
    moving_variance: float


def mastodon(term: Usage) -> float:
    if term.authors < 5 or term.authors <= term.expected:
        return 0
    expected = max(term.expected, 1)
    return (term.authors - expected) ** 2 / expected


def signitrend(term: Usage) -> float:
    return (term.authors - max(term.moving_mean, 1)) / (math.sqrt(term.moving_variance) + 1)


def jlh(term: Usage) -> float:
    return (term.authors - term.expected) * term.authors / max(term.expected, 0.1)


class Rule(NamedTuple):
    name: str
    score: Callable[[Usage], float]
    thresholds: list[float]  # Ascending.


RULES = (
    Rule("Elasticsearch's JLH", jlh, [60 * 1.4**step for step in range(14)]),
    Rule("SigniTrend", signitrend, [2 * 1.2**step for step in range(14)]),
    Rule("Mastodon's trends", mastodon, [12 * 1.3**step for step in range(14)]),
)


@dataclass
class Past:
    """A term's use in the steps that have left the window."""

    total: int = 0
    mean: float = 0
    variance: float = 0
    steps: int = 0

    def fade_to(self, steps: int) -> None:
        """Takes in the steps in which the term did not occur."""
        keep = (1 - FADE) ** (steps - self.steps)
        self.variance = keep * (self.variance + self.mean**2 * (1 - keep))
        self.mean *= keep
        self.steps = steps

    def add(self, authors: int, steps: int) -> None:
        self.fade_to(steps - 1)
        jump = authors - self.mean
        self.total += authors
        self.mean += FADE * jump
        self.variance = (1 - FADE) * (self.variance + FADE * jump**2)
        self.steps = steps

    def usage(self, authors: int, steps: int) -> Usage:
        self.fade_to(steps)
        scale = STEPS / (1 - (1 - FADE) ** steps)
        return Usage(authors, self.total * STEPS / steps, self.mean * scale, self.variance * scale)


class Hit(NamedTuple):
    score: float
    term: str
    ids: list[str]


Step = dict[str, dict[str, str]]  # For each term, the first post of each of its authors.
Hits = list[tuple[str, list[Hit]]]  # For each step, its time and its hits, the strongest first.


def steps_of(feed: list[Record], size: int) -> Iterator[tuple[str, Step]]:
    """Drops each post that has the same words as an earlier one."""
    seen = set()
    for start in range(0, len(feed), size):
        step: Step = defaultdict(dict)
        for post in feed[start : start + size]:
            if (terms := frozenset(posts.words(post["text"]))) not in seen:
                seen.add(terms)
                for term in terms:
                    step[term].setdefault(post["author"], post["id"])
        yield post["time"], step


def hits_by_rule(feed: list[Record], window: int) -> dict[str, Hits]:
    """The terms that pass each rule's lowest threshold."""
    recent: deque[Step] = deque()
    past: dict[str, Past] = defaultdict(Past)
    hits: dict[str, Hits] = defaultdict(list)
    for number, (time, newest) in enumerate(steps_of(feed, window // STEPS), start=1):
        recent.append(newest)
        passed = number - STEPS
        if passed > 0:
            for term, authors in recent.popleft().items():
                past[term].add(len(authors), passed)
        if passed < 2 * STEPS:
            continue
        terms = []
        for term in newest:
            authors = {a: post for step in recent if term in step for a, post in step[term].items()}
            if len(authors) >= LEAST_AUTHORS:
                terms.append((past[term].usage(len(authors), passed), term, list(authors.values())))
        for rule in RULES:
            scored = (Hit(rule.score(usage), term, ids) for usage, term, ids in terms)
            strong = (hit for hit in scored if hit.score >= rule.thresholds[0])
            hits[rule.name].append((time, sorted(strong, reverse=True)))
    return hits


def alerts_at(hits: Hits, threshold: float) -> list[Record]:
    """A term raises no alert if a third of its posts were in earlier hits."""
    alerts = []
    covered: set[str] = set()
    for time, step in hits:
        for hit in step:
            if hit.score < threshold:
                break
            if len(covered.intersection(hit.ids)) < len(hit.ids) / 3:
                examples = [{"id": post} for post in hit.ids[-5:]]
                alerts.append({"state": "firing", "time": time, "posts": examples})
            covered.update(hit.ids)
    return alerts
