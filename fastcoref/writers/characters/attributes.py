"""Reads from the trees what each entity does, undergoes, owns and is called.

Marta fed the dog.          Marta: AGENT of "fed"      the dog: PATIENT of "fed"
The dog was fed by her.     the same
Her bag was heavy.          Marta: POSSESSION "bag"    her bag: ADJECTIVE "heavy"
"""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import CLAUSE, COORDINATION, NAME, NOUN
from fastcoref.analysis.relations import bits
from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.languages import word_class
from fastcoref.resolver.resolution import Resolution

AGENT, PATIENT, POSSESSION, ADJECTIVE = range(4)

ATTRIBUTE = np.dtype(
    [
        ("word", np.int32),  # the row of the verb, the noun or the adjective
        ("light", np.int32),  # the row of the word that gives a light verb its sense, or -1
        ("summary", np.int32),  # the entity's index in the cast
        ("role", np.uint8),
        ("is_outright", np.bool_),  # the word heads a noun or a name of the entity: "the cook stirred"
    ]
)

_Pairs = tuple[NDArray[np.intp], np.ndarray]  # the rows of some words, and of the nouns that they are said of

_PAST_PARTICIPLE = flag.NONFINITE | flag.PAST


def find_attributes(resolution: Resolution) -> np.ndarray:
    """The ATTRIBUTE records of a batch's own words, in the order of the text."""
    analysis = resolution.analysis
    words = analysis.words
    agents, patients = _agents_and_patients(words)
    pairs = {
        AGENT: agents,
        PATIENT: patients,
        POSSESSION: _possessions(words, analysis.language.head_first),
        ADJECTIVE: _adjectives(words),
    }
    mentions, lights = _mentions_by_head(resolution), np.full(len(words), -1)
    in_light_verbs = np.flatnonzero(words["rel"] == rel.COMPOUND_LVC)
    lights[words["head"][in_light_verbs]] = in_light_verbs
    found = []
    for role, (rows, nouns) in pairs.items():
        rows, nouns = _with_conjuncts(words, rows, nouns)
        is_kept = (mentions[nouns] >= 0) & (rows >= resolution.batch.first_own_row)
        rows, said_of = rows[is_kept], resolution.mentions[mentions[nouns[is_kept]]]
        some = np.empty(len(rows), ATTRIBUTE)
        some["word"], some["light"], some["role"] = rows, lights[rows], role
        some["summary"] = said_of["summary"]
        some["is_outright"] = np.isin(said_of["kind"], (NAME, NOUN)) & (
            words["head"][said_of["head"]] == rows
        )
        found.append(some)
    attributes = np.concatenate(found)
    return attributes[np.argsort(attributes["word"], kind="stable")]


def _mentions_by_head(resolution: Resolution) -> NDArray[np.intp]:
    """For each row, the written mention that it heads, or -1. In "Jane and Ann" the first row is Jane's."""
    chosen = np.flatnonzero(~np.isin(resolution.mentions["kind"], (COORDINATION, CLAUSE)))
    mentions = np.full(len(resolution.analysis.words), -1)
    mentions[resolution.mentions["head"][chosen]] = chosen
    return mentions


def _has_child(words: np.ndarray, *relations: int) -> NDArray[np.bool_]:
    return words["children"] & np.uint64(bits(*relations)) != 0


def _subjects(words: np.ndarray) -> NDArray[np.int32]:
    """Each word's own or understood subject, or -1. In `"Come," said Ann` it is not Ann who comes."""
    subjects = words["subject"]
    is_order = np.isin(words["rel"], (rel.CCOMP, rel.PARATAXIS)) & (subjects == subjects[words["head"]])
    is_content = (words["rel"] == rel.ACL) & _has_child(words, rel.MARK, rel.CASE)  # "a chance of speaking"
    is_content &= subjects == words["head"]
    return np.where(is_order | is_content | (words["quoted"] != words["quoted"][subjects]), -1, subjects)


def _agents_and_patients(words: np.ndarray) -> tuple[_Pairs, _Pairs]:
    heads, relations, is_verb = words["head"], words["rel"], words["pos"] == pos.VERB
    is_passive = _has_child(words, rel.AUX_PASS, rel.NSUBJ_PASS, rel.OBL_AGENT)
    is_bare_participle = (words["flags"] & _PAST_PARTICIPLE == _PAST_PARTICIPLE) & ~_has_child(words, rel.AUX)
    is_passive |= is_bare_participle & np.isin(relations, (rel.ACL, rel.ADVCL))  # "Left alone, she wept"
    shares_auxiliary = (relations == rel.CONJ) & ~_has_child(words, rel.AUX, rel.NSUBJ, rel.OBJ)
    is_passive |= is_bare_participle & shares_auxiliary & is_passive[heads]  # "was seized and bound"

    subjects, nouns = _subjects(words), np.arange(len(words))
    is_relative = (words["classes"] & word_class.RELATIVE != 0) & (relations[heads] == rel.ACL_RELCL)
    nouns[is_relative] = heads[heads[is_relative]]  # "the man whom she saw"

    def with_verbs(is_chosen: NDArray[np.bool_], is_dependent: NDArray[np.bool_]) -> _Pairs:
        """The subjects of the chosen verbs, and then some dependents of any verb."""
        verbs, dependents = np.flatnonzero(is_verb & is_chosen), np.flatnonzero(is_dependent & is_verb[heads])
        return np.append(verbs, heads[dependents]), np.append(subjects[verbs], nouns[dependents])

    return (
        with_verbs(~is_passive, relations == rel.OBL_AGENT),
        with_verbs(is_passive, np.isin(relations, (rel.OBJ, rel.IOBJ))),
    )


def _possessions(words: np.ndarray, head_first: bool) -> _Pairs:
    is_owner = words["rel"] == rel.NMOD_POSS
    if head_first:  # a bare genitive follows its noun
        is_owner |= (words["rel"] == rel.NMOD) & ~_has_child(words, rel.CASE)
    owners = np.flatnonzero(is_owner & (words["pos"][words["head"]] == pos.NOUN))
    return words["head"][owners], owners


def _adjectives(words: np.ndarray) -> _Pairs:
    """Those of "poor Ann", "Ann was pale and thin" and "Ann looked pale", but not of "Ann was not pale"."""
    heads, relations = words["head"], words["rel"]
    is_denied = np.zeros(len(words), bool)
    is_denied[heads[words["classes"] & word_class.NEGATION != 0]] = True
    is_denied |= (relations == rel.XCOMP) & is_denied[heads]
    is_adjective = (words["pos"] == pos.ADJ) & ~is_denied

    nouns = np.where(relations == rel.AMOD, heads, _subjects(words))
    nouns[~is_adjective] = -1
    is_joined = (relations == rel.CONJ) & (words["pos"][heads] == pos.ADJ) & (nouns < 0)
    nouns[is_joined] = nouns[heads[is_joined]]
    adjectives = np.flatnonzero(is_adjective)
    return adjectives, nouns[adjectives]


def _with_conjuncts(words: np.ndarray, rows: NDArray[np.intp], nouns: np.ndarray) -> _Pairs:
    """What is said of "Jane and Ann" is said of each, unless it stands with Jane: "poor Jane and Ann"."""
    is_nominal = np.isin(words["pos"], (pos.NOUN, pos.PROPN, pos.PRON))
    conjuncts = np.flatnonzero((words["rel"] == rel.CONJ) & is_nominal)
    conjuncts = conjuncts[np.argsort(words["head"][conjuncts], kind="stable")]
    firsts, stops = (words["head"][conjuncts].searchsorted(nouns, side) for side in ("left", "right"))
    counts = np.where((nouns < 0) | (words["rel"][rows] == rel.AMOD), 0, stops - firsts)
    places = np.arange(counts.sum()) + np.repeat(firsts - (counts.cumsum() - counts), counts)
    return np.append(rows, np.repeat(rows, counts)), np.append(nouns, conjuncts[places])
