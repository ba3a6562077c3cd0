"""How well "I", "we" and "you" are linked, and how well the speakers' confidences are calibrated.

python -m recipes.measures.participants [dev|train]
"""

import sys
from itertools import pairwise

import numpy as np

from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import pos
from fastcoref.evaluation.metrics import Tally, score
from fastcoref.languages.en.language import ENGLISH
from fastcoref.resolver.linkers.speakers import links as kinds
from fastcoref.resolver.linkers.speakers.links import LINK
from fastcoref.resolver.linkers.speakers.model import bundled_model
from fastcoref.resolver.linkers.speakers.parties import weigh_parties
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.resolution import Resolution
from fastcoref.training.chains import Chains
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.paths import DATA
from recipes.resolver.speaker_calibration import judged_links
from recipes.resolver.speaker_labels import read_materials

BANDS = (0, 0.5, 0.65, 0.8, 0.9, 1)
WE = ENGLISH.first_person_plural
PERSONS = {"I": ENGLISH.first_person - WE, "we": WE, "you": ENGLISH.second_person}


def tallies(corpus: GoldCorpus, resolution: Resolution) -> dict[str, Tally]:
    """The scorer's link measure: is the closest earlier mention of the pronoun's entity a right one?"""
    first, last, entity = (resolution.mentions[field] for field in ("first", "last", "entity"))
    entity = entity * len(corpus.document_ids) + corpus.document_of(first)
    system = Chains(first, last, corpus.gold.head_of(first, last), entity, len(corpus.batch))
    found = {}
    for person, forms in PERSONS.items():
        rows = np.flatnonzero(np.isin(corpus.batch.key, keys_of(forms)) & (corpus.pos == pos.PRON))
        said, due = system.before(rows), corpus.chains.before(rows)
        right = corpus.chains.mention(rows, said) >= 0
        found[person] = Tally(int(right.sum()), int((said >= 0).sum()), int((due >= 0).sum()))
    return found


def print_links(split: str) -> None:
    gum = DATA / f"gum-{split}.conllu.zst"
    corpora = {
        "GUM": read_corpus(gum),
        "GUM, spaCy's trees, no `# speaker`": read_corpus(gum, parsed=DATA / f"gum-{split}.spacy.conllu.zst"),
        "LitBank": read_corpus(DATA / f"litbank-{split}.spacy.conllu.zst", partial=True),
        "Dialogue": read_corpus(DATA / f"dialogue-{split}.spacy.conllu.zst"),
    }
    engines = load_engine(), load_engine(speakers=True)
    print("| corpus | I: P / R | we: P / R | you: P / R | third-person link F1 |\n|---|" + "---:|" * 4)
    for name, corpus in corpora.items():
        plain, linked = (engine.resolve(corpus.batch) for engine in engines)
        before, after = (score(corpus, resolution, ENGLISH)["link"].f1 for resolution in (plain, linked))
        persons = (f"{tally.p:.1f} / {tally.r:.1f} |" for tally in tallies(corpus, linked).values())
        print(f"| {name} |", *persons, f"{before:.1f} → {after:.1f} |")


def print_calibration(split: str) -> None:
    model = bundled_model()
    judged = [
        part
        for material in read_materials(split, flattened=False)
        for part in judged_links(material, weigh_parties(model.parties, material.reading), model.referents)
    ]
    links = np.concatenate([part for part, _ in judged], dtype=LINK)
    right, confidence = (
        np.concatenate([part for _, part in judged]),
        model.calibrated(links["kind"], links["chance"]),
    )
    is_speaker = links["kind"] <= kinds.SPEAKER_BY_TURN
    print("\n| confidence | speakers | mean | right | other links | mean | right |\n|---|" + "---:|" * 6)
    for low, high in pairwise(BANDS):
        in_band = (low < confidence) & (confidence <= high)
        cells = (
            f"{own.sum():,} | {confidence[own].mean():.2f} | {right[own].mean():.2f} |"
            for own in (in_band & is_speaker, in_band & ~is_speaker)
        )
        print(f"| {low} to {high} |", *cells)


def main(split: str = "dev") -> None:
    print_links(split)
    print_calibration(split)


if __name__ == "__main__":
    main(*sys.argv[1:])
