"""Fits boosted trees with LightGBM, and writes them in the scorer's format."""

from collections.abc import Sequence
from dataclasses import dataclass

import lightgbm
import numpy as np
import pandas as pd
from posts import Record

from training.lessons import Lessons

# More of these never makes a candidate less likely to be news, and more of the others never more.
# That keeps the scorer sensible on feeds unlike any that it has seen.
RISING = """surprise fresh_surprise relative_surprise relative_fresh_surprise surprise_per_author
times_usual times_just_before lull heat core_heat core_surprise authors reporters agreement closest
core_size second_evidence second_share core_evidence core_weight top_weight in_step names wordings
threads top_level top_level_posts replies links reports best_is_report told_age told_age_in_spans
surge run hottest top_level_fit closest_top_level answered report_fit untaken_top_level run_surprise
times_told reporting own_reporting density own_density picks retold best_retold retold_heat
pair_surprise"""
FALLING = """pair_before triple_before largest_thread first_person questions told_likeness
told_covered told_taken wave_likeness wave_taken hours_likeness hours_taken chatty own_chatty
flurries usual_surprise restlessness"""

SETTINGS: Record = {
    "objective": "binary",
    "learning_rate": 0.1,
    "num_leaves": 14,
    "min_sum_hessian_in_leaf": 3,
    "lambda_l2": 20,
    "feature_fraction": 0.25,
    "extra_trees": True,  # Splits at random limits give a smoother whole.
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
NEWS_TREES = 450
MAJOR_TREES = 150

# Tells nothing, so the first round sees every event from its first candidate to its last.
SILENT = "threshold 1\nmajor_weight 0\nmajor_threshold 1\nnews 1\n-9 .\nmajor 0\n"


@dataclass
class Forests:
    news: list[str]
    major: list[str]

    def scorer(self, threshold: float, major_weight: float, major_threshold: float) -> str:
        lines = [f"threshold {threshold}", f"major_weight {major_weight}"]
        lines += [f"major_threshold {major_threshold}"]
        lines += [f"news {len(self.news)}", *self.news, f"major {len(self.major)}", *self.major]
        return "\n".join(lines) + "\n"


def spell(node: Record, names: Sequence[str]) -> tuple[float, float, str]:
    """A subtree's mean value, its weight and its text."""
    if "leaf_value" in node:
        return node["leaf_value"], node.get("leaf_weight", 1), f"{node['leaf_value']:.3f} ."
    lower, lower_weight, lower_text = spell(node["left_child"], names)
    upper, upper_weight, upper_text = spell(node["right_child"], names)
    weight = lower_weight + upper_weight
    mean = (lower * lower_weight + upper * upper_weight) / weight
    limit = node["threshold"] if abs(node["threshold"]) > 1e-30 else 0
    split = f"{names[node['split_feature']]} {limit:.4g}"
    return mean, weight, f"{mean:.3f} {split} {lower_text} {upper_text}"


def fit(lessons: Sequence[tuple[Lessons, float]]) -> Forests:
    """Each set of lessons comes with its weight."""
    features = pd.concat([each.features for each, _ in lessons])
    names = list(features.columns)
    slopes = [(name in RISING.split()) - (name in FALLING.split()) for name in names]
    settings = SETTINGS | {"monotone_constraints": slopes}
    table = lightgbm.Dataset(features, params=settings)

    def trees(labels: list[np.ndarray], weights: list[np.ndarray], count: int) -> list[str]:
        table.set_label(np.concatenate(labels)).set_weight(np.concatenate(weights))
        model = lightgbm.train(settings, table, count).dump_model()
        return [spell(tree["tree_structure"], names)[2] for tree in model["tree_info"]]

    return Forests(
        trees([x.news for x, _ in lessons], [x.weight * w for x, w in lessons], NEWS_TREES),
        trees([x.major for x, _ in lessons], [x.major_weight * w for x, w in lessons], MAJOR_TREES),
    )
