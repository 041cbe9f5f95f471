"""Runs `groundswell replay`, and times the whole process."""

import resource
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import posts
from posts import Record

from .contender import Contender, Corpus, Run

MODELS = ("stories", "btm", "ibtm", "lda", "wntm", "nmf", "rlsi")


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def replay(
    binary: Path, feed: list[Record], output: str | None, *flags: str
) -> tuple[list[Record], float]:
    """What it writes for the flag `output`, and its CPU seconds."""
    with tempfile.TemporaryDirectory() as scratch:
        source, result = Path(scratch, "feed.jsonl"), Path(scratch, "result.jsonl")
        posts.write(source, feed)
        command = [str(binary), "replay", str(source), "--threads", "1", *flags]
        if output:
            command += [output, str(result)]
        before = children_cpu_seconds()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return posts.read(result) if output else [], children_cpu_seconds() - before


def run(binary: Path, flags: list[str], corpus: Corpus) -> Run:
    output = "--assignments" if corpus.scored else None
    rows, cpu_seconds = replay(binary, corpus.feed, output, "--topics", str(corpus.topics), *flags)
    topic_of = {row["id"]: row["topic"] for row in rows}
    return Run([topic_of.get(post["id"]) for post in corpus.feed], cpu_seconds)


def contenders(binary: Path) -> list[Contender]:
    choices = {"default": [], **{model: ["--model", model] for model in MODELS}}
    return [
        Contender(
            f"Groundswell {name}", partial(run, binary, flags), [{}], takes_load=True, ours=True
        )
        for name, flags in choices.items()
    ]
