"""bitermplus's biterm topic model, by Gibbs sampling over the whole set."""

import numpy as np
from bitermplus import BTM, get_biterms
from sklearn.feature_extraction.text import CountVectorizer

from ..contender import Contender, Corpus, Run, Stopwatch, grid

SWEEPS = 100


def run(corpus: Corpus, beta: float) -> Run:
    counts = CountVectorizer(analyzer=list, vocabulary=corpus.vocabulary).transform(corpus.words)
    documents = [np.array(post, dtype=np.int32) for post in corpus.word_ids]
    biterms = get_biterms(documents, as_array=True)
    vocabulary = np.array(list(corpus.vocabulary))
    model = BTM(counts, vocabulary, T=corpus.topics, alpha=50 / corpus.topics, beta=beta, seed=1)
    watch = Stopwatch()
    with watch:
        model.fit(biterms, iterations=SWEEPS, verbose=False)
    return Run(model.transform(documents, verbose=False).argmax(axis=1).tolist(), watch.seconds)


CONTENDER = Contender("bitermplus BTM", run, grid(beta=(0.01, 0.1)), one_pass=False)
