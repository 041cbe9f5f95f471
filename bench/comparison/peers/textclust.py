"""river's TextClust."""

from collections import Counter
from typing import Any

from river.cluster import TextClust

from ..contender import Contender, Corpus, Run, Stopwatch, grid


def run(corpus: Corpus, **setting: Any) -> Run:
    model = TextClust(real_time_fading=False, tgap=200, **setting)
    topics: list[int | None] = []
    closest = model._get_closest_mc

    # learn_one does not say where it put a post, and predict_one would search a second time.
    def record_choice(*arguments: Any) -> tuple[int | None, float]:
        cluster, distance = closest(*arguments)
        topics[-1] = model._cluster_id if cluster is None else cluster
        return cluster, distance

    model._get_closest_mc = record_choice
    bags = [dict(Counter(post)) for post in corpus.words]
    watch = Stopwatch()
    with watch:
        for bag in bags:
            topics.append(None)
            model.learn_one(bag)
    return Run(topics, watch.seconds)


CONTENDER = Contender(
    "river TextClust",
    run,
    grid(radius=(0.7, 0.78, 0.85), fading_factor=(0.002, 0.0005))
    + grid(auto_r=(True,), sigma=(0.5,), fading_factor=(0.001,)),
)
