"""Measures alerts: ours and the burst rules' on planted feeds, and ours on untouched ones."""

import json
import sys
from collections import defaultdict
from pathlib import Path

import posts
from posts import Record

from . import burst_rules, ours
from .planting import Planter
from .scoring import StoryAnswers, score_incidents

POSTS_A_MINUTE = (20, 200, 1000)
FALSE_ALERTS_ALLOWED = 1


def our_alerts(binary: Path, feed: list[Record]) -> list[Record]:
    return ours.replay(binary, feed, "--alerts")[0]


def rules_in_hindsight(feed: list[Record], answers: StoryAnswers) -> list[Record]:
    """Each rule at its setting with the least delay, within the false alerts allowed."""
    trials = defaultdict(list)
    for window in burst_rules.WINDOWS:
        hits = burst_rules.hits_by_rule(feed, window)
        for rule in burst_rules.RULES:
            for threshold in rule.thresholds:
                score = answers.score(burst_rules.alerts_at(hits[rule.name], threshold))
                setting = {"window": window, "threshold": threshold}
                trials[rule.name].append({"name": rule.name, "setting": setting, **score})
    return [
        min(scores, key=lambda s: (max(s["false"] - FALSE_ALERTS_ALLOWED, 0), s["delay"]))
        for scores in trials.values()
    ]


def on_planted_feeds(binary: Path, data: Path, first_seed: int) -> list[Record]:
    results = []
    for seed, rate in enumerate(POSTS_A_MINUTE, start=first_seed):
        print(f"Planted stories at {rate} posts a minute", file=sys.stderr)
        feed, stories = Planter(data, seed).plant(rate)
        answers = StoryAnswers(feed, stories)
        scores = [{"name": "Groundswell", **answers.score(our_alerts(binary, feed))}]
        scores += rules_in_hindsight(feed, answers)
        results += [score | {"posts_a_minute": rate} for score in scores]
    return results


def on_timelines(binary: Path, data: Path) -> list[Record]:
    results = []
    for name, path in (
        posts.files_in(data / "timelines") | posts.files_in(data / "chatter")
    ).items():
        feed, truth_file = posts.read(path), path.with_name(f"{name}.truth.json")
        alerts = our_alerts(binary, feed)
        truth = json.loads(truth_file.read_text()) if truth_file.exists() else {}
        if "incidents" in truth:
            score = score_incidents(truth["incidents"], alerts)
        elif "stories" in truth:
            score = StoryAnswers(feed, truth["stories"]).score(alerts)
        else:
            score = {"alerts": sum(alert["state"] == "firing" for alert in alerts)}
        results.append({"name": name, "score": score})
    return results
