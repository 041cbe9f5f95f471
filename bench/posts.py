"""Reads and writes JSON Lines of posts, plain or gzipped."""

import gzip
import json
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

Record = dict[str, Any]
START = datetime(2024, 3, 4, 6, tzinfo=UTC).timestamp()  # Of every generated feed.


def read(path: Path) -> list[Record]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def write(path: Path, records: Iterable[Record]) -> None:
    with path.open("w", encoding="utf-8") as out:
        out.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def files_in(folder: Path) -> dict[str, Path]:
    """The folder's files of posts, by their names without the endings."""
    found = {path.name.removesuffix(".jsonl.gz"): path for path in folder.glob("*.jsonl.gz")}
    return dict(sorted(found.items()))


def chatter(data: Path) -> list[Record]:
    return [post for path in files_in(data / "chatter").values() for post in read(path)]


def words(text: str) -> list[str]:
    """Raw text as peers get it: lower-case words of three letters or more, no links or mentions."""
    return re.findall(r"[^\W\d_]{3,}", re.sub(r"https?://\S+|@\w+", " ", text.lower()))


def seconds(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp()


def rfc3339(when: float) -> str:
    stamp = datetime.fromtimestamp(when, UTC).isoformat(timespec="milliseconds")
    return stamp.replace("+00:00", "Z")
