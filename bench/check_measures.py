"""Compares the measures of `groundswell evaluate` with scikit-learn's, SciPy's and gensim's.

Give it a small file of native JSON Lines in which each post has a "label".
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from gensim.corpora import Dictionary
from gensim.models.coherencemodel import CoherenceModel
from scipy.optimize import linear_sum_assignment
from sklearn import metrics

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "e2e"))
from harness import BINARY, Service

MODEL = ["--model", "btm", "--topics", "20"]


def records(*arguments: str, stdin: str = "") -> list[Any]:
    done = subprocess.run(
        [BINARY, *arguments], input=stdin, capture_output=True, text=True, check=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def agreement(file: str) -> dict[str, float]:
    label_of = {
        post["id"]: post["label"] for post in map(json.loads, Path(file).read_text().splitlines())
    }
    assigned = records("replay", file, "--assignments", "-", *MODEL)
    labels, topics = (
        [label_of[row["id"]] for row in assigned],
        [str(row["topic"]) for row in assigned],
    )
    table = metrics.cluster.contingency_matrix(labels, topics)
    return {
        "nmi": metrics.normalized_mutual_info_score(labels, topics),
        "ari": metrics.adjusted_rand_score(labels, topics),
        "purity": table.max(axis=0).sum() / table.sum(),
        "accuracy": table[linear_sum_assignment(table, maximize=True)].sum() / table.sum(),
    }


def coherence(file: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        running = Service(Path(scratch), file, "--serve", *MODEL, command="replay").start()
        shown = running.get("/v1/topics", limit=1000)["topics"]
        running.stop()
    spellings = "".join(json.dumps({"text": " ".join(topic["terms"])}) + "\n" for topic in shown)
    topics = [post["terms"] for post in records("inspect", "-", stdin=spellings)]
    texts = [post["terms"] or ["-"] for post in records("inspect", file)]
    given = {"topics": topics, "texts": texts, "dictionary": Dictionary(texts), "topn": 10}
    window = max(map(len, texts)) + 1
    return {
        "npmi": CoherenceModel(
            **given, coherence="c_npmi", window_size=window, processes=1
        ).get_coherence(),
        "umass": CoherenceModel(**given, coherence="u_mass").get_coherence(),
    }


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    ours = records("evaluate", sys.argv[1], "--json", *MODEL)[0]["results"][0]
    theirs = agreement(sys.argv[1]) | coherence(sys.argv[1])
    for name, value in theirs.items():
        print(f"{name:9} ours {ours[name]:9.4f}  theirs {value:9.4f}")
    return int(any(abs(ours[name] - value) > 1e-3 * abs(value) for name, value in theirs.items()))


if __name__ == "__main__":
    sys.exit(main())
