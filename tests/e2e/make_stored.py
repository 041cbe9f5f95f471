"""Writes the data directory that this version's format is tested by: make_stored.py OUT.tar.xz

It is left as a crash leaves it, with a checkpoint, and a journal and a log to replay on top.
"""

import json
import sys
import tarfile
import tempfile
from pathlib import Path

from feeds import BLACKOUT, EXPLOSION, START, Feed, stamp
from harness import Service

FLAGS = [
    "--allowed-delay",
    "200ms",
    "--topics",
    "5",
    "--model",
    "btm,stories,bursts,ibtm,lda,wntm,nmf,rlsi,bbtm",
]


def main(out: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        feed, running = Feed(), Service(Path(scratch), *FLAGS).start()
        running.http.post("/v1/watches", json={"id": "power", "any": ["blackout"]})
        running.http.post("/v1/mutes", json={"term": "candles"})
        running.send(first := feed.chatter(1200) + feed.story(EXPLOSION))
        running.settle(len(first))
        running.stop()
        running.start().send(second := feed.chatter(100) + feed.story(BLACKOUT))
        status = running.settle(len(first + second))
        expected = {
            "flags": FLAGS,
            "posts": status["posts_accepted"],
            "events": [
                [e["id"], e["state"], e["label"], e["posts"][0]["text"]] for e in running.events()
            ],
            "watches": ["power"],
            "topics": {
                model: [t["id"] for t in running.get("/v1/topics", model=model)["topics"][:1]]
                for model in status["models"]
            },
            "past": stamp(START + 130),
        }
        running.kill()
        (running.data_dir / "expected.json").write_text(json.dumps(expected, indent=1))
        with tarfile.open(out, "w:xz") as archive:
            for path in sorted(running.data_dir.rglob("*")):
                if path.is_file() and not path.name.startswith(("LOG", "OPTIONS")):
                    archive.add(path, path.relative_to(running.data_dir))


if __name__ == "__main__":
    main(sys.argv[1])
