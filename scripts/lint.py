"""Runs the formatters, the linters and the type checker. ./dev lint calls it."""

import argparse
import hashlib
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOOLS = Path(sys.executable).parent
PASSED = Path(sys.prefix).parent / "tidy-passed"  # One empty file for each source that passed.
INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)


def git_files(*arguments: str) -> list[Path]:
    names = subprocess.run(["git", *arguments], check=True, capture_output=True, text=True).stdout
    return [Path(name) for name in names.splitlines() if Path(name).is_file()]


def project_files(*patterns: str) -> list[Path]:
    return git_files("ls-files", "--cached", "--others", "--exclude-standard", *patterns)


def with_includes(source: Path) -> set[Path]:
    """The file and all of ours that it includes, however indirectly."""
    found, unread = {source}, [source]
    while unread:
        for name in INCLUDE.findall(unread.pop().read_text()):
            places = (
                Path("service", name),
                Path("tests", name),
                Path(name.replace(".pb.h", ".proto")),
            )
            for header in places:
                if header.is_file() and header not in found:
                    found.add(header)
                    unread.append(header)
    return found


def stamp(source: Path) -> Path:
    inputs = [Path(".clang-tidy"), *sorted(with_includes(source))]
    return PASSED / hashlib.sha256(b"\0".join(path.read_bytes() for path in inputs)).hexdigest()


def changed_sources(sources: list[Path]) -> list[Path]:
    """Those that have not passed as they are now.

    A machine that has linted nothing yet takes what differs from LINT_BASE, or else from the
    commit before.
    """
    unchecked = [source for source in sources if not stamp(source).exists()]
    if (PASSED / "all").exists():
        return unchecked
    try:
        changed = set(git_files("diff", "--name-only", os.environ.get("LINT_BASE", "HEAD~1")))
    except subprocess.CalledProcessError:  # A clone with no history.
        return unchecked
    changed.update(git_files("ls-files", "--others", "--exclude-standard"))
    return [source for source in unchecked if with_includes(source) & changed]


def tidy(source: Path) -> bool:
    passed = stamp(source)
    run = subprocess.run(
        ["clang-tidy-19", "-p", "build", "--quiet", source],
        check=False,
        capture_output=True,
        text=True,
    )
    if run.returncode != 0:
        print(run.stdout or run.stderr, flush=True)
        return False
    passed.touch()
    return True


def run_tidy(sources: list[Path]) -> bool:
    print(f"clang-tidy: {len(sources)} files", flush=True)
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return all(list(pool.map(tidy, sources)))


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, check=False).returncode == 0


def vendored_and_released() -> list[tuple[Path, Path]]:
    """Each vendored file, and the one that it must equal in the release that package.json pins."""
    return [
        (path, Path("node_modules", path.parent.name, "dist" if path.suffix else "", path.name))
        for path in project_files("service/api/dashboard/third_party")
        if not path.suffix.endswith("ts")
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="run clang-tidy on every file")
    parser.add_argument("--fix", action="store_true", help="only format, in place")
    parser.add_argument("files", nargs="*", type=Path, help="run clang-tidy on these alone")
    args = parser.parse_args()
    cpp, python = project_files("*.cc", "*.h"), project_files("*.py", "bench/train")
    if args.fix:
        formatted = (
            succeeds("clang-format-19", "-i", *cpp)
            and succeeds(TOOLS / "ruff", "format", *python)
            and succeeds("npm", "run", "--silent", "format")
        )
        return 0 if formatted else 1

    sources = [path for path in cpp if path.suffix == ".cc"]
    tidy_passed = run_tidy(args.files or (sources if args.all else changed_sources(sources)))
    if all(stamp(source).exists() for source in sources):
        (PASSED / "all").touch()
    results = [
        tidy_passed,
        succeeds("clang-format-19", "--dry-run", "--Werror", *cpp),
        succeeds(TOOLS / "ruff", "format", "--check", *python),
        succeeds(TOOLS / "ruff", "check", *python),
        succeeds(TOOLS / "mypy", *(path for path in python if path.parts[0] != "tests")),
        succeeds(
            "shellcheck",
            "--external-sources",
            "dev",
            ".ci/run",
            "bench/compare",
            *project_files("*.sh"),
        ),
        succeeds("npm", "run", "--silent", "lint"),
        *(succeeds("cmp", *pair) for pair in vendored_and_released()),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
