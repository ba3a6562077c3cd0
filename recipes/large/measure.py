"""Prints the figures of docs/large-model.md: `python -m recipes.large.measure [ENCODER]`."""

import time
from pathlib import Path

import click
import numpy as np
from scipy.optimize import minimize

from fastcoref.evaluation import metrics
from fastcoref.evaluation.calibration import NO_LINKS, Links, links_of
from fastcoref.evaluation.entities import score_entities
from fastcoref.languages.en.language import ENGLISH
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.linkers.pronouns.model import log_odds
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.scorers.encoder.loading import BUNDLED, load_encoder
from fastcoref.resolver.scorers.encoder.scorer import INTERCEPT, SLOPE, EncoderScorer
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.measures.stereotypes import consistency
from recipes.paths import DATA

FICTION = ("link:he", "link:she")
STEREOTYPE_ROLES = 6  # the first ones


def dev_files() -> dict[str, tuple[GoldCorpus, tuple[str, ...]]]:
    """Each with its measures."""

    def read(name: str, partial: bool = False) -> GoldCorpus:
        return read_corpus(DATA / name, partial=partial)

    return {
        "GUM": (read("gum-dev.conllu.zst"), ("link", "noun", "link:it", "link:they")),
        "dialogue": (read("dialogue-dev.spacy.conllu.zst"), ("link",)),
        "tales": (read("tales-dev.spacy.conllu.zst", partial=True), FICTION),
        "LitBank": (read("litbank-dev.spacy.conllu.zst", partial=True), FICTION),
        "GAP": (read("gap-validation.tsv"), ("gap",)),
    }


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


def best_calibration(links: Links) -> tuple[float, float]:
    """The SLOPE and INTERCEPT under which these links' outcomes are likeliest."""
    odds, signs = (log_odds(links.confidence.astype(float)) - INTERCEPT) / SLOPE, np.where(links.right, -1, 1)
    return tuple(minimize(lambda line: np.logaddexp(0, signs * (line[0] * odds + line[1])).mean(), [1, 0]).x)


@click.command(help=__doc__)
@click.argument("encoder", type=click.Path(exists=True, dir_okay=False, path_type=Path), default=BUNDLED)
def main(encoder: Path) -> None:
    default, loaded, files = load_engine(), EncoderScorer(load_encoder(encoder)), dev_files()
    large, links = Engine(default.model, default.lexicon, scorer=loaded), NO_LINKS
    for name, (corpus, measures) in files.items():
        report(f"{name}, default", default, corpus, measures)
        links += report(f"{name}, large", large, corpus, measures)
    print("Best slope and intercept: {:.2f}, {:.2f}".format(*best_calibration(links)))
    print("Pairs with the same link: {} of {}".format(*consistency(large, STEREOTYPE_ROLES)))
    for name, engine in (
        ("default", load_engine(mentions="all")),
        ("large", Engine(default.model, default.lexicon, scorer=loaded, mentions="all")),
    ):
        report(f"GUM, all mentions, {name}", engine, files["GUM"][0], ("conll", "name", "nominal", "link"))


if __name__ == "__main__":
    main()
