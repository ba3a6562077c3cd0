"""Prints the figures of a model that has a scorer: `python -m recipes.measures.scorers medium|large [FILE]`.

FILE is a newly trained network or encoder, in place of the bundled one.
"""

import time
from pathlib import Path

import click
import numpy as np
from scipy.optimize import minimize

from fastcoref.evaluation import metrics
from fastcoref.evaluation.calibration import NO_LINKS, Links, links_of
from fastcoref.evaluation.entities import score_entities
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.rewriting_rules import rewriting_rules
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.linkers.pronouns.model import log_odds
from fastcoref.resolver.loading import load_engine, load_scorer
from fastcoref.resolver.models import LARGE, MEDIUM, scorer_path
from fastcoref.resolver.scorers.scorer import Scorer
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
STEREOTYPE_ROLES = {MEDIUM: None, LARGE: 8}  # all of them, or the first ones


def with_scorer(scorer: Scorer, mentions: str = "pronouns") -> Engine:
    default = load_engine()
    return Engine(default.model, default.lexicon, scorer=scorer, mentions=mentions)


def report(name: str, engine: Engine, corpus: GoldCorpus, measures: tuple[str, ...]) -> Links:
    started = time.process_time()
    resolution = engine.resolve(corpus.batch)
    speed = len(corpus.batch) / (time.process_time() - started)
    scores = metrics.score(corpus, resolution, ENGLISH)
    if engine.mentions == "all":
        scores |= score_entities(corpus, resolution, ENGLISH)
    links = links_of(corpus, resolution, ENGLISH) if corpus.cases is None else NO_LINKS
    figures = [f"{measure} {scores[measure].f1:.1f}" for measure in measures]
    figures += [f"calibration error {links.calibration_error():.3f}"] * (corpus.cases is None)
    print(f"{name}: {', '.join(figures)}, {speed:,.0f} words a CPU second", flush=True)
    return links


def best_correction(links: Links) -> tuple[float, float]:
    """The slope and intercept for the confidences' log odds under which these outcomes are likeliest."""
    odds, signs = log_odds(links.confidence.astype(float)), np.where(links.right, -1, 1)
    return tuple(minimize(lambda line: np.logaddexp(0, signs * (line[0] * odds + line[1])).mean(), [1, 0]).x)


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
    engine, links = with_scorer(scorer), NO_LINKS
    for name, measures in MEASURES.items():
        links += report(name, engine, corpora[name], measures)
    print(
        "The confidences want a further slope of {:.2f} and intercept of {:.2f}".format(
            *best_correction(links)
        )
    )
    print("Pairs with the same link: {} of {}".format(*consistency(engine, STEREOTYPE_ROLES[model])))
    report(
        "GUM, all mentions", with_scorer(scorer, "all"), corpora["GUM"], ("conll", "name", "nominal", "link")
    )
    report_rewriting(engine, corpora["GUM"])


if __name__ == "__main__":
    main()
