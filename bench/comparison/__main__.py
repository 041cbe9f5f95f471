"""Runs Groundswell beside its peers on the same posts, and prints the tables.

Results are kept in the output folder, so the parts can be run one at a time.
"""

import argparse
import os
from importlib import import_module
from pathlib import Path

import posts

from . import alerts, chart, ours, report
from .topics import Course

ROOT = Path(__file__).resolve().parents[2]
PEERS = ("vowpal", "gensim", "kmeans", "textclust", "bertopic", "tomotopy", "bitermplus")
TOPIC_PARTS = ("groundswell", *PEERS)
PARTS = (*TOPIC_PARTS, "planted", "timelines")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/compare", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder as in docs/comparison.md")
    parser.add_argument("--binary", type=Path, default=ROOT / "build" / "groundswell")
    parser.add_argument("--out", type=Path, default=ROOT / "build" / "comparison")
    parser.add_argument("--posts", type=int, default=5000, help="from each labelled set; 0 is all")
    parser.add_argument("--seed", type=int, default=101, help="of the first planted feed")
    parser.add_argument(
        "--only", nargs="*", choices=PARTS, default=PARTS, help="with no part, only prints"
    )
    args = parser.parse_args()
    for pattern in ("clusters/*.jsonl.gz", "chatter/*.jsonl.gz", "stories.jsonl.gz"):
        if not any(args.data.glob(pattern)):
            parser.error(f"{args.data} has no {pattern}; see docs/comparison.md")
    if not os.access(args.binary, os.X_OK):
        parser.error(f"cannot run {args.binary}; run ./dev build, or give --binary")
    if args.posts < 0:
        parser.error("--posts must be 0 or more")
    args.binary = args.binary.resolve()
    return args


def result_file(args: argparse.Namespace, part: str) -> Path:
    """Named so that results on different posts never meet in one table."""
    variant = {"planted": f"-seed-{args.seed}", "timelines": ""}.get(
        part, f"-{args.posts or 'all'}"
    )
    return Path(args.out, f"{part}{variant}.jsonl")


def measure(args: argparse.Namespace, course: Course, part: str) -> list[posts.Record]:
    if part == "planted":
        return alerts.on_planted_feeds(args.binary, args.data, args.seed)
    if part == "timelines":
        return alerts.on_timelines(args.binary, args.data)
    if part == "groundswell":
        return [course.measure(contender) for contender in ours.contenders(args.binary)]
    return [course.measure(import_module(f".peers.{part}", __package__).CONTENDER)]


def main() -> None:
    args = parse_arguments()
    args.out.mkdir(parents=True, exist_ok=True)
    course = Course(args.data, args.posts)
    for part in args.only:
        posts.write(result_file(args, part), measure(args, course, part))

    def results(*parts: str) -> list[posts.Record]:
        files = (result_file(args, part) for part in parts)
        return [row for file in files if file.exists() for row in posts.read(file)]

    if models := [report.Standing.of(row) for row in results(*TOPIC_PARTS)]:
        print(report.quality(models), report.speed(models), sep="\n")
        chart.draw(models, args.out / "comparison.svg")
    if planted := results("planted"):
        print(report.planted(planted))
    if timelines := results("timelines"):
        print(report.timelines(timelines))


if __name__ == "__main__":
    main()
