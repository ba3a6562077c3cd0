"""Finds the mentions that a user's phrase names, such as "Captain Ahab" or "head nurse".

The resolver knows a noun by its type, which leaves out titles and modifiers, and looks stated genders up by
that. So a mention that a longer entry names gets a type of its own, whose key is that entry's.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import NAME, NOUN
from fastcoref.gender.stated import StatedGenders, phrase_key, pieces_of, stated_genders


def with_stated_types(analysis: Analysis, genders: Mapping[str, int] | None) -> Analysis:
    """The analysis to resolve with these genders. The entries that occur in it are noted as used."""
    if not isinstance(genders, StatedGenders) or not genders:
        return analysis
    types, mentions = analysis.types, analysis.mentions.copy()
    keys = np.column_stack([types["whole"], types["given"], types["last"]])
    genders.note_keys(keys)
    by_type = stated_genders(genders, keys)
    is_noun = (mentions["kind"] == NOUN) | (mentions["kind"] == NAME)
    is_noun[-1] = False
    found = {
        index: phrase
        for index in np.flatnonzero(is_noun & np.isin(analysis.words["key"][mentions["head"]], genders.heads))
        if (phrase := _longest_phrase(analysis, int(mentions["head"][index]), genders))
    }
    added: dict[tuple[int, str], int] = {}
    named: dict[tuple[int, int], str] = {}  # by document and type
    for index in np.flatnonzero(is_noun & np.isin(mentions["type"], mentions["type"][list(found)])):
        old, mention = int(mentions["type"][index]), mentions[index]
        phrase, name = found.get(index), (int(mention["opening"]), old)
        if phrase and mention["kind"] == NAME:
            named[name] = phrase
        elif not phrase and not mention["title"] and by_type[old] < 0:
            phrase = named.get(name)  # "Ahab" after "Captain Ahab"
        if phrase and genders.phrases[phrase] != by_type[old]:
            mentions["type"][index] = added.setdefault((old, phrase), len(types) - 1 + len(added))
    new = types[[old for old, _ in added]]
    new["whole"] = [phrase_key(phrase) for _, phrase in added]
    return replace(analysis, mentions=mentions, types=np.concatenate([types[:-1], new, types[-1:]]))


def _longest_phrase(analysis: Analysis, head: int, genders: StatedGenders) -> str | None:
    """Of the entries of several pieces, the longest that spells words which `head` heads."""
    batch, word = analysis.batch, analysis.words[head]
    sentence = int(np.searchsorted(batch.sentence_starts, np.int32(head), side="right")) - 1
    start, stop = batch.sentence_starts[sentence : sentence + 2].tolist()
    reach = 2 * genders.longest  # a hyphen can be a word
    start, stop, parent = max(start, head - reach), min(stop, head + reach + 1), int(word["head"])
    if start <= parent < stop:
        start, stop = (parent + 1, stop) if parent < head else (start, parent)

    def grown(rows: range) -> list[list[str]]:
        runs: list[list[str]] = [[]]
        for row in rows:
            pieces = pieces_of(batch.form(row))
            if not genders.pieces.issuperset(pieces):
                break
            runs.append(runs[-1] + pieces if row > head else pieces + runs[-1])
        return runs

    own, afters = pieces_of(batch.form(head)), grown(range(head + 1, stop))
    spans = (before + own + after for before in grown(range(head - 1, start - 1, -1)) for after in afters)
    phrases = [phrase for span in spans if len(span) > 1 and (phrase := " ".join(span)) in genders.phrases]
    genders.note(phrases)
    return max(phrases, key=len, default=None)
