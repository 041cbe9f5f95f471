from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from broker import Broker
from harness import Service


@pytest.fixture(scope="session")
def broker(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Broker]:
    running = Broker(tmp_path_factory.mktemp("kafka"))
    running.start()
    yield running
    running.process.kill()
    running.process.wait()


@pytest.fixture
def service(tmp_path: Path) -> Iterator[Callable[..., Service]]:
    """Makes services, not yet started, and ends them after the test."""
    made: list[Service] = []

    def make(*flags: object, command: str = "serve") -> Service:
        made.append(Service(tmp_path / f"service-{len(made)}", *flags, command=command))
        return made[-1]

    yield make
    for each in made:
        each.kill()
