"""Topics now, over time and by query, and `evaluate`."""

import json
from collections.abc import Callable
from pathlib import Path

from feeds import BLACKOUT, EXPLOSION, START, WHALE, WORDS, Feed, stamp
from harness import Json, Service, lines, run


def themed_posts() -> list[Json]:
    """Ten minutes on two themes, and then ten in which a third replaces one of them."""
    feed, posts = Feed(per_second=1), []
    for n in range(1200):
        words = EXPLOSION if n % 2 else BLACKOUT if n < 600 else WHALE
        posts.append(feed.post(feed.random.sample(words, 4), 1) | {"label": words[0]})
    return posts


def test_history_search_and_inference(service: Callable[..., Service], tmp_path: Path) -> None:
    (tmp_path / "posts").write_bytes(lines(themed_posts()))
    running = service(
        tmp_path / "posts", "--serve", "--model", "stories,btm", command="replay"
    ).start()

    def themes(answer: Json) -> set[str]:
        return {
            words[0]
            for words in (EXPLOSION, BLACKOUT, WHALE)
            for topic in answer["topics"]
            if words[0] in topic["terms"][:5]
        }

    now, past = running.get("/v1/topics"), running.get("/v1/topics", at=stamp(START + 330))
    assert (now["model"], past["time"]) == ("stories", "2024-03-04T09:04:59.000Z")
    assert themes(now) >= {"explosion", "whale"} and themes(past) == {"explosion", "blackout"}
    assert running.get("/v1/topics", at=int(START + 330) * 1000) == past
    assert running.get("/v1/topics", at=stamp(START - 60))["topics"] == []

    whale = next(topic for topic in now["topics"] if "whale" in topic["terms"])
    history = running.get(f"/v1/topics/{whale['id']}/history")["history"]
    assert sum(point["post_count"] for point in history) == whale["post_count"] == 300
    assert history[3]["post_count"] == 30
    assert (
        sum(
            p["post_count"]
            for p in running.get(f"/v1/topics/{whale['id']}/history", limit=3)["history"]
        )
        == 300
    )
    assert running.get(f"/v1/topics/{whale['id']}")["lineage"][0]["event"] == "born"

    found = running.get("/v1/search", q="the Whale")
    assert [topic["id"] for topic in found["explicit"]] == [whale["id"]]
    assert (
        sum(bucket["matching_posts"] for bucket in found["volume"]) == found["matching_posts"] > 200
    )
    assert found["volume"][0]["matching_posts"] == 0
    assert running.get("/v1/search", q="babax")["implicit"]

    text = "A whale is stranded on the beach. Smoke rises from the harbour warehouse."
    for model in ("stories", "btm"):
        inferred = running.http.post("/v1/infer", json={"text": text, "model": model}).json()
        assert [themes({"topics": s["topics"][:1]}) for s in inferred["sentences"]] == [
            {"whale"},
            {"explosion"},
        ]
    assert running.http.post("/v1/mutes", json={"term": "x1"}).status_code == 409


def test_search_follows_a_lone_post_through_a_merge(
    service: Callable[..., Service], tmp_path: Path
) -> None:
    feed, posts = Feed(), []
    for words, rare in ((EXPLOSION, "zeppelin"), (BLACKOUT, "walrus")):
        posts += [feed.post(words, 0) for _ in range(20)] + [feed.post([*words, rare], 0)]
    for _ in range(1500):
        posts += [feed.post(feed.random.sample(EXPLOSION + BLACKOUT, 6), 0), *feed.chatter(3)]
    (tmp_path / "posts").write_bytes(lines(posts))
    running = service(tmp_path / "posts", "--serve", "--model", "stories", command="replay").start()
    merged = running.get("/v1/topics")["topics"][0]["id"]
    assert "merged" in [each["event"] for each in running.get(f"/v1/topics/{merged}")["lineage"]]
    for rare in ("zeppelin", "walrus"):
        found = running.get("/v1/search", q=rare)
        hits = found["explicit"] + found["implicit"]
        assert [(topic["id"], topic["matching_posts"]) for topic in hits] == [(merged, 1)]


def test_a_watch_has_no_topics_of_another_model(service: Callable[..., Service]) -> None:
    running = service("--model", "bursts,bbtm").start()
    running.http.put("/v1/watches/port", json={"any": ["harbour"]}).raise_for_status()
    assert running.http.get("/v1/topics/emerging?watch=port&model=bbtm").status_code == 400


def test_assignments_do_not_depend_on_the_order_of_the_file() -> None:
    posts = themed_posts()
    ordered, newest_first = (
        run("replay", "-", "--assignments", "-", input=lines(p).decode())
        for p in (posts, posts[::-1])
    )
    assert ordered.stdout == newest_first.stdout
    assert [json.loads(line)["id"] for line in ordered.stdout.splitlines()] == [
        post["id"] for post in posts
    ]
    assert "1,200 records: 1,200 accepted" in ordered.stderr


def test_replay_refuses_to_overwrite_its_input(tmp_path: Path) -> None:
    (file := tmp_path / "posts").write_bytes(content := lines(themed_posts()))
    assert run("replay", file, "--alerts", file).returncode == 2
    assert file.read_bytes() == content
    both = run("replay", file, "--alerts", tmp_path / "out", "--assignments", f"{tmp_path}/./out")
    assert both.returncode == 2 and "the same file" in both.stderr


def test_evaluate_tells_a_good_topic_count_from_a_bad_one() -> None:
    posts = lines(themed_posts()).decode()
    done = run("evaluate", "-", "--model", "stories,btm", "--topics", "1,3", "--json", input=posts)
    stories, one, three = json.loads(done.stdout)["results"]
    assert [row["topics_asked"] for row in (stories, one, three)] == [None, 1, 3]
    assert stories["nmi"] > 0.95 and three["accuracy"] > 0.95 > one["accuracy"]
    assert "also try --topics 3" in run("evaluate", "-", input=posts).stdout
    assert (
        "no post has a value under 'kind'"
        in run("evaluate", "-", "--label-field", "kind", input=posts).stderr
    )


def test_evaluate_scores_every_topic_and_counts_every_record() -> None:
    feed = Feed(per_second=1000)
    subjects = [[f"{word}{end}" for end in "abcd"] for word in WORDS[:1200]]
    posts = lines([*(feed.post(words, 0) for _ in range(6) for words in subjects), {"id": "x"}])
    done = run("evaluate", "-", "--model", "stories", "--json", input=posts.decode())
    assert json.loads(done.stdout)["results"][0]["topics"] == 1200
    assert "7,201 records: 7,200 accepted, 1 no_text" in done.stderr


def test_evaluate_refuses_a_count_that_cannot_fit_before_it_runs_any() -> None:
    done = run("evaluate", "-", "--topics", "3,20000", input=lines(themed_posts()).decode())
    assert (done.returncode, done.stdout) == (2, "") and "20000" in done.stderr


def test_the_last_of_many_topics_is_listed_found_and_inferred(
    service: Callable[..., Service], tmp_path: Path
) -> None:
    feed = Feed(per_second=1000)
    subjects = [[f"{word}{end}" for end in "abcd"] for word in WORDS[:1200]]
    posts = (feed.post(words, 0) for _ in range(6) for words in subjects)
    (tmp_path / "posts").write_bytes(lines(posts))
    running = service(tmp_path / "posts", "--serve", "--model", "stories", command="replay").start()
    (last,) = running.get("/v1/topics", offset=1199)["topics"]
    assert running.get(f"/v1/topics/{last['id']}")["current"]
    assert running.get("/v1/search", q=last["terms"][0])["explicit"][0]["id"] == last["id"]
    inferred = running.http.post("/v1/infer", json={"text": last["label"]}).json()
    assert inferred["topics"][0]["id"] == last["id"]
