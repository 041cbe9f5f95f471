"""Draws quality against speed."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from .report import Standing

OURS, PEER = "#0b62c4", "#555555"
STYLE = {"svg.fonttype": "none", "svg.hashsalt": "", "font.family": "sans-serif", "font.size": 10}
# Our other models lie too close together to be named.
OURS_SHOWN = ("Groundswell default", "Groundswell stories", "Groundswell ibtm")


def draw(models: list[Standing], out: Path) -> None:
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(8, 4.5), layout="constrained")
        axes = figure.subplots()
        for model in models:
            if model.ours and model.name not in OURS_SHOWN:
                continue
            colour, point = OURS if model.ours else PEER, (model.rate, model.mean("nmi"))
            axes.plot(*point, "o", color=colour, markerfacecolor=colour if model.one_pass else "w")
            axes.annotate(
                model.title, point, (7, 0), textcoords="offset points", va="center", color=colour
            )
        axes.set_title("Topic quality against speed on the labelled sets", loc="left")
        axes.set(xscale="log", xlabel="Posts per CPU second (log scale)", ylabel="Mean NMI")
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.margins(0.08)
        axes.set_xlim(right=axes.get_xlim()[1] * 4)  # Room for the last names.
        axes.grid(color="#e6e6e6")
        axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(out, metadata={"Date": None, "Creator": None})
