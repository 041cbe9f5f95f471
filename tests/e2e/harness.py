"""Runs the real binary, and the processes around it, on loopback."""

import json
import os
import random
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import httpx

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("GROUNDSWELL_TEST_BINARY", ROOT / "build" / "groundswell"))
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "groundswell"
UNPACKED = CACHE / "debian"  # Alertmanager finds its templates only if it is started here.
PROGRAMS = UNPACKED / "usr" / "bin"

Json = dict[str, Any]
T = TypeVar("T")


def free_port() -> int:
    """Below the range that the kernel gives to outgoing connections, so that none takes it."""
    while True:
        port = random.SystemRandom().randrange(20000, 32000)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def wait_for(condition: Callable[[], T], what: str, seconds: float = 60) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def lines(records: Iterable[Json]) -> bytes:
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def configured(directory: Path, settings: Json) -> tuple[str, Path]:
    """The flag for a file with these settings."""
    (path := directory / "config.yaml").write_text(json.dumps(settings))
    return "--config", path


def run(*arguments: object, **options: Any) -> subprocess.CompletedProcess[str]:
    command = [BINARY, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=120, check=False, **options
    )


def replay_events(records: Iterable[Json], *flags: object) -> list[Json]:
    done = run("replay", "-", "--alerts", "-", *flags, input=lines(records).decode())
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


class Service:
    """One `serve`, or another command that listens. It can be stopped and started again."""

    def __init__(self, directory: Path, *flags: object, command: str = "serve") -> None:
        directory.mkdir(parents=True, exist_ok=True)
        self.data_dir = directory / "data"
        self.log_path = directory / "log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)
        self.arguments = [command, "--listen", f"127.0.0.1:{self.port}", *map(str, flags)]
        if command == "serve":
            self.arguments += ["--data-dir", str(self.data_dir)]
        self.process: subprocess.Popen[bytes] | None = None

    def start(self, *flags: object, wait: str | None = "/readyz") -> "Service":
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(
                [BINARY, *self.arguments, *map(str, flags)], stdout=log, stderr=log
            )
        if wait:
            wait_for(lambda: self.answers(wait), wait)
        return self

    def answers(self, path: str) -> bool:
        assert self.process and self.process.poll() is None, self.log()
        try:
            return self.http.get(path).status_code == 200
        except httpx.TransportError:
            return False

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        assert self.process
        self.process.send_signal(how)
        return self.process.wait(60)

    def kill(self) -> None:
        if self.process:
            self.stop(signal.SIGKILL)

    def peak_mib(self) -> float:
        assert self.process
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024

    def log(self) -> str:
        return self.log_path.read_text()

    def get(self, path: str, **query: Any) -> Json:
        response = self.http.get(path, params=query or None)
        assert response.status_code == 200, response.text
        return response.json()

    def status(self) -> Json:
        return self.get("/v1/status")

    def metric(self, series: str) -> float:
        """`series` is a name with its labels, as /metrics writes it."""
        rows = (line.rpartition(" ") for line in self.http.get("/metrics").text.splitlines())
        return next(float(value) for name, _, value in rows if name == series)

    def send(self, records: Iterable[Json]) -> Json:
        response = self.http.post("/v1/posts", content=lines(records))
        assert response.status_code == 200, response.text
        return response.json()

    def settle(self, records: int) -> Json:
        """Waits until so many records have been read and sealed."""

        def settled() -> Json | None:
            status = self.status()
            return (
                status
                if status["records_received"] >= records and not status["records_pending"]
                else None
            )

        return wait_for(settled, f"{records} records")

    def events(self, after: int = 0) -> list[Json]:
        """Every event so far, from the event stream."""
        last, events = self.status()["last_seq"], []
        if last > after:
            with self.http.stream(
                "GET", "/v1/events", headers={"Last-Event-ID": str(after)}
            ) as stream:
                for line in stream.iter_lines():
                    if line.startswith("data: "):
                        events.append(json.loads(line[6:]))
                        if events[-1]["seq"] >= last:
                            break
        return events
