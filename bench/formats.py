"""Times `replay --model bursts` on the same posts in each input format.

A network's records are its samples in DATA/formats, with the id, author, time and text replaced.
"""

import argparse
import csv
import gzip
import html
import io
import json
import re
import resource
import subprocess
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from itertools import cycle, islice
from pathlib import Path

import posts
from posts import Record

Writer = Callable[[list[Record], Path], Iterable[bytes]]  # Takes the folder of samples.
SLOT = re.compile(r'"<<(\w+)>>"')


def native(feed: list[Record], _: Path) -> Iterator[bytes]:
    return (f"{json.dumps(post, ensure_ascii=False)}\n".encode() for post in feed)


def other_names(feed: list[Record], samples: Path) -> Iterator[bytes]:
    names = {"id": "post_id", "time": "created_at", "author": "user", "text": "content"}
    return native([{new: post[old] for old, new in names.items()} for post in feed], samples)


def array(feed: list[Record], _: Path) -> Iterator[bytes]:
    yield json.dumps(feed, ensure_ascii=False, indent=2).encode()


def table(separator: str, time: str | None = None) -> Writer:
    def write(feed: list[Record], _: Path) -> Iterator[bytes]:
        rows = csv.writer(out := io.StringIO(), delimiter=separator)
        rows.writerow(["id", "time", "author", "text"])
        for post in feed:
            written = spelled(post, time) if time else post["time"]
            rows.writerow([post["id"], written, post["author"], post["text"]])
        yield out.getvalue().encode()

    return write


def text(feed: list[Record], _: Path) -> Iterator[bytes]:
    return (f"{post['text']}\n".encode() for post in feed)


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def protobuf(feed: list[Record], _: Path) -> Iterator[bytes]:
    def sized(content: bytes) -> bytes:
        return varint(len(content)) + content

    for post in feed:
        id_, words, author = (sized(post[name].encode()) for name in ("id", "text", "author"))
        yield sized(b"\x0a%b\x12%b\x18%b\x22%b" % (id_, words, varint(millis(post)), author))


def gzipped(feed: list[Record], samples: Path) -> Iterator[bytes]:
    yield gzip.compress(b"".join(native(feed, samples)), compresslevel=6)


def zstd(feed: list[Record], samples: Path) -> Iterator[bytes]:
    yield subprocess.check_output(["zstd", "-c"], input=b"".join(native(feed, samples)))


def millis(post: Record) -> int:
    return round(posts.seconds(post["time"]) * 1000)


def spelled(post: Record, spelling: str) -> str:
    return datetime.fromtimestamp(posts.seconds(post["time"]), UTC).strftime(spelling)


def as_html(post: Record) -> str:
    marked = re.sub(
        r"(?<!\S)([#@]|https://)(\S+)",
        r'<a href="https://m.example/\2" class="mention" rel="nofollow">\1<span>\2</span></a>',
        html.escape(post["text"]),
    )
    return f"<p>{marked}</p>"


VALUES: dict[str, Callable[[Record], object]] = {
    "id": lambda post: post["id"],
    "author": lambda post: post["author"],
    "text": lambda post: post["text"],
    "time": lambda post: post["time"],
    "html": as_html,
    "seconds": lambda post: millis(post) // 1000,
    "millis": lambda post: str(millis(post)),
    "micros": lambda post: millis(post) * 1000,
}


def network(sample: str, slots: dict[str, str]) -> Writer:
    """Each slot is a dotted path and a name in VALUES. Samples that lack a path are left out."""

    def template(record: Record) -> list[str]:
        for path, value in slots.items():
            *parents, name = path.split(".")
            holder = record
            for parent in parents:
                holder = holder.get(parent, {})
            if name not in holder:
                return []
            holder[name] = f"<<{value}>>"
        # These would stand in for the post's own text. Renamed, they are still parsed.
        line = re.sub(
            r'"(retweeted_status|extended_tweet|referenced_tweets|selftext)":',
            r'"\1_":',
            json.dumps(record, ensure_ascii=False, separators=(",", ":")),
        )
        return SLOT.split(line + "\n")

    def write(feed: list[Record], samples: Path) -> Iterator[bytes]:
        templates = filter(None, map(template, posts.read(samples / f"{sample}.jsonl")))
        for post, parts in zip(feed, cycle(templates)):
            yield "".join(
                json.dumps(VALUES[part](post), ensure_ascii=False) if n % 2 else part
                for n, part in enumerate(parts)
            ).encode()

    return write


FORMATS: dict[str, Writer] = {
    "native.jsonl": native,
    "other-names.jsonl": other_names,
    "array.json": array,
    "table.csv": table(","),
    "table.tsv": table("\t"),
    "spreadsheet.csv": table(";", "%d.%m.%Y %H:%M:%S"),
    "lines.txt": text,
    "messages.protobuf": protobuf,
    "native.jsonl.gz": gzipped,
    "native.jsonl.zst": zstd,
    "twitter-v1.jsonl": network(
        "twitter_v1_stream_2019",
        {"id_str": "id", "user.id_str": "author", "text": "text", "timestamp_ms": "millis"},
    ),
    "twitter-v2.jsonl": network(
        "twitter_v2_sample_stream",
        {
            "data.id": "id",
            "data.author_id": "author",
            "data.text": "text",
            "data.created_at": "time",
        },
    ),
    "jetstream.jsonl": network(
        "bluesky_jetstream",
        {"commit.rkey": "id", "did": "author", "commit.record.text": "text", "time_us": "micros"},
    ),
    "mastodon.jsonl": network(
        "mastodon_public_timeline",
        {
            "id": "id",
            "uri": "id",
            "account.acct": "author",
            "content": "html",
            "created_at": "time",
        },
    ),
    "reddit.jsonl": network(
        "reddit_comments",
        {"id": "id", "author": "author", "body": "text", "created_utc": "seconds"},
    ),
}


def cpu_seconds(binary: Path, path: Path, count: int) -> float:
    flags = ["--format", "protobuf"] if path.suffix == ".protobuf" else []
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    report = subprocess.check_output([binary, "replay", path, "--model", "bursts", *flags])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if f"{count} accepted" not in report.decode().replace(",", ""):
        raise SystemExit(f"{path} does not give {count} posts:\n{report.decode()}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder as in docs/comparison.md")
    parser.add_argument("feed", type=Path, help="from bench/load.py")
    parser.add_argument("out", type=Path, help="keeps the files for later runs; about 5 GB")
    parser.add_argument("--only", nargs="+", choices=FORMATS, default=FORMATS, metavar="NAME")
    parser.add_argument("--posts", type=int, default=300_000)
    parser.add_argument("--runs", type=int, default=3, help="the best counts; 0 only writes files")
    parser.add_argument(
        "--binary", type=Path, default=Path(__file__).parents[1] / "build/groundswell"
    )
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    feed: list[Record] = []
    for name in args.only:
        path = args.out / f"{args.posts}-{name}"
        if not path.exists():
            with args.feed.open("rb") as lines:
                feed = feed or [json.loads(line) for line in islice(lines, args.posts)]
            with path.open("wb") as out:
                out.writelines(FORMATS[name](feed, args.data / "formats"))
        if args.runs > 0:
            best = min(cpu_seconds(args.binary, path, args.posts) for _ in range(args.runs))
            figures = {
                "format": name,
                "bytes_per_post": round(path.stat().st_size / args.posts),
                "posts_per_cpu_s": round(args.posts / best),
            }
            print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
