"""What `backup` puts in the data directory while it works. test_operations.py has its results."""

import signal
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest
from harness import BINARY, Service, run, wait_for

Make = Callable[..., Service]


@pytest.mark.parametrize("while_running", [True, False])
def test_a_failed_backup_leaves_nothing_behind(
    service: Make, tmp_path: Path, while_running: bool
) -> None:
    running = service().start()
    if not while_running:
        running.stop()
    (tmp_path / "file").touch()
    assert run("backup", tmp_path / "file/copy", "--data-dir", running.data_dir).returncode == 1
    assert [path.name for path in running.data_dir.iterdir()] == ["store"]


def test_the_copy_is_private_on_its_way(service: Make, tmp_path: Path) -> None:
    running = service().start()
    assert running.process
    running.process.send_signal(signal.SIGSTOP)
    with subprocess.Popen(
        [BINARY, "backup", tmp_path / "copy", "--data-dir", running.data_dir]
    ) as backup:
        (request,) = wait_for(lambda: list(running.data_dir.glob("*/request")), "the request")
        mode = request.parent.stat().st_mode
        running.process.send_signal(signal.SIGCONT)
    assert (mode & 0o077, backup.returncode) == (0, 0)
