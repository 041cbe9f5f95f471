"""Checks that two binaries give the same bytes for the same files. Exits 1 if they do not."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

RULES = """
stop_words: [people]
watches: [{id: a, any: [goal, war, flight]}, {id: b, all: [new], none: [old]}]
mutes: [{term: love}, {term: russia}, {author: "@bbcnews"}]
"""
OTHER_MODELS = "ibtm,lda,wntm,nmf,rlsi,bbtm"


def outputs(binary: Path, command: list[str | Path], scratch: Path) -> list[object]:
    written = [scratch / "alerts", scratch / "assignments"]
    for path in written:
        path.write_bytes(b"")
    if command[0] == "replay":
        command = [*command, "--alerts", written[0], "--assignments", written[1]]
    done = subprocess.run([binary, *command], capture_output=True, check=False)
    return [done.returncode, done.stdout, done.stderr, *(path.read_bytes() for path in written)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    args = parser.parse_args()
    runs = differing = 0
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (rules := scratch / "rules.yaml").write_text(RULES)
        for file in args.files:
            commands: list[list[str | Path]] = [
                ["inspect", file],
                ["replay", file],
                ["replay", file, "--model", "bursts,stories", "--config", rules],
                ["replay", file, "--model", OTHER_MODELS, "--memory-budget", "256MiB"],
            ]
            for command in commands:
                runs += 1
                if outputs(args.old, command, scratch) != outputs(args.new, command, scratch):
                    differing += 1
                    print("differs:", *command, flush=True)
    print(f"{differing} of {runs} runs differ")
    return int(differing > 0)


if __name__ == "__main__":
    sys.exit(main())
