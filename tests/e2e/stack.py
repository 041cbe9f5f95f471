"""The services of docker-compose.yml as plain processes.

Their commands, variables and mounted files are those of the compose file. Only addresses and
paths change: each port becomes a free one on loopback, and each mount a path under one directory.
"""

import os
import re
import subprocess
from collections import defaultdict
from pathlib import Path

import httpx
import yaml
from broker import JAVA, QUIET
from confluent_kafka.admin import AdminClient, NewTopic
from harness import BINARY, PROGRAMS, ROOT, UNPACKED, free_port

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]


def mounts(name: str) -> dict[str, str]:
    """What is mounted, by where."""
    pairs = (volume.split(":")[:2] for volume in SERVICES[name].get("volumes", []))
    return {target: source for source, target in pairs}


class Stack:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.ports: dict[str, int] = defaultdict(free_port)
        self.processes: dict[str, subprocess.Popen[bytes]] = {}

    def address(self, port: object) -> str:
        return f"127.0.0.1:{self.ports[str(port)]}"

    def place(self, name: str, target: str) -> Path:
        source = mounts(name)[target]
        return self.directory / (name + target if source.startswith(".") else f"volumes/{source}")

    def localise(self, name: str, text: str) -> str:
        hosts = "|".join([*SERVICES, "localhost", r"0\.0\.0\.0", r"127\.0\.0\.1"])
        text = re.sub(rf"\b(?:{hosts}):(\d+)", lambda found: self.address(found[1]), text)
        for target in mounts(name):
            text = re.sub(rf"(?<![\w/]){re.escape(target)}\b", str(self.place(name, target)), text)
        return text

    def command(self, name: str) -> list[str]:
        """It also puts the service's mounts in place."""
        for target, source in mounts(name).items():
            place = self.place(name, target)
            if source.startswith("."):
                place.parent.mkdir(parents=True, exist_ok=True)
                place.write_text(self.localise(name, (ROOT / source).read_text()))
            else:
                place.mkdir(parents=True, exist_ok=True)
        words = SERVICES[name].get("entrypoint", []) + SERVICES[name].get("command", [])
        return [self.localise(name, word) for word in words]

    def start(self, name: str, *program: object, variables: dict[str, str] | None = None) -> None:
        with (self.directory / f"{name}.log").open("wb") as log:
            self.processes[name] = subprocess.Popen(
                [*map(str, program), *self.command(name)],
                cwd=UNPACKED if name == "alertmanager" else None,
                env=os.environ | (variables or {}),
                stdout=log,
                stderr=log,
            )

    def init(self) -> str:
        return subprocess.check_output(self.command("init"), text=True)

    def start_kafka(self) -> None:
        """As its image does, it makes KAFKA_A_B into the property a.b."""
        settings = self.directory / "server.properties"
        lines = (
            f"{key.removeprefix('KAFKA_').lower().replace('_', '.')}={value}\n"
            for key, value in SERVICES["kafka"]["environment"].items()
        )
        settings.write_text(self.localise("kafka", "".join(lines)))
        storage = ["kafka.tools.StorageTool", "format", "--cluster-id=Z3JvdW5kc3dlbGwtdGVzdA", "-c"]
        subprocess.run([*JAVA, *storage, settings], check=True, capture_output=True)
        self.start("kafka", *JAVA, "kafka.Kafka", settings)

    def create_kafka_topics(self) -> None:
        """The broker's jars come without kafka-topics.sh, so a client makes the same topics."""
        (script,) = SERVICES["kafka-topics"]["command"]
        admin = AdminClient({"bootstrap.servers": self.address(9092), **QUIET})
        wanted = re.findall(r"--topic (\S+) --partitions (\d+)", script)
        topics = [NewTopic(topic, int(partitions), 1) for topic, partitions in wanted]
        for created in admin.create_topics(topics, request_timeout=120).values():
            created.result()

    def up(self) -> None:
        """All but Grafana."""
        self.start_kafka()
        listen = "--web.listen-address="
        self.start("prometheus", PROGRAMS / "prometheus", listen + self.address(9090))
        self.start(
            "alertmanager", PROGRAMS / "prometheus-alertmanager", listen + self.address(9093)
        )
        self.create_kafka_topics()
        of_image = re.findall(r"(GROUNDSWELL_\w+)=(\S+)", (ROOT / "deploy/Dockerfile").read_text())
        variables = {key: self.localise("groundswell", value) for key, value in of_image}
        self.start("groundswell", BINARY, variables=variables)
        self.start("demo", BINARY)

    def down(self) -> None:
        for process in self.processes.values():
            process.kill()
            process.wait()

    def get(self, port: int, path: str, token: str = "", **query: str) -> httpx.Response | None:
        """Nothing while it does not answer well. Fails if any process has ended."""
        for name, process in self.processes.items():
            assert process.poll() is None, (self.directory / f"{name}.log").read_text()
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        try:
            url = f"http://{self.address(port)}{path}"
            answer = httpx.get(url, params=query, headers=headers, trust_env=False)
        except httpx.TransportError:
            return None
        return answer if answer.is_success else None
