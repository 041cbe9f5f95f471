"""Vowpal Wabbit's online LDA."""

import tempfile
from pathlib import Path

import numpy as np
from vowpalwabbit import Workspace

from ..contender import Contender, Corpus, Run, Stopwatch, grid


def run(corpus: Corpus, batch: int, alpha: float, rho: float) -> Run:
    count = len(corpus.feed)
    bits = len(corpus.vocabulary).bit_length()  # A number hashes to itself, so none collide.
    with tempfile.TemporaryDirectory() as scratch:
        examples, predictions = Path(scratch, "examples"), Path(scratch, "predictions")
        lines = [f"| {' '.join(map(str, post))}\n" for post in corpus.word_ids]
        # It predicts nothing for a last batch that is not full.
        examples.write_text("".join(lines + lines[: -count % batch]))
        options = (
            f"--lda {corpus.topics} --lda_alpha {alpha} --lda_rho {rho} --lda_D {count} -b {bits} "
            f"--minibatch {batch} --power_t 0.5 --initial_t 1 --quiet -d {examples}"
        )
        watch = Stopwatch()
        with watch:
            Workspace(options).finish()
        if not corpus.scored:
            return Run([], watch.seconds)
        # Printing every topic's weight costs more than learning, so that run is not timed.
        Workspace(f"{options} -p {predictions}").finish()
        return Run(np.loadtxt(predictions)[:count].argmax(axis=1).tolist(), watch.seconds)


CONTENDER = Contender(
    "Vowpal Wabbit LDA",
    run,
    grid(batch=(256, 16), alpha=(0.1, 0.01), rho=(0.1, 1)),
    takes_load=True,
)
