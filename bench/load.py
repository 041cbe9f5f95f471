"""Writes a large feed for timing.

Each text splices two real posts, so few repeat, and one in five ends with a new word.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

import posts

RATE = 7_500


def spliced(
    data: Path, count: int, *, english: bool, rate: float = RATE, seed: int = 1
) -> Iterator[posts.Record]:
    chance = random.Random(seed)
    texts = [
        post["text"].split()
        for post in posts.chatter(data)
        if not english or post.get("lang") == "en"
    ]
    for n in range(count):
        head, tail = chance.choice(texts), chance.choice(texts)
        words = head[: (len(head) + 1) // 2] + tail[len(tail) // 2 :]
        if chance.random() < 0.2:
            words.append("".join(chance.choices("abcdefghiklmnoprstuvy", k=8)))
        yield {
            "id": str(10**18 + n * 4099),
            "time": posts.rfc3339(posts.START + n / rate),
            "author": str(int(5_000_000 * chance.random() ** 2)),
            "text": " ".join(words),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder as in docs/comparison.md")
    parser.add_argument("out", type=Path)
    parser.add_argument("--posts", type=int, default=2_000_000)
    parser.add_argument("--rate", type=float, default=RATE, help="posts a second of event time")
    parser.add_argument("--english", action="store_true", help="leave out other languages")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if not posts.files_in(args.data / "chatter"):
        parser.error(f"{args.data} has no chatter/*.jsonl.gz")
    feed = spliced(args.data, args.posts, english=args.english, rate=args.rate, seed=args.seed)
    posts.write(args.out, feed)


if __name__ == "__main__":
    main()
