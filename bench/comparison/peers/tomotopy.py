"""tomotopy's LDA, by Gibbs sampling over the whole set."""

from tomotopy import LDAModel

from ..contender import Contender, Corpus, Run, Stopwatch, grid

SWEEPS = 200


def run(corpus: Corpus, alpha: float, eta: float) -> Run:
    model = LDAModel(k=corpus.topics, alpha=alpha, eta=eta, seed=1)
    for post in filter(None, corpus.words):
        model.add_doc(post)
    watch = Stopwatch()
    with watch:
        model.train(SWEEPS, workers=1)
    likeliest = iter([document.get_topics(top_n=1)[0][0] for document in model.docs])
    return Run([next(likeliest) if post else None for post in corpus.words], watch.seconds)


CONTENDER = Contender(
    "tomotopy LDA", run, grid(alpha=(0.05, 0.1), eta=(0.01, 0.1, 0.3)), one_pass=False
)
