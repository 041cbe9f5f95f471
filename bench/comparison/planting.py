"""Plants real news stories in real chatter.

The chatter is shuffled, so nothing in it bursts. Each story takes 0.5% to 10% of the traffic.
Three decoys must raise no alert: one account flooding, all traffic tripling, and a gap.
"""

import random
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import posts
from posts import Record

# Spans are in posts of chatter.
QUIET_LEAD_IN = 12_000
LONGEST_STORY = 6_000
FLOOD_SPAN = 2_000
SURGE_SPAN = 3_000
GAP_SPAN = 3_000
FLOOD_POSTS = 200
LEAST_STORY_POSTS = 30


class Draft(NamedTuple):
    position: float
    text: str
    author: str
    story: str = ""


class Planter:
    def __init__(self, data: Path, seed: int) -> None:
        self.data, self.chance = data, random.Random(seed)
        self.chatter = posts.chatter(data)
        self.chance.shuffle(self.chatter)

    def token(self) -> str:
        return f"{self.chance.getrandbits(48):012x}"

    def onset(self) -> float:
        return self.chance.uniform(QUIET_LEAD_IN, len(self.chatter) - LONGEST_STORY)

    def background(self) -> list[Draft]:
        return [
            Draft(at + self.chance.random(), post["text"], post.get("author") or self.token())
            for at, post in enumerate(self.chatter)
        ]

    def story(self, name: str, texts: list[str]) -> list[Draft]:
        share = 0.005 * 20 ** self.chance.random()
        texts = texts[: max(LEAST_STORY_POSTS, round(share * LONGEST_STORY))]
        start, span = self.onset(), len(texts) / share
        places = sorted(
            self.chance.triangular(start, start + span, start + span / 4) for _ in texts
        )
        return [Draft(at, text, self.token(), name) for at, text in zip(places, texts, strict=True)]

    def flood(self, start: float) -> list[Draft]:
        author, drafts = self.token(), []
        for _ in range(FLOOD_POSTS):
            filler = " ".join(self.chance.choice(self.chatter)["text"].split()[-3:])
            at = start + self.chance.uniform(0, FLOOD_SPAN)
            drafts.append(Draft(at, f"Claim your free #ZorblaxCoin airdrop {filler}", author))
        return drafts

    def plant(self, posts_a_minute: float) -> tuple[list[Record], dict[str, list[str]]]:
        """The feed, and the ids of each story's posts."""
        texts = defaultdict(list)
        for post in posts.read(self.data / "stories.jsonl.gz"):
            texts[post["story"]].append(post["text"])
        drafts = self.background()
        for name in texts:
            drafts += self.story(name, texts[name])
        flood, surge, gap = self.onset(), self.onset(), self.onset()
        drafts += self.flood(flood)

        feed, stories = [], defaultdict(list)
        for at, text, author, story in sorted(drafts):
            hurried = min(max(at - surge, 0), SURGE_SPAN) * 2 / 3
            paced = at - hurried + (GAP_SPAN if at > gap else 0)
            post = {
                "id": self.token(),
                "time": posts.rfc3339(posts.START + paced * 60 / posts_a_minute),
                "author": author,
                # Links and spacing would otherwise show which year a post is from.
                "text": " ".join(text.replace("http://", "https://").split()),
            }
            feed.append(post)
            if story:
                stories[story].append(post["id"])
        return feed, stories
