"""The data directory: crashes, damage, a full disk and backups."""

import os
import signal
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from feeds import EXPLOSION, WHALE, Feed
from harness import Json, Service, lines, replay_events, run, wait_for

Make = Callable[..., Service]
QUICK = ("--allowed-delay", "200ms")


def results(running: Service) -> Json:
    topics = [
        running.get("/v1/topics", model=model)["topics"] for model in running.status()["models"]
    ]
    return {
        "topics": topics,
        "events": running.events(),
        "posts": running.status()["posts_accepted"],
    }


def filled(service: Make, *flags: object) -> tuple[Service, list[Json]]:
    running, posts = service(*QUICK, *flags).start(), Feed().three_stories()
    running.send(posts)
    running.settle(len(posts))
    return running, posts


def refusal(running: Service, *flags: object) -> str:
    running.start(*flags, wait=None)
    assert running.process and running.process.wait(60) != 0
    return running.log().splitlines()[-1]


def damage(file: Path) -> None:
    with file.open("r+b") as content:
        content.seek(file.stat().st_size // 2)
        content.write(b"damage")


def checkpoint_files(running: Service) -> list[Path]:
    """Oldest first. Only a checkpoint names the part "vocabulary"."""
    return [
        file
        for file in sorted(running.data_dir.glob("store/*.sst"))
        if b"vocabulary" in file.read_bytes()
    ]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_restart_shows_what_was_shown(service: Make, how: signal.Signals) -> None:
    running, posts = filled(service)
    before = results(running)
    assert running.stop(how) == (0 if how == signal.SIGTERM else -how)
    running.start().settle(len(posts))
    assert results(running) == before
    running.send(posts[:100])
    assert running.settle(len(posts) + 100)["records_skipped"]["duplicate"] == 100


def test_posts_that_were_answered_for_survive_a_kill(service: Make) -> None:
    running, posts = service("--allowed-delay", "3s").start(), Feed().three_stories()
    for start in range(0, len(posts), 7000):
        running.send(posts[start : start + 7000])
        running.kill()
        running.start(wait="/healthz")
    assert running.settle(len(posts))["posts_accepted"] == len(posts)
    assert running.events() == replay_events(posts)


def test_posts_that_were_sent_stay_as_they_were_read_then(service: Make) -> None:
    feed, running = Feed(), service(*QUICK).start("--text-field", "words")
    told = feed.chatter(5000) + feed.story(EXPLOSION)
    running.send([{"words": post.pop("text"), **post} for post in told])
    running.settle(len(told))
    before = results(running)
    running.kill()
    running.start().settle(len(told))
    assert before["events"] and results(running) == before


def test_a_second_instance_on_the_directory_is_refused(service: Make) -> None:
    first, second = service().start(), service()
    assert "in use by another instance" in refusal(second, "--data-dir", first.data_dir)


def test_a_damaged_checkpoint_falls_back_loudly_and_two_refuse(service: Make) -> None:
    running, posts = filled(service)
    before = results(running)
    running.stop()
    damage(checkpoint_files(running)[-1])
    running.start().settle(len(posts))
    assert results(running) == before and "falling back to checkpoint" in running.log()
    running.stop()
    running.start().stop()
    assert len(checkpoint_files(running)) == 2
    for file in checkpoint_files(running):
        damage(file)
    assert "no sound checkpoint" in refusal(running)


def test_changed_settings_are_carried_over_or_refused_by_name(service: Make) -> None:
    running, posts = filled(service)
    running.kill()
    assert "allowed_delay: it was 200ms" in refusal(running, "--allowed-delay", "1s")
    running.start().settle(len(posts))
    running.stop()
    assert "slice" in refusal(running, "--slice", "2s")
    assert "topics" in refusal(running, "--topics", "7")
    running.start(
        "--allowed-delay", "1s", "--model", "stories,lda,bursts", "--sensitivity", "2"
    ).kill()
    status = running.start("--allowed-delay", "1s", "--model", "stories,lda,bursts").status()
    assert status["posts_accepted"] == len(posts)


@pytest.mark.parametrize("while_running", [True, False])
def test_a_backup_restores_to_the_same_results(
    service: Make, tmp_path: Path, while_running: bool
) -> None:
    running, posts = filled(service)
    before, restored = results(running), service(*QUICK)
    if not while_running:
        running.kill()
    assert run("backup", tmp_path / "backup", "--data-dir", running.data_dir).returncode == 0
    assert [path.name for path in running.data_dir.iterdir()] == ["store"]
    assert (
        "holds state already"
        in run("restore", tmp_path / "backup", "--data-dir", running.data_dir).stderr
    )
    assert run("restore", tmp_path / "backup", "--data-dir", restored.data_dir).returncode == 0
    for directory in (running.data_dir, tmp_path / "backup", restored.data_dir):
        assert (directory / "store").stat().st_mode & 0o077 == 0
    restored.start().settle(len(posts))
    assert results(restored) == before


def test_a_restored_service_gives_out_no_id_again(service: Make, tmp_path: Path) -> None:
    feed, original, restored = Feed(), service(*QUICK).start(), service(*QUICK)
    original.send(before := feed.chatter(5000))
    original.settle(len(before))
    assert run("backup", tmp_path / "backup", "--data-dir", original.data_dir).returncode == 0
    assert run("restore", tmp_path / "backup", "--data-dir", restored.data_dir).returncode == 0
    firings = []
    for running, words in ((original, EXPLOSION), (restored.start(), WHALE)):
        running.send(after := feed.story(words))
        running.settle(len(before + after))
        firings.append(running.events()[0])
    assert [event["terms"][0] for event in firings] == ["explosion", "whale"]
    assert all(firings[0][key] != firings[1][key] for key in ("id", "seq", "topic"))


@pytest.fixture
def small_disk(tmp_path: Path) -> Iterator[Path]:
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", disk], check=False, capture_output=True
    ).returncode:
        pytest.skip("mounting a small disk needs root")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def fill(disk: Path) -> None:
    with (
        (disk / "filler").open("wb", buffering=0) as filler,
        pytest.raises(OSError, match="No space"),
    ):
        while True:
            os.write(filler.fileno(), bytes(1 << 16))


@pytest.mark.parametrize("posts", [0, 500])
def test_a_start_on_a_full_disk_names_it_and_loses_nothing(
    small_disk: Path, service: Make, posts: int
) -> None:
    running = service(*QUICK)
    running.arguments += ["--data-dir", str(small_disk)]
    if posts:
        running.start().send(Feed().chatter(posts))
        running.kill()
    fill(small_disk)
    assert running.start(wait=None).process and running.process and running.process.wait(30) == 1
    assert "No space" in running.log()
    (small_disk / "filler").unlink()
    assert running.start().settle(posts)["posts_accepted"] == posts


def test_a_full_disk_pauses_it_and_loses_nothing(small_disk: Path, service: Make) -> None:
    feed, running = Feed(), service("--allowed-delay", "3s")
    posts = feed.chatter(5000) + feed.story(EXPLOSION, 10, 0)
    running.start("--data-dir", small_disk, "--checkpoint-interval", "500ms").send(posts)
    fill(small_disk)
    wait_for(lambda: "No space" in (running.status()["problem"] or ""), "the pause")
    assert running.http.get("/readyz").status_code == 503

    (small_disk / "filler").unlink()
    wait_for(lambda: running.answers("/readyz"), "it to go on")
    more = feed.chatter(100)[20:]
    wait_for(lambda: running.http.post("/v1/posts", content=lines(more)).status_code == 200, "room")
    running.settle(len(posts + more))
    running.kill()
    assert running.start("--data-dir", small_disk).settle(len(posts + more))[
        "posts_accepted"
    ] == len(posts + more)
    assert running.events()[0] == replay_events(posts)[0]
