"""Times single commands and pages as a user calls them, on a small and on a large input.

It prints one JSON object for each measurement, and uses the end-to-end tests' harness, so run
./dev test-kafka once first. service.py measures the running service under load.
"""

import itertools
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from measuring import run_measures
from playwright.sync_api import Page, sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "e2e"))
from feeds import START, SYLLABLES, stamp
from harness import BINARY, Json, Service, lines

MINUTE, HOUR, DAY = 60, 3600, 86_400


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median."""
    spans = []
    for _ in range(repeats):
        start = time.monotonic()
        work()
        spans.append(time.monotonic() - start)
    return round(statistics.median(spans), 4)


def command(*arguments: str | Path) -> None:
    subprocess.run([BINARY, *arguments], check=True, capture_output=True)


def head(feed: Path, count: int, scratch: Path) -> Path:
    with feed.open("rb") as source, (path := scratch / f"first-{count}").open("wb") as out:
        out.writelines(itertools.islice(source, count))
    return path


def themed(themes: int, times: Iterable[float], scratch: Path) -> Path:
    """A post at each time, from the themes in turn. Each theme has five words of its own."""
    chance = random.Random(1)
    words = ["".join(parts) + "x" for parts in itertools.product(SYLLABLES, repeat=3)]
    posts = (
        {
            "id": n,
            "time": stamp(START + at),
            "text": " ".join(chance.sample(words[5 * (n % themes) : 5 * (n % themes + 1)], 4)),
        }
        for n, at in enumerate(times)
    )
    (path := scratch / "themed").write_bytes(lines(posts))
    return path


@contextmanager
def started(running: Service) -> Iterator[Service]:
    try:
        yield running.start()
    finally:
        running.stop()


def evaluate(feed: Path, scratch: Path) -> Json:
    """All seven topic models, by the number of posts."""
    return {
        f"{count}_posts_s": seconds(partial(command, "evaluate", head(feed, count, scratch)))
        for count in (5000, 50_000, 500_000)
    }


def publish(feed: Path, scratch: Path) -> Json:
    """A file to a new service, until it is durable there, by the number of posts."""
    figures = {}
    for count in (20_000, 200_000, 2_000_000):
        file = head(feed, count, scratch)
        with started(Service(scratch / str(count))) as running:
            work = partial(command, "publish", file, "--to", running.url)
            figures[f"{count}_posts_s"] = seconds(work)
    return figures


def history(_feed: Path, scratch: Path) -> Json:
    """A month of 100 topics, with as many frames as the service keeps once it has thinned them."""
    frames = itertools.chain(
        range(0, 23 * DAY, HOUR),
        range(23 * DAY, 29 * DAY, 10 * MINUTE),
        range(29 * DAY, 30 * DAY, MINUTE),
    )
    file = themed(100, (at + n / 100 for at in frames for n in range(100)), scratch)
    figures = {}
    with started(Service(scratch, file, "--serve", command="replay")) as running:
        topic = running.get("/v1/topics")["topics"][0]["id"]
        for name, span in {"hour": HOUR, "month": 30 * DAY}.items():
            since = {"from": stamp(START + 30 * DAY - span)}
            for route in (f"{topic}/history", "shares"):
                work = partial(running.get, f"/v1/topics/{route}", **since)
                figures[f"{route.split('/')[-1]}_of_{name}_s"] = seconds(work, 9)
    return figures


def show(page: Page, url: str, selector: str) -> None:
    page.goto("about:blank")
    page.goto(url)
    page.wait_for_selector(selector)


def dashboard(_feed: Path, scratch: Path) -> Json:
    """Loading each page anew in Chromium, by the number of topics."""
    figures: Json = {}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for count in (100, 10_000):
            file = themed(count, (n / 1000 for n in range(130_000)), scratch)
            replay = Service(scratch, file, "--serve", "--topics", count, command="replay")
            with started(replay) as running:
                listed = int(running.metric('groundswell_topics{model="btm"}'))
                last = running.get("/v1/topics", offset=listed - 1)["topics"][0]
                pages = {
                    "overview": ("", ".topics li"),
                    "last_page": (f"topics?offset={listed - 50}", ".topics li"),
                    "topic": (f"topics/{last['id']}", ".weights li"),
                    "search": (f"search?q={last['terms'][0]}", ".topics li"),
                }
                figures[f"{count}_topics"] = {"listed": listed} | {
                    f"{name}_s": seconds(partial(show, page, f"{running.url}/#/{path}", part), 3)
                    for name, (path, part) in pages.items()
                }
    return figures


if __name__ == "__main__":
    run_measures(__doc__, evaluate, publish, history, dashboard)
