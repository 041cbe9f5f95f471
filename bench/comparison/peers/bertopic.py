"""BERTopic in its online mode: incremental PCA and mini-batch k-means on sentence embeddings."""

from functools import lru_cache
from typing import Any

from bertopic import BERTopic
from bertopic.dimensionality import BaseDimensionalityReduction
from bertopic.vectorizers import OnlineCountVectorizer
from sklearn.cluster import MiniBatchKMeans
from sklearn.decomposition import IncrementalPCA

from ..contender import Contender, Corpus, Run, Stopwatch, grid
from .minilm import MiniLm

BATCH = 1000


@lru_cache(maxsize=1)
def embedded(corpus: Corpus) -> tuple[Any, float]:
    """The embeddings, and the CPU seconds that every setting is charged for them."""
    model, watch = MiniLm(), Stopwatch()
    with watch:
        vectors = model.embed([post["text"] for post in corpus.feed])
    return vectors, watch.seconds


def run(corpus: Corpus, dimensions: int | None, reassignment: float) -> Run:
    vectors, embedding_seconds = embedded(corpus)
    texts = [post["text"] for post in corpus.feed]
    model = BERTopic(
        umap_model=IncrementalPCA(dimensions) if dimensions else BaseDimensionalityReduction(),
        hdbscan_model=MiniBatchKMeans(
            corpus.topics, reassignment_ratio=reassignment, random_state=1
        ),
        vectorizer_model=OnlineCountVectorizer(decay=0.01),
    )
    topics, watch = [], Stopwatch()
    for part in corpus.batches(BATCH):
        with watch:
            model.partial_fit(texts[part], vectors[part])
        topics += model.topics_
    return Run(topics, embedding_seconds + watch.seconds)


CONTENDER = Contender(
    "BERTopic online", run, grid(dimensions=(50, None), reassignment=(0, 0.01, 0.1))
)
