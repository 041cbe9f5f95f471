"""What happened in a feed, and how well some alerts told it."""

import json
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from pathlib import Path
from statistics import median

import posts
from posts import Record

EXAMPLES = 5  # An alert is judged by its first posts.


@dataclass(eq=False)
class Event:
    major: bool
    posts: set[str]
    start: float = -inf
    end: float = inf
    says: list[str] = field(default_factory=list)

    def is_named_by(self, headline: str) -> bool:
        return all(re.search(pattern, headline, re.I) for pattern in self.says)


@dataclass
class Figures:
    notifications: int = 0
    news: int = 0
    repeats: int = 0
    named: int = 0
    major: int = 0
    delays: list[int] = field(default_factory=list)  # One for each major event found.

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(*(own + vars(other)[name] for name, own in vars(self).items()))

    def __str__(self) -> str:
        def share(part: int, whole: int) -> str:
            return f"{part / max(whole, 1):4.0%}"

        return (
            f"{self.notifications:4} notifications, {share(self.news, self.notifications)} news, "
            f"{share(self.repeats, self.notifications)} repeats, "
            f"{share(len(self.delays), self.major)} of {self.major:3} major events, "
            f"median delay {median(self.delays or [inf]):4} posts, "
            f"{share(self.named, self.news)} named"
        )


class Feed:
    """A file of posts in order of time, with NAME.truth.json beside it. See docs/detection.md."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = path.name.split(".")[0]
        truth = json.loads(path.with_name(f"{self.name}.truth.json").read_text())
        self.scored_from = posts.seconds(truth["scored_from"]) if "scored_from" in truth else -inf
        self.events = [Event(True, set(ids)) for ids in truth.get("stories", {}).values()]
        self.events += [self._find(listed) for listed in truth.get("events", [])]
        self.events += [
            self._find(listed | {"major": True, "posts": listed["name"]})
            for listed in truth.get("incidents", [])
        ]
        # A list of events misses some minor ones, and one of incidents has only the chief ones. So
        # what they do not have is not surely noise.
        self.noise_trust = 0.7 if "events" in truth else 0.3 if "incidents" in truth else 1.0
        # A bare list of stories does not say which are major, so each is taken to be.
        self.major_trust = 0.1 if "stories" in truth else 1.0
        self._events_of: dict[str, list[Event]] = {}
        for event in self.events:
            for post in event.posts:
                self._events_of.setdefault(post, []).append(event)

    def with_posts_in(self, path: Path) -> "Feed":
        """The same answers, for a file with some of its posts."""
        other = copy(self)
        other.path = path
        return other

    @cached_property
    def _posts(self) -> list[tuple[float, str, str]]:
        return [(posts.seconds(p["time"]), p["id"], p["text"]) for p in posts.read(self.path)]

    @cached_property
    def _times(self) -> dict[str, float]:
        return {post: time for time, post, _ in self._posts}

    def _find(self, listed: Record) -> Event:
        start, end = posts.seconds(listed["from"]), posts.seconds(listed["to"])
        first = bisect_left(self._posts, start, key=lambda post: post[0])
        last = bisect_right(self._posts, end, key=lambda post: post[0])
        about = re.compile(listed["posts"], re.I | re.S)
        found = {post for _, post, text in self._posts[first:last] if about.search(text)}
        return Event(listed["major"], found, start, end, listed.get("says", []))

    def votes(self, time: float, examples: Sequence[str]) -> Counter[Event]:
        """How many of the examples are about each event that is under way."""
        return Counter(
            event
            for post in examples[:EXAMPLES]
            for event in self._events_of.get(post, [])
            if event.start <= time <= event.end
        )

    def judge(self, alerts: Iterable[Record]) -> Figures:
        """It takes two examples to tell an event, or one and a headline that names it."""
        figures = Figures(major=sum(event.major for event in self.events))
        told: set[Event] = set()
        for alert in alerts:
            time = posts.seconds(alert["time"])
            if alert["state"] not in ("firing", "escalated") or time < self.scored_from:
                continue
            figures.notifications += 1
            votes = self.votes(time, [post["id"] for post in alert["posts"]])
            votes.update([event for event in votes if event.is_named_by(alert["headline"])])
            event = max(votes, key=lambda e: (votes[e], e not in told, e.major), default=None)
            if event is None or votes[event] < 2:
                continue
            if event in told:
                figures.repeats += 1
                continue
            told.add(event)
            figures.news += 1
            figures.named += event.is_named_by(alert["headline"])
            if event.major:
                figures.delays.append(sum(self._times[post] <= time for post in event.posts))
        return figures
