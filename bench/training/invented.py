"""Feeds of made-up words, in many shapes. They teach the scorer the plain cases that the real
feeds lack: a young feed, a tiny or a huge vocabulary, a story that takes much of the traffic, a
few outlets that report the same thing, and promoters who paste a list of tags."""

import itertools
import json
import random
from collections.abc import Iterator
from pathlib import Path

import posts

SYLLABLES = [c + v for c in "bdfghklmnprtvz" for v in "aiou"]


def new_word(rng: random.Random) -> str:
    return "".join(rng.choices(SYLLABLES, k=3))


class Talk:
    """Everyday posts: some words from one of a few themes, and some from the whole vocabulary."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.words = [new_word(rng) for _ in range(rng.choice([60, 300, 2000, 20_000]))]
        slope = rng.choice([0, 0.8, 1.1])
        ranks = range(1, len(self.words) + 1)
        self.weights = list(itertools.accumulate(rank**-slope for rank in ranks))
        self.themes = [rng.sample(self.words, 15) for _ in range(rng.choice([0, 8, 40]))]
        self.length = rng.randint(5, 12)
        self.outlets = rng.random() < 0.35  # A dozen accounts that post headlines with links.

    def spell(self, words: list[str]) -> str:
        linked = self.outlets and self.rng.random() < 0.95
        return " ".join(
            [*words, f"https://example.org/{self.rng.getrandbits(40)}"][: None if linked else -1]
        )

    def promotion(self) -> Iterator[list[str]]:
        rng = self.rng
        pitch = [new_word(rng) for _ in range(rng.randint(1, 4))] + self.filler(4)
        tags = [rng.choice("#$") + word[:4] for word in self.filler(rng.randint(3, 8))]
        for _ in range(rng.randint(3, 6)):
            yield (pitch if rng.random() < 0.7 else pitch[:2] + self.filler(6)) + tags

    def filler(self, count: int) -> list[str]:
        return self.rng.choices(self.words, cum_weights=self.weights, k=count)

    def post(self) -> list[str]:
        themed = self.rng.sample(self.rng.choice(self.themes), 3) if self.themes else []
        return themed + self.filler(self.rng.randint(3, self.length))

    def story(self) -> Iterator[list[str]]:
        rng = self.rng
        core = [new_word(rng) for _ in range(rng.randint(1, 8))]
        if rng.random() < 0.3:
            core[0] = rng.choice(self.words)
        share, padding = rng.uniform(0.55, 1), rng.randint(2, self.length)
        for _ in range(rng.choice([4, 6, 9] if self.outlets else [12, 30, 80, 200])):
            words = [word for word in core if rng.random() < share] or core[:2]
            words += self.filler(rng.randint(padding // 2, padding))
            yield rng.sample(words, len(words))


def write(folder: Path, seed: int) -> Path:
    rng = random.Random(seed)
    talk = Talk(rng)
    lead_in = rng.choice([150, 600, 3000, 8000])
    size, rate = lead_in + 4000, rng.choice([0.0005, 0.02, 0.3, 3, 50, 1000])
    rate = min(rate, 0.001) if talk.outlets else rate
    rows = [(at + rng.random(), talk.post(), "") for at in range(size)]
    starts = range(lead_in, size - 300, 200 if talk.outlets else 900)
    bursts = [(start, talk.story(), f"story{start}") for start in starts]
    bursts += [(rng.randrange(size), talk.promotion(), "") for _ in range(rng.choice([0, 30]))]
    for start, told, name in bursts:
        at, gap = float(start), rng.choice([4, 10, 25] if talk.outlets else [0.3, 2, 6, 20])
        for words in told:
            at += rng.expovariate(1 / gap)
            if at < size:
                rows.append((at, words, name))
    rows.sort()
    authors = 14 if talk.outlets else rng.choice([200, 5000, 10**9])
    stories: dict[str, list[str]] = {}
    for n, (_, _, name) in enumerate(rows):
        stories.setdefault(name, []).append(str(n))
    del stories[""]
    path = folder / f"invented-{seed}.jsonl"
    path.with_suffix(".truth.json").write_text(json.dumps({"stories": stories}))
    records = (
        {
            "id": str(n),
            "time": posts.rfc3339(posts.START + at / rate),
            "author": str(rng.randrange(authors)),
            "text": talk.spell(words),
        }
        for n, (at, words, _) in enumerate(rows)
    )
    posts.write(path, records)
    return path
