"""What the gold entities show of nouns: which stand for people or named things, and how names join them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import analyse
from fastcoref.analysis.kinds import NAME, NOUN, PARTICIPANT
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.feats import feats_of
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import feat, flag, ner, pos, rel
from fastcoref.languages import noun_rules, word_class
from fastcoref.languages.language import Language
from fastcoref.resolver.knowledge.nouns import DIMENSIONS, MOST_CLUSTERS, Nouns, new_nouns
from fastcoref.training.gold_corpus import GoldCorpus
from fastcoref.training.grammar.words import Choose, Classes, count_forms, forms_at, usual

SHARE_OF_PEOPLE = 0.5  # of the entities that a noun stands for
SHARE_OF_NAMED = 0.2
SHARE_OF_TITLES = 0.7  # of a noun's uses before a name that have no article, and one gender
FEWEST_FOR_CLUSTER = 30  # uses of a noun that gets weights of its own

_CLASS_OF_NAME = {ner.ORG: noun_rules.ORGANISATION, ner.PLACE: noun_rules.COUNTRY, ner.OTHER: noun_rules.WORK}


def do_names_join_nouns(corpora: Iterable[GoldCorpus]) -> bool:
    """Whether a name in apposition to a noun that is a mention is mostly no mention itself."""
    lead = 0
    for corpus in corpora:
        batch, is_mention = corpus.batch, corpus.chains.mention_at >= 0
        is_named = (batch.rel == rel.APPOS) & (batch.pos == pos.PROPN) & (batch.pos[batch.head] == pos.NOUN)
        names = np.flatnonzero(is_named & is_mention[batch.head])
        lead += len(names) - 2 * int(is_mention[names].sum())
    return bool(lead > 0)


def actors(corpora: Sequence[GoldCorpus], language: Language) -> Classes:
    """Nouns for people and for organisations, and the titles that show a sex."""
    batches, entities = [corpus.batch for corpus in corpora], _entities_by_noun(corpora, language)
    totals = sum(entities.values(), Counter())
    before_names = count_forms(batches, _before_a_name)
    men, women = (
        usual(count_forms(batches, _as_title(gender)), before_names, SHARE_OF_TITLES)
        for gender in (feat.MASCULINE, feat.FEMININE)
    )
    return {
        word_class.PERSON: usual(entities[ner.PERSON], totals, SHARE_OF_PEOPLE),
        word_class.COLLECTIVE: usual(entities[ner.ORG], totals, SHARE_OF_NAMED),
        word_class.MALE: men,
        word_class.FEMALE: women,
    }


def noun_table(corpora: Sequence[GoldCorpus], language: Language) -> Nouns:
    """For the ranker of descriptions. There are no vectors, so each common noun is a cluster of its own."""
    entities = _entities_by_noun(corpora, language)
    totals = sum(entities.values(), Counter())
    named = sum((entities[name_class] for name_class in _CLASS_OF_NAME), Counter())
    classes = {
        form: _CLASS_OF_NAME[max(_CLASS_OF_NAME, key=lambda name_class: entities[name_class][form])]
        for form in usual(named, totals, SHARE_OF_NAMED)
        if form not in language.classes[word_class.PERSON]
    }
    uses = count_forms([corpus.batch for corpus in corpora], lambda batch: batch.pos == pos.NOUN)
    commonest = [form for form, count in uses.most_common(MOST_CLUSTERS) if count >= FEWEST_FOR_CLUSTER]
    clusters = {form: cluster for cluster, form in enumerate(commonest, 1)}
    forms = sorted(classes.keys() | clusters.keys())
    traits = np.array([(clusters.get(form, 0), classes.get(form, 0)) for form in forms], np.int8)
    return new_nouns(keys_of(forms), traits.reshape(-1, 2), np.zeros((len(forms), DIMENSIONS), np.int8))


def _entities_by_noun(corpora: Iterable[GoldCorpus], language: Language) -> dict[int, Counter[str]]:
    """By the class of an entity's names, or `ner.NONE`: how many such entities each noun stands for.

    An entity that is called "I" or "you" is a person. A noun in apposition to a name stands for its entity,
    whether or not the gold file says so.
    """
    found: dict[int, Counter[str]] = defaultdict(Counter)
    for corpus in corpora:
        analysis, batch = analyse(corpus.batch, language), corpus.batch
        words, mentions = analysis.words, analysis.mentions[:-1]
        entities = corpus.chains.entity_at[corpus.gold.head_of(mentions["first"], mentions["last"])]
        own = words[mentions["head"]]
        is_speaker = (mentions["kind"] == PARTICIPANT) & (own["flags"] & flag.SINGULAR != 0)
        classes = np.where(is_speaker, ner.PERSON, own["ner"] * (mentions["kind"] == NAME))
        votes: dict[int, Counter[int]] = defaultdict(Counter)
        for entity, name_class in np.column_stack([entities, classes])[classes != ner.NONE].tolist():
            votes[entity][name_class] += 1

        is_noun = (mentions["kind"] == NOUN) & (own["pos"] == pos.NOUN) & (entities >= 0)
        nouns = zip(forms_at(batch, mentions["head"][is_noun]), entities[is_noun].tolist(), strict=True)
        for form, entity in dict.fromkeys(nouns):
            found[votes[entity].most_common(1)[0][0] if votes[entity] else ner.NONE][form] += 1

        names = words[words["head"]]
        describes = np.isin(words["rel"], (rel.APPOS, rel.NMOD_DESC)) & (words["pos"] == pos.NOUN)
        rows = np.flatnonzero(describes & (names["pos"] == pos.PROPN) & (names["ner"] != ner.NONE))
        for form, name_class in zip(forms_at(batch, rows), names["ner"][rows].tolist(), strict=True):
            found[name_class][form] += 1
    return found


def _before_a_name(batch: Batch) -> NDArray[np.bool_]:
    """Nouns with a capital on which the next word, a name, hangs."""
    found = np.zeros(len(batch), bool)
    found[:-1] = (batch.pos[1:] == pos.PROPN) & (batch.head[1:] == np.arange(len(batch) - 1))
    return found & (batch.pos == pos.NOUN) & (batch.flags & flag.CAPITAL != 0)


def _as_title(gender: int) -> Choose:
    def choose(batch: Batch) -> NDArray[np.bool_]:
        has_article = np.isin(np.arange(len(batch)), batch.head[batch.rel == rel.DET])
        is_one = feats_of(batch) & feat.AGREEMENT == gender | feat.SINGULAR
        return _before_a_name(batch) & ~has_article & is_one

    return choose
