"""What is in deploy/, the compose file and the package, as far as they run with no containers."""

import json
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import kubernetes_validate
import pytest
import yaml
from broker import QUIET
from confluent_kafka import Consumer, TopicPartition
from feeds import EXPLOSION, Feed
from harness import BINARY, CACHE, PROGRAMS, ROOT, Json, Service, free_port, lines, run, wait_for
from stack import SERVICES, Stack, mounts

DEPLOY = ROOT / "deploy"


def output(*command: str | Path, **options: Any) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def tokens_in(printed: str) -> list[str]:
    return re.findall(r"/#/\?token=(\w+)", printed)


@pytest.fixture(scope="module")
def stack(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Stack]:
    running = Stack(tmp_path_factory.mktemp("stack"))
    try:
        running.init()
        running.up()
        yield running
    finally:
        running.down()


def promql(stack: Stack, query: str) -> list[Json]:
    answer = wait_for(lambda: stack.get(9090, "/api/v1/query", query=query), query)
    return answer.json()["data"]["result"]


def test_a_story_travels_through_the_stack(stack: Stack) -> None:
    def alerts_named(name: str) -> list[Json]:
        answer = stack.get(9093, "/api/v2/alerts", filter=f'alertname="{name}"')
        return answer.json() if answer else []

    story = wait_for(lambda: alerts_named("GroundswellStory"), "the service's alert", 120)[0]
    alert = story["labels"]["alert"]
    assert story["generatorURL"] == f"http://{stack.address(8080)}/#/alerts/{alert}"
    assert story["receivers"] == [{"name": "newsroom"}]
    wait_for(lambda: alerts_named("GroundswellBurst"), "Prometheus's alert")

    assert stack.get(8080, f"/v1/alerts/{alert}") is None
    admin, reader = tokens_in(stack.init())
    assert stack.get(8080, f"/v1/alerts/{alert}", admin)
    assert stack.get(8080, f"/v1/alerts/{alert}", reader)

    consumer = Consumer({"bootstrap.servers": stack.address(9092), "group.id": "tests", **QUIET})
    consumer.assign([TopicPartition("alerts", 0, 0)])
    message = consumer.poll(60)
    consumer.close()
    assert json.loads(message.value())["state"] == "firing"


def test_every_metric_of_the_rules_and_of_grafana_exists(stack: Stack) -> None:
    groups = yaml.safe_load((DEPLOY / "prometheus/rules.yml").read_text())["groups"]
    panels = json.loads((DEPLOY / "grafana/dashboards/groundswell.json").read_text())["panels"]
    queries = [rule["expr"] for group in groups for rule in group["rules"]]
    queries += [target["expr"] for panel in panels for target in panel["targets"]]
    wait_for(lambda: promql(stack, "groundswell_ready"), "a scrape")
    for query in queries:
        query = query.replace("$instance", ".+").replace("$__rate_interval", "1m")
        selectors = re.findall(r"\b(?:groundswell_\w+|process_\w+|up\b)(?:\{.*?\})?", query)
        assert selectors, query
        for selector in selectors:
            assert promql(stack, selector), f"nothing matches {selector}"
        promql(stack, query)


def test_the_metrics_are_conventional_and_documented(
    service: Callable[..., Service], tmp_path: Path
) -> None:
    receiver = {"name": "desk", "kind": "slack", "url": f"http://127.0.0.1:{free_port()}"}
    (config := tmp_path / "config").write_text(json.dumps({"receivers": [receiver]}))
    scraped = service("--config", config).start().http.get("/metrics").text
    output(PROGRAMS / "promtool", "check", "metrics", input=scraped)
    table = (ROOT / "docs/deployment.md").read_text().split("after `groundswell_`")[1]
    first_cells = "".join(row.split("|")[1] for row in table.split("\n\n")[0].splitlines()[2:])
    documented = set(re.findall(r"`(\w+)`", first_cells))
    assert documented == set(re.findall(r"# TYPE groundswell_(\w+)", scraped))


def test_the_rules_pass_their_own_tests() -> None:
    output(PROGRAMS / "promtool", "test", "rules", DEPLOY / "prometheus/rules_test.yml")


def test_secrets_differ_between_stacks_and_outlast_a_restart(tmp_path: Path) -> None:
    one, other = Stack(tmp_path / "one"), Stack(tmp_path / "other")
    first = one.init()
    assert one.init() == first
    assert len({*tokens_in(first), *tokens_in(other.init())}) == 4
    assert (one.place("groundswell", "/secrets/groundswell") / "admin").stat().st_mode & 0o77 == 0
    password = SERVICES["grafana"]["environment"]["GF_SECURITY_ADMIN_PASSWORD__FILE"]
    assert f"password {Path(one.localise('grafana', password)).read_text()}\n" in first


def test_ports_are_on_loopback_and_mounted_files_exist() -> None:
    for name, service in SERVICES.items():
        assert all(port.startswith("127.0.0.1:") for port in service.get("ports", [])), name
        for source in mounts(name).values():
            assert not source.startswith(".") or (ROOT / source).exists(), source


def test_the_bluesky_profile_takes_the_place_of_the_demo() -> None:
    candidates = (
        ["docker", "compose"],
        [f"{PROGRAMS}/docker-compose"],
        [f"{CACHE}/compose/bin/docker-compose"],
        ["docker-compose"],
    )
    for compose in candidates:
        if shutil.which(compose[0]) and not subprocess.call([*compose, "version"]):
            break
    else:
        pytest.skip("it needs Docker Compose 2, which Debian 12 does not have")
    usual = set(output(*compose, "config", "--services", cwd=ROOT).split())
    live = set(output(*compose, "--profile", "bluesky", "config", "--services", cwd=ROOT).split())
    assert (usual - live, live - usual) == ({"demo"}, {"bluesky"})


def test_the_kubernetes_manifests_are_valid(tmp_path: Path) -> None:
    folder = DEPLOY / "kubernetes"
    for name in yaml.safe_load((folder / "kustomization.yaml").read_text())["resources"]:
        kubernetes_validate.validate(yaml.safe_load((folder / name).read_text()), "1.33", True)
    for name in ("admin", "read"):
        (tmp_path / name).write_text(f"the-{name}-token-of-the-tests")
    settings = (folder / "groundswell.yaml").read_text()
    (config := tmp_path / "config").write_text(
        settings.replace("/secrets/groundswell", str(tmp_path))
    )
    checked = run("check-config", "--config", config, "--listen", "0.0.0.0:8080")
    assert checked.returncode == 0, checked.stderr


@pytest.mark.parametrize("way", ["install", "package"])
def test_the_binary_works_outside_the_checkout(way: str, tmp_path: Path) -> None:
    if way == "install":
        output("cmake", "--install", BINARY.parent, "--prefix", tmp_path / "usr")
    else:
        output("cpack", "--config", BINARY.parent / "CPackConfig.cmake", "-B", tmp_path)
        (package,) = tmp_path.glob("groundswell_*.deb")
        assert "librocksdb" in output("dpkg-deb", "--field", package, "Depends")
        output("dpkg-deb", "--extract", package, tmp_path)
    feed = Feed()
    posts = lines(feed.chatter(5000) + feed.story(EXPLOSION)).decode()
    installed = tmp_path / "usr/bin/groundswell"
    events = output(installed, "replay", "-", "--alerts", "-", input=posts, cwd=tmp_path)
    assert "explosion" in json.loads(events.splitlines()[0])["terms"]
    assert (tmp_path / "usr/share/doc/groundswell/LICENSE.uplot").exists()
