"""bench/train, as someone with feeds and answers of their own would run it."""

import json
import subprocess
import sys
from pathlib import Path

from feeds import EXPLOSION, Feed
from harness import BINARY, ROOT, Json, lines, replay_events


def posts_of(seed: int) -> list[Json]:
    feed = Feed(seed)
    return feed.chatter(3000) + feed.story(EXPLOSION, 40) + feed.chatter(1000)


def write_feed(path: Path, posts: list[Json]) -> Path:
    path.write_bytes(lines(posts))
    story = [post["id"] for post in posts if any(word in post["text"] for word in EXPLOSION)]
    path.with_suffix(".truth.json").write_text(json.dumps({"stories": {"explosion": story}}))
    return path


def test_a_scorer_trained_on_two_feeds_finds_the_story_of_a_third(tmp_path: Path) -> None:
    feeds = [write_feed(tmp_path / f"feed{seed}.jsonl", posts_of(seed)) for seed in range(2)]
    scorer = tmp_path / "scorer.txt"
    command = [sys.executable, ROOT / "bench/train", *feeds, "--rounds", "2"]
    report = subprocess.run(
        [*command, "--binary", BINARY, "--out", scorer], capture_output=True, text=True, check=True
    ).stdout
    for name in ("feed0", "feed1"):
        (line,) = (line for line in report.splitlines() if line.startswith(name))
        assert "100% of   1 major events" in line
    assert not any(word in scorer.read_text() for word in EXPLOSION)
    fired = [e for e in replay_events(posts_of(2), "--scorer", scorer) if e["state"] == "firing"]
    assert len(fired) == 1 and fired[0]["terms"][0] in EXPLOSION
