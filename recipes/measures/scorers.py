"""Prints the figures of a model that has a scorer: `python -m recipes.measures.scorers medium|large [FILE]`.

FILE is a newly trained network or encoder, in place of the bundled one.
"""

import time
from dataclasses import replace
from pathlib import Path

import click
import numpy as np
from scipy.optimize import minimize

from fastcoref.evaluation import metrics
from fastcoref.evaluation.calibration import links_of
from fastcoref.evaluation.entities import score_entities
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.language import FEMININE, MASCULINE, NEUTRAL, PLURAL
from fastcoref.languages.rewriting_rules import rewriting_rules
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.linkers.pronouns.model import log_odds
from fastcoref.resolver.loading import load_engine, load_scorer
from fastcoref.resolver.models import LARGE, MEDIUM, scorer_path
from fastcoref.resolver.resolution import Resolution
from fastcoref.resolver.scorers.scorer import Line, Scorer
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.measures import rewriting
from recipes.measures.model_card import dev_corpora
from recipes.measures.stereotypes import consistency

MEASURES = {
    "GUM": ("link", "noun", "link:it", "link:they"),
    "dialogue": ("link",),
    "tales": ("link:he", "link:she"),
    "LitBank": ("link:he", "link:she"),
    "GAP": ("gap",),
}
CALIBRATED_APART = {"he and she": (MASCULINE, FEMININE), "it": (NEUTRAL,), "they": (PLURAL,)}
STEREOTYPE_ROLES = {MEDIUM: None, LARGE: 8}  # all of them, or the first ones


def with_scorer(scorer: Scorer, mentions: str = "pronouns") -> Engine:
    default = load_engine()
    return Engine(default.model, default.lexicon, scorer=scorer, mentions=mentions)


def report(name: str, engine: Engine, corpus: GoldCorpus, measures: tuple[str, ...]) -> Resolution:
    started = time.process_time()
    resolution = engine.resolve(corpus.batch)
    speed = len(corpus.batch) / (time.process_time() - started)
    scores = metrics.score(corpus, resolution, ENGLISH)
    if engine.mentions == "all":
        scores |= score_entities(corpus, resolution, ENGLISH)
    figures = [f"{measure} {scores[measure].f1:.1f}" for measure in measures]
    if corpus.cases is None:
        figures.append(f"calibration error {links_of(corpus, resolution, ENGLISH).calibration_error():.3f}")
    print(f"{name}: {', '.join(figures)}, {speed:,.0f} words a CPU second", flush=True)
    return resolution


def best_correction(resolved: list[tuple[GoldCorpus, Resolution]], genders: tuple[int, ...]) -> Line:
    """The line under which the outcomes for such pronouns are likeliest. Each corpus counts the same."""
    parts = []
    for corpus, resolution in resolved:
        is_wanted = np.isin(resolution.analysis.words["gender"][:-1], genders)
        links = links_of(replace(corpus, judged=corpus.judged & is_wanted), resolution, ENGLISH)
        weight = 1 / len(links_of(corpus, resolution, ENGLISH).right)
        parts.append((log_odds(links.confidence.astype(float)), np.where(links.right, -1, 1), weight))

    def loss(line: np.ndarray) -> float:
        return sum(
            weight * np.logaddexp(0, signs * (line[0] * odds + line[1])).sum()
            for odds, signs, weight in parts
        )

    return tuple(minimize(loss, [1, 0]).x)


def report_rewriting(engine: Engine, corpus: GoldCorpus) -> None:
    """At the threshold in use, and at the lowest that gives the wanted precision."""
    resolved = list(rewriting.from_raw_text(corpus, engine))
    tallies = {step: rewriting.tally(corpus, resolved, ENGLISH, step) for step in rewriting.STEPS}
    precise = [step for step, tally in tallies.items() if tally.p >= rewriting.TARGET]
    for step in (rewriting_rules(ENGLISH).threshold, *precise[:1]):
        tally = tallies[step]
        print(f"Rewriting GUM at {step}: {tally.p:.1f}% right, {tally.said / tally.due:.1%} covered")


@click.command(help=__doc__)
@click.argument("model", type=click.Choice([MEDIUM, LARGE]))
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path), required=False)
def main(model: str, file: Path | None) -> None:
    scorer, corpora = load_scorer(model, file or scorer_path(model, "en")), dev_corpora()
    engine = with_scorer(scorer)
    resolved = [(corpora[name], report(name, engine, corpora[name], MEASURES[name])) for name in MEASURES]
    with_chains = [(corpus, resolution) for corpus, resolution in resolved if corpus.cases is None]
    for pronouns, genders in CALIBRATED_APART.items():
        slope, intercept = best_correction(with_chains, genders)
        print(f"Confidences of {pronouns} want a further slope {slope:.2f} and intercept {intercept:.2f}")
    print("Pairs with the same link: {} of {}".format(*consistency(engine, STEREOTYPE_ROLES[model])))
    report(
        "GUM, all mentions", with_scorer(scorer, "all"), corpora["GUM"], ("conll", "name", "nominal", "link")
    )
    report_rewriting(engine, corpora["GUM"])


if __name__ == "__main__":
    main()
