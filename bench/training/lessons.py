"""Replays a feed with some scorer, and says of each candidate what should have been done."""

import json
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import posts
from posts import Record

from training.answers import Event, Feed

# A burst gives candidate after candidate, and one alert at most. So its later ones count for less,
# and the scorer learns from many bursts and their first posts.
PATIENCE = 3
MAJOR_PATIENCE = 30  # A major event is worth telling late.
REPEAT_WEIGHT = 2
# Of a feed's candidates that tell nothing, about one in so many is kept, within these bounds. Those
# kept stand for the rest.
PLAIN_ONE_IN, PLAIN_KEPT = 5, (300, 3000)


@dataclass
class Lessons:
    features: pd.DataFrame
    news: np.ndarray
    major: np.ndarray
    weight: np.ndarray
    major_weight: np.ndarray


def replay(binary: Path, feed: Feed, scorer: str, *flags: str | Path) -> list[Record]:
    with tempfile.TemporaryDirectory() as folder:
        weights, alerts = Path(folder, "scorer.txt"), Path(folder, "alerts.jsonl")
        weights.write_text(scorer)
        command: list[str | Path] = [binary, "replay", feed.path, "--model", "bursts"]
        command += ["--scorer", weights, "--alerts", alerts, *flags]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return posts.read(alerts)


def take(binary: Path, feed: Feed, scorer: str, seed: int) -> Lessons:
    """A candidate is news if it tells an event that this scorer has not yet told."""
    with tempfile.NamedTemporaryFile(suffix=".tsv") as table:
        replay(binary, feed, scorer, "--candidates", table.name)
        rows = pd.read_csv(table.name, sep="\t", quoting=3)
    news, major, weight = np.zeros(len(rows)), np.zeros(len(rows)), np.ones(len(rows))
    plain, late = np.zeros(len(rows), dtype=bool), np.zeros(len(rows))
    told: set[Event] = set()
    chances: Counter[Event] = Counter()
    seen: Counter[str] = Counter()  # The candidates that each post has been an example of.
    for n, (millis, listed, is_told) in enumerate(rows[["time", "posts", "told"]].to_numpy()):
        examples = json.loads(listed)
        earlier = sum(seen[post] for post in examples) / max(len(examples), 1)
        seen.update(examples)
        weight[n] = 1 / (1 + earlier / PATIENCE)
        votes = feed.votes(millis / 1000, examples)
        event = max(votes, key=lambda e: (votes[e], e not in told, e.major), default=None)
        if millis / 1000 < feed.scored_from:
            weight[n] = 0
        elif event is None or votes[event] < 2:
            plain[n] = not is_told
            weight[n] *= feed.noise_trust
        elif event in told:
            weight[n] *= REPEAT_WEIGHT
        else:
            share = votes[event] / len(examples)
            news[n], major[n] = 1, event.major
            weight[n] = share**2 / (1 + chances[event] / PATIENCE)
            late[n] = share**2 / (1 + chances[event] / MAJOR_PATIENCE)
            chances[event] += share > 0.5
            if is_told:
                told.add(event)

    # The most surprising are the hard ones, so those are the likeliest to be kept.
    odds = (rows["surprise"] + rows["core_surprise"] + 2).to_numpy()
    wanted = np.clip(plain.sum() / PLAIN_ONE_IN, *PLAIN_KEPT)
    kept = np.where(plain, np.minimum(odds * wanted / max(odds[plain].sum(), 1), 1), 1)
    chosen = (np.random.default_rng(seed).random(len(rows)) < kept) & (weight > 0)
    features = rows.drop(columns=["time", "posts", "told"]).astype(np.float32)
    columns = (news, major, weight / kept, np.where(major, late, weight) / kept * feed.major_trust)
    return Lessons(features[chosen], *(column[chosen] for column in columns))
