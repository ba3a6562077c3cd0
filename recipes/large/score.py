"""Scores an encoder alone, through the int8 run time: `python -m recipes.large.score ENCODER GOLD`.

Each mention joins its likeliest entity in its window, so a pronoun whose last antecedent lies before the
window counts as missed. For a GAP file, the figure is the F1 of its two decisions a snippet.
"""

import time
from pathlib import Path

import click
import numpy as np

from fastcoref.analysis.analysis import Analysis, analyse
from fastcoref.analysis.kinds import CLAUSE
from fastcoref.corpus.keys import keys_of
from fastcoref.languages.en.language import ENGLISH
from fastcoref.resolver.large.encoder import Encoder
from fastcoref.resolver.large.inputs import Indices
from fastcoref.resolver.large.loading import load_encoder
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.large.speakers import speaker_names


def link(encoder: Encoder, analysis: Analysis, speakers: dict[int, str]) -> tuple[Indices, Indices]:
    """Each mention's entity, and as its antecedent that entity's likeliest member, or -1."""
    entities, antecedents = np.arange(len(analysis.mentions)), np.full(len(analysis.mentions), -1)
    for ranking in encoder.rank(analysis, analysis.mentions["kind"] != CLAUSE, speakers):
        candidates = np.array(ranking.candidates)
        for anaphor, chances, none in zip(ranking.anaphors, ranking.probabilities, ranking.none, strict=True):
            _, groups = np.unique(entities[candidates], return_inverse=True)
            totals = np.bincount(groups, chances)
            if totals.max() > none:
                antecedents[anaphor] = candidates[np.where(groups == totals.argmax(), chances, -1).argmax()]
                entities[anaphor] = entities[antecedents[anaphor]]
    return entities, antecedents


def link_scores(corpus: GoldCorpus, analysis: Analysis, antecedents: Indices) -> dict[str, float]:
    rows = corpus.pronoun_rows(ENGLISH)
    rows = rows[corpus.judged[rows]]
    chosen = antecedents[analysis.words["mention"][rows]]
    said, due, right = chosen >= 0, corpus.chains.before(rows) >= 0, np.zeros(len(rows), bool)
    spans = analysis.mentions[chosen[said]]
    right[said] = corpus.coreferent(rows[said], spans["first"], spans["last"]) > 0
    groups = {"link": np.ones(len(rows), bool)}
    for group in ("he", "she", "it", "they"):
        forms = [form for form, pronoun in ENGLISH.pronouns.items() if pronoun.group == group]
        groups[group] = np.isin(corpus.batch.key[rows], keys_of(forms))
    return {name: _f1(right[part], said[part], due[part]) for name, part in groups.items()}


def gap_scores(cases: np.ndarray, analysis: Analysis, entities: Indices) -> dict[str, float]:
    said = np.zeros_like(cases["coreferent"])
    for answer, case in zip(said, cases, strict=True):
        heads = analysis.mentions["head"][entities == entities[analysis.words["mention"][case["pronoun"]]]]
        answer[:] = ((case["first"] <= heads[:, None]) & (heads[:, None] <= case["last"])).any(axis=0)
    return {"GAP": _f1(said & cases["coreferent"], said, cases["coreferent"])}


def _f1(right: np.ndarray, said: np.ndarray, due: np.ndarray) -> float:
    return 200 * right.sum() / max(said.sum() + due.sum(), 1)


@click.command(help=__doc__)
@click.argument("encoder", type=click.Path(exists=True, path_type=Path))
@click.argument("gold", type=click.Path(exists=True, path_type=Path))
@click.option("--parsed", type=click.Path(exists=True), help="Another parse of the gold file's words.")
@click.option("--partial", is_flag=True, help="Judge only the pronouns that have a label.")
@click.option("--every", default=1, help="Read only every Nth document.")
def main(encoder: Path, gold: Path, parsed: str | None, partial: bool, every: int) -> None:
    corpus = read_corpus(gold, parsed, partial)
    speakers = speaker_names(corpus.batch)
    corpus = corpus.select(np.arange(0, len(corpus.document_ids), every))
    analysis, loaded = analyse(corpus.batch, ENGLISH), load_encoder(encoder)
    started = time.process_time()
    entities, antecedents = link(loaded, analysis, speakers)
    speed = len(corpus.batch) / (time.process_time() - started)
    if corpus.cases is None:
        scores = link_scores(corpus, analysis, antecedents)
    else:
        scores = gap_scores(corpus.cases, analysis, entities)
    print(", ".join(f"{name} {score:.1f}" for name, score in scores.items()))
    print(f"{len(corpus.batch):,} words, {speed:.0f} a CPU second")


if __name__ == "__main__":
    main()
