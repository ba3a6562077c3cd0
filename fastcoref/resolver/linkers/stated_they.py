"""A person whose pronouns the text gives is likelier to be "they" than other people are.

    Sam Okoro (they/them) joined in March. They had worked for a charity.

The pronouns of the statement are words that are spoken of, so they get no link and take none.
"""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import COORDINATION, NAME, PRONOUN
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag
from fastcoref.languages import word_class
from fastcoref.languages.language import PLURAL
from fastcoref.resolver.entities.table import Table
from fastcoref.resolver.proposals import Proposals

ODDS = 5.0  # by which the odds of such a person are multiplied, for a "they" that has no plural candidate
REACH = 2  # mentions before the statement, among which its name is

_SLASH, _THEY, _THEM = (np.uint64(key_of(form)) for form in ("/", "they", "them"))


def with_stated_they(analysis: Analysis, named: Table, pronouns: Proposals) -> Proposals:
    """The pronouns' proposals, revised for the statements in a batch."""
    statements, owners = _statements(analysis)
    if not len(owners):
        return pronouns
    mentions, roots = analysis.mentions, named.roots()
    stands_for = np.arange(len(roots))
    stands_for[statements] = owners[:, None]
    rows = pronouns.rows[~np.isin(pronouns.rows["mention"], statements)]
    rows["candidate"] = stands_for[rows["candidate"]]

    is_they = analysis.words["gender"][mentions["head"][rows["mention"]]] == PLURAL
    candidates = mentions[rows["candidate"]]
    is_plural = (analysis.words["flags"][candidates["head"]] & flag.PLURAL != 0) & (
        candidates["kind"] != PRONOUN
    )
    has_rival = np.isin(rows["mention"], rows["mention"][is_plural | (candidates["kind"] == COORDINATION)])
    is_favoured = is_they & ~has_rival & np.isin(roots[rows["candidate"]], roots[owners])
    for field in ("probability", "second_opinion"):
        favoured = np.bincount(rows["mention"], rows[field] * is_favoured, len(mentions))
        rows[field] *= np.where(is_favoured, ODDS, 1) / (1 + (ODDS - 1) * favoured[rows["mention"]])
    return pronouns._replace(rows=rows)


def _statements(analysis: Analysis) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The mentions in each "(they/them)" or "(she/they)" that follows a name, and that name."""
    words, mentions, keys = analysis.words, analysis.mentions, analysis.batch.key
    slashes = np.flatnonzero(keys[1:-1] == _SLASH) + 1
    before, after = keys[slashes - 1], keys[slashes + 1]
    statements, owners = [], []
    for slash in slashes[(before == _THEY) & (after == _THEM) | (after == _THEY)].tolist():
        whole, second = words["mention"][[slash - 1, slash + 1]].tolist()
        first = whole + (mentions["kind"][whole] == COORDINATION)  # which comes before its first part
        pair = np.array([first, second])
        if pair.min() < 0 or (mentions["kind"][pair] != PRONOUN).any():
            continue
        is_bracketed = words["classes"][slash - 2] & word_class.OPEN_BRACKET
        earlier = range(whole - 1, max(whole - 1 - REACH, -1), -1)
        owner = next((each for each in earlier if mentions["kind"][each] == NAME), -1)
        if is_bracketed and owner >= 0 and mentions["head"][owner] < slash - 2 <= mentions["last"][owner] + 1:
            statements.append([whole, first, second])
            owners.append(owner)
    return np.array(statements, np.intp), np.array(owners, np.intp)
