"""The service against its own description."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest
import schemathesis
import yaml
from feeds import BLACKOUT, EXPLOSION, WORDS, Feed
from harness import ROOT, Service, run

TOKEN = "admin-token-of-the-tests"
HOOKS = """import schemathesis
raw = ["application/x-ndjson", "application/x-protobuf", "text/csv", "text/tab-separated-values"]
schemathesis.serializer.alias(raw, "application/octet-stream")
"""


@pytest.fixture(scope="module")
def described(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Service]:
    """It has one of everything, so that no list in an answer is empty."""
    flags = ("--allowed-delay", "200ms", "--admin-token", TOKEN)
    running, feed = Service(tmp_path_factory.mktemp("described"), *flags).start(), Feed()
    running.http.headers["Authorization"] = f"Bearer {TOKEN}"
    try:
        running.http.put(
            "/v1/watches/port", json={"any": ["explosion", *WORDS[:200]]}
        ).raise_for_status()
        running.http.put("/v1/mutes/spam", json={"author": "spammer"}).raise_for_status()
        posts = (
            feed.chatter(5000) + feed.story(BLACKOUT) + feed.chatter(2000) + feed.story(EXPLOSION)
        )
        running.send([{"id": "no text"}, *posts])
        running.settle(len(posts) + 1)
        yield running
    finally:
        running.kill()


def test_the_file_is_served_as_json(described: Service) -> None:
    written = yaml.safe_load((ROOT / "proto" / "openapi.yaml").read_text())
    written["info"]["version"] = run("--version").stdout.split()[1]
    assert described.get("/openapi.json") == written
    schemathesis.openapi.from_dict(written).validate()


def test_every_route_is_described(described: Service) -> None:
    timed = re.findall(
        r'groundswell_http_request_duration_seconds_count\{method="(\w+)",route="(.+?)"\}',
        described.http.get("/metrics").text,
    )
    paths = described.get("/openapi.json")["paths"]
    assert set(timed) == {
        (method.upper(), path) for path in paths for method in paths[path] if method != "parameters"
    }


def test_full_answers_fit_their_schemas(described: Service) -> None:
    """Generated requests seldom name a thing that exists."""
    schema = schemathesis.openapi.from_dict(described.get("/openapi.json"))
    alert = described.get("/v1/alerts", watch="port")["alerts"][0]
    topic = described.get("/v1/topics")["topics"][0]["id"]
    for path, name, query in [
        ("/v1/topics", "", {"at": alert["started"]}),
        ("/v1/topics/emerging", "", {"watch": "port"}),
        ("/v1/topics/{id}", topic, {}),
        ("/v1/topics/{id}", alert["topic"], {}),
        ("/v1/topics/{id}/history", topic, {}),
        ("/v1/alerts/{id}", alert["id"], {}),
        ("/v1/search", "", {"q": "explosion"}),
        ("/v1/explain", "", {"term": "explosion"}),
        ("/v1/watches/{id}", "port", {}),
        ("/v1/mutes/{id}", "spam", {}),
    ]:
        answer = described.http.get(path.format(id=name), params=query).raise_for_status()
        schema[path]["GET"].validate_response(answer)


def test_a_refusal_that_quotes_bad_bytes_is_still_json(described: Service) -> None:
    table = b"\x89first,second\n1,2\n"
    answer = described.http.post("/v1/posts", content=table, headers={"Content-Type": "text/csv"})
    assert answer.status_code == 400 and "first" in answer.json()["detail"]


def test_generated_requests_find_no_mismatch(described: Service, tmp_path: Path) -> None:
    options = {
        "--header": f"Authorization: Bearer {TOKEN}",
        "--max-examples": os.environ.get("GROUNDSWELL_TEST_SEEDS", "30"),
        "--seed": "1",
        "--phases": "examples,coverage,fuzzing",
        # The stream never ends.
        "--exclude-path": "/v1/events",
        # No schema can say what a word is, so a request that fits may still be refused.
        "--exclude-checks": "positive_data_acceptance",
    }
    (hooks := tmp_path / "hooks.py").write_text(HOOKS)
    program = Path(sys.executable).with_name("schemathesis")
    command = [program, "run", f"{described.url}/openapi.json", *map("=".join, options.items())]
    variables = os.environ | {"SCHEMATHESIS_HOOKS": str(hooks)}
    done = subprocess.run(
        command, cwd=tmp_path, env=variables, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert described.answers("/readyz")
