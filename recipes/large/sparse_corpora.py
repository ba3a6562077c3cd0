"""Corpora that were labelled for other ends, and say of only a few mentions who they are."""

import json
import re
from collections.abc import Iterator
from difflib import SequenceMatcher

import numpy as np
from xopen import xopen

from fastcoref.analysis.analysis import analyse
from fastcoref.analysis.kinds import NAME, PRONOUN
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.gold.corefud import Gold
from fastcoref.corpus.keys import keys_of
from fastcoref.languages.en.language import ENGLISH
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.large.passages import parse
from recipes.paths import DATA
from recipes.resolver.book_pronouns import book_lessons

LATEST_TURNS = 4  # of a conversation, which are read with its first
_WORD = re.compile(r"\w+")


def books() -> list[GoldCorpus]:
    """The characters' names, and the mentions inside quotations."""
    corpora = []
    for (evidence, _), characters in book_lessons(open_lexicon()):
        analysis, is_known = evidence.analysis, characters >= 0
        heads = analysis.mentions["head"][is_known]
        corpora.append(_corpus("book", analysis.batch, heads, characters[is_known], asked=heads))
    return corpora


def follow_ups() -> GoldCorpus:
    """A pronoun in a last question, the words that a person put in its place, and the other names."""
    texts, places, replacements = zip(*_replaced_pronouns(), strict=True)
    batch, offsets = parse(texts)
    mentions = analyse(batch, ENGLISH).mentions[:-1]
    starts = np.cumulative_sum([len(text) for text in texts], include_initial=True)
    pronouns = offsets[:, 0].searchsorted(starts[:-1] + places, "right") - 1
    documents = starts.searchsorted(offsets[mentions["head"], 0], "right") - 1
    is_right = mentions["head"] == pronouns[documents]
    for document, words in enumerate(replacements):
        own = (documents == document) & (mentions["kind"] != PRONOUN)
        is_right[own] = np.isin(batch.key[mentions["head"][own]], keys_of(words))
    # Each other name is an entity of its own.
    entities = np.where(is_right, documents, len(texts) + np.arange(len(mentions)))
    is_known = is_right | (mentions["kind"] == NAME)
    return _corpus("follow-ups", batch, mentions["head"][is_known], entities[is_known], asked=pronouns)


def _replaced_pronouns() -> Iterator[tuple[str, int, list[str]]]:
    """A conversation, the offset of a pronoun in it, and the words that stand for that in the rewrite."""
    with xopen(DATA / "follow-ups" / "canard-train.jsonl.zst", threads=0) as lines:
        records = [json.loads(line) for line in lines]
    for record in records:
        first, *later = (turn["text"] for turn in record["turns"])
        text = "\n\n".join([first, *later[-LATEST_TURNS:]])
        asked = list(_WORD.finditer(text, text.rfind("\n") + 1))
        old, new = [word[0].lower() for word in asked], _WORD.findall(record["rewrite"].lower())
        for change, start, stop, new_start, new_stop in SequenceMatcher(None, old, new).get_opcodes():
            if change == "replace" and stop - start == 1 and old[start] in ENGLISH.pronouns:
                yield text, asked[start].start(), new[new_start:new_stop]
                break


def _corpus(
    name: str, batch: Batch, heads: np.ndarray, entities: np.ndarray, asked: np.ndarray
) -> GoldCorpus:
    gold = Gold(heads, heads, entities.astype(np.int32), np.zeros(len(batch), np.int16))
    ids = (name,) * (len(batch.document_starts) - 1)
    return GoldCorpus(name, batch, gold, batch.pos, np.isin(np.arange(len(batch)), asked), ids, ids)
