"""scikit-learn's MiniBatchKMeans on TF-IDF."""

from sklearn.cluster import MiniBatchKMeans
from sklearn.feature_extraction.text import TfidfVectorizer

from ..contender import Contender, Corpus, Run, Stopwatch, grid


def run(corpus: Corpus, batch: int, reassignment: float) -> Run:
    vectors = TfidfVectorizer(analyzer=list).fit_transform(corpus.words)
    model = MiniBatchKMeans(corpus.topics, reassignment_ratio=reassignment, random_state=1)
    topics, watch = [], Stopwatch()
    for part in corpus.batches(max(batch, corpus.topics)):
        rows = vectors[part]
        with watch:
            model.partial_fit(rows)
        topics += model.labels_.tolist()
    return Run(topics, watch.seconds)


CONTENDER = Contender(
    "MiniBatchKMeans",
    run,
    grid(batch=(1000, 250), reassignment=(0, 0.001, 0.01)),
    takes_load=True,
)
