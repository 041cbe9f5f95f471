"""The command line that the timing scripts share."""

import argparse
import json
import tempfile
from collections.abc import Callable
from pathlib import Path


def run_measures(description: str | None, *all_measures: Callable[[Path, Path], object]) -> None:
    """Calls each measure that is asked for with the feed and a scratch folder, and prints JSON."""
    measures = {each.__name__: each for each in all_measures}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("feed", type=Path, help="2 million posts from load.py")
    parser.add_argument("measure", nargs="+", choices=measures)
    args = parser.parse_args()
    for name in args.measure:
        with tempfile.TemporaryDirectory() as scratch:
            print(json.dumps({name: measures[name](args.feed, Path(scratch))}), flush=True)
