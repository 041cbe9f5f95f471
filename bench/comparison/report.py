"""The results as Markdown tables."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from posts import Record


@dataclass
class Standing:
    """A topic model with its best setting on each set."""

    name: str
    ours: bool
    one_pass: bool
    best: dict[str, Record]
    load_rate: float | None

    @classmethod
    def of(cls, result: Record) -> "Standing":
        best = {name: trials[0] for name, trials in result["trials"].items()}
        return cls(result["name"], result["ours"], result["one_pass"], best, result["load_rate"])

    @property
    def title(self) -> str:
        return self.name if self.one_pass else f"{self.name} (batch)"

    def mean(self, measure: str) -> float:
        return float(mean(trial[measure] for trial in self.best.values()))

    @property
    def rate(self) -> float:
        return self.mean("posts") / self.mean("cpu_seconds")


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    lines.insert(1, "|---" * len(header) + "|")
    return "\n".join(lines) + "\n"


def two_digits(rate: float | None) -> str:
    return "not run" if rate is None else f"{float(f'{rate:.2g}'):,.0f}"


def quality(models: list[Standing]) -> str:
    """The best of each column is bold."""
    figures = [
        [*(trial["nmi"] for trial in model.best.values()), model.mean("nmi"), model.mean("ari")]
        for model in models
    ]
    tops = [round(max(column), 3) for column in zip(*figures, strict=True)]

    def cell(value: float, top: float) -> str:
        return f"**{value:.3f}**" if round(value, 3) == top else f"{value:.3f}"

    rows = [[m.title, *map(cell, row, tops)] for m, row in zip(models, figures, strict=True)]
    return table(["NMI", *models[0].best, "mean", "mean ARI"], rows)


def speed(models: list[Standing]) -> str:
    rows = [[model.title, two_digits(model.rate), two_digits(model.load_rate)] for model in models]
    return table(["posts per CPU second", "labelled sets", "load feed"], rows)


def planted(results: list[Record]) -> str:
    by_name = defaultdict(list)
    for result in results:
        by_name[result["name"]].append(result)
    means = {
        "delay": "mean delay in posts",
        "false": "false alerts a feed",
        "repeats": "repeats a feed",
        "escalations": "escalations a feed",
    }
    rows = [
        [
            name,
            f"{sum(feed['found'] for feed in feeds)} of {sum(feed['stories'] for feed in feeds)}",
            *(f"{mean(feed[key] for feed in feeds):.1f}" for key in means),
        ]
        for name, feeds in by_name.items()
    ]
    return table(["detector", "found", *means.values()], rows)


def timelines(results: list[Record]) -> str:
    def words(score: Record) -> str:
        return ", ".join(f"{key.replace('_', ' ')} {value:g}" for key, value in score.items())

    return table(
        ["untouched feed", "Groundswell"], [[r["name"], words(r["score"])] for r in results]
    )
