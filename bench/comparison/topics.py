"""Measures a topic model's quality and speed."""

import sys
from collections import Counter
from functools import cached_property
from pathlib import Path

import load
import posts
from posts import Record
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

from .contender import Contender, Corpus, Setting

LOAD_POSTS = 200_000
LOAD_TOPICS = 100
COMMON_WORDS = 100  # Of the load feed. They stand in for a list of stop words.


class LabelledSet:
    def __init__(self, path: Path, limit: int) -> None:
        feed = posts.read(path)[: limit or None]
        self.labels = [post.pop("label") for post in feed]
        words = [post["text"].split() for post in feed]
        self.corpus = Corpus(feed, words, topics=len(set(self.labels)), scored=True)

    def score(self, contender: Contender, setting: Setting) -> Record:
        run = contender.run(self.corpus, **setting)
        topics = [str(topic) for topic in run.topics]  # Posts with none form one topic together.
        return {
            "setting": setting,
            "nmi": normalized_mutual_info_score(self.labels, topics),
            "ari": adjusted_rand_score(self.labels, topics),
            "topics": len(set(topics)),
            "labels": self.corpus.topics,
            "posts": len(topics),
            "cpu_seconds": run.cpu_seconds,
        }


class Course:
    """The posts that every contender gets."""

    def __init__(self, data: Path, limit: int) -> None:
        self.data = data
        files = posts.files_in(data / "clusters")
        self.sets = {name: LabelledSet(path, limit) for name, path in files.items()}

    @cached_property
    def load_feed(self) -> Corpus:
        feed = list(load.spliced(self.data, LOAD_POSTS, english=True))
        texts = [posts.words(post["text"]) for post in feed]
        common = dict(Counter(word for text in texts for word in text).most_common(COMMON_WORDS))
        words = [[word for word in text if word not in common] for text in texts]
        return Corpus(feed, words, LOAD_TOPICS, scored=False)

    def measure(self, contender: Contender) -> Record:
        """Every setting's result on every set, the best first."""
        trials = {}
        for name, labelled in self.sets.items():
            print(f"{contender.name} on {name}", file=sys.stderr)
            scores = [labelled.score(contender, setting) for setting in contender.settings]
            trials[name] = sorted(scores, key=lambda score: -score["nmi"])
        load_rate = None
        if contender.takes_load:
            run = contender.run(self.load_feed, **contender.settings[0])
            load_rate = LOAD_POSTS / run.cpu_seconds
        return {
            "name": contender.name,
            "ours": contender.ours,
            "one_pass": contender.one_pass,
            "trials": trials,
            "load_rate": load_rate,
        }
