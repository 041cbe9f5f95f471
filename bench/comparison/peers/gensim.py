"""gensim's online LDA."""

from collections import Counter

from gensim.models import LdaModel

from ..contender import Contender, Corpus, Run, Stopwatch, grid


def run(corpus: Corpus, batch: int, alpha: float | str, eta: float | None) -> Run:
    bags = [list(Counter(post).items()) for post in corpus.word_ids]
    spellings = dict(enumerate(corpus.vocabulary))
    topics, watch = [], Stopwatch()
    with watch:
        model = LdaModel(
            num_topics=corpus.topics,
            id2word=spellings,
            chunksize=batch,
            alpha=alpha,
            eta=eta,
            eval_every=None,
            random_state=1,
        )
    for part in corpus.batches(batch):
        with watch:
            model.update(bags[part])
        topics += model.inference(bags[part])[0].argmax(axis=1).tolist()
    return Run(topics, watch.seconds)


CONTENDER = Contender(
    "gensim LDA", run, grid(batch=(250,), alpha=("symmetric", 0.1), eta=(None, 0.1, 0.5))
)
