"""Scores alerts against the answers."""

import math
import unicodedata
from collections import Counter
from statistics import mean

from posts import Record, seconds

MISS = 30  # The delay charged for a story that is found after more posts than this, or never.
EXAMPLES = 5
LEAST_VOTES = 3


class StoryAnswers:
    def __init__(self, feed: list[Record], stories: dict[str, list[str]]) -> None:
        self.stories = stories
        self.story_of = {post: story for story, ids in stories.items() for post in ids}
        self.time_of = {p["id"]: seconds(p["time"]) for p in feed if p["id"] in self.story_of}

    def story_in(self, alert: Record) -> str | None:
        """The story that most of its first examples are from, leaving out any later than it."""
        examples, raised = {p["id"] for p in alert["posts"][:EXAMPLES]}, seconds(alert["time"])
        votes = Counter(
            self.story_of[post] for post in examples if self.time_of.get(post, math.inf) <= raised
        )
        return next((story for story, count in votes.items() if count >= LEAST_VOTES), None)

    def score(self, alerts: list[Record]) -> Record:
        """A story's first alert finds it, later ones are repeats, and any other alert is false."""
        found: dict[str, float] = {}
        false = repeats = 0
        fired = (alert for alert in alerts if alert["state"] == "firing")
        for alert in sorted(fired, key=lambda alert: seconds(alert["time"])):
            story = self.story_in(alert)
            if story is None:
                false += 1
            elif story in found:
                repeats += 1
            else:
                found[story] = seconds(alert["time"])
        delays = (
            min(sum(self.time_of[post] <= found.get(story, math.inf) for post in ids), MISS)
            for story, ids in self.stories.items()
        )
        return {
            "stories": len(self.stories),
            "found": len(found),
            "delay": mean(delays),
            "false": false,
            "repeats": repeats,
            "escalations": sum(alert["state"] == "escalated" for alert in alerts),
        }


def names(alert: Record, incident: Record) -> bool:
    """Whether it came in the incident's window, with its name in the label or first 10 terms."""
    shown = unicodedata.normalize("NFKD", " ".join([alert["label"], *alert["terms"][:10]]))
    in_window = seconds(incident["from"]) <= seconds(alert["time"]) <= seconds(incident["to"])
    return in_window and incident["name"] in shown.encode("ascii", "ignore").decode().lower()


def score_incidents(incidents: list[Record], alerts: list[Record]) -> Record:
    raised = [alert for alert in alerts if alert["state"] in ("firing", "escalated")]
    return {
        "incidents": len(incidents),
        "found": sum(any(names(alert, incident) for alert in raised) for incident in incidents),
        "alerts_and_escalations": len(raised),
    }
