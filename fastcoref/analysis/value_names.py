"""Plain names for the small integers that describe words and mentions, as features show them."""

from collections.abc import Mapping

from fastcoref.analysis import kinds
from fastcoref.corpus.tags import ner, pos, rel
from fastcoref.languages import language, vocabulary
from fastcoref.learn.features.values import Values, named


def _listed(names: Mapping[int, str]) -> Values:
    return Values(names, " | ".join(names.values()))


TAG = Values(
    {
        pos.X: "none or unknown",
        pos.NOUN: "noun",
        pos.PROPN: "proper noun",
        pos.PRON: "pronoun",
        pos.VERB: "verb",
        pos.AUX: "auxiliary",
        pos.ADJ: "adjective",
        pos.ADV: "adverb",
        pos.ADP: "adposition",
        pos.DET: "determiner",
        pos.NUM: "numeral",
        pos.CCONJ: "coordinator",
        pos.SCONJ: "subordinator",
        pos.PART: "particle",
        pos.INTJ: "interjection",
        pos.SYM: "symbol",
        pos.PUNCT: "punctuation",
    },
    "a part of speech",
)
RELATION = Values(
    {
        rel.DEP: "none or unspecified",
        rel.ROOT: "main predicate",
        rel.NSUBJ: "subject",
        rel.NSUBJ_PASS: "passive subject",
        rel.NSUBJ_OUTER: "outer subject",
        rel.OBJ: "object",
        rel.IOBJ: "indirect object",
        rel.OBL: "oblique",
        rel.OBL_AGENT: "passive agent",
        rel.OBL_UNMARKED: "bare oblique",
        rel.NMOD: "noun modifier",
        rel.NMOD_POSS: "possessor",
        rel.NMOD_DESC: "descriptor",
        rel.NMOD_UNMARKED: "bare noun modifier",
        rel.APPOS: "apposition",
        rel.CONJ: "conjunct",
        rel.COMPOUND: "part of a compound",
        rel.COMPOUND_PRT: "verb particle",
        rel.COMPOUND_LVC: "part of a light verb",
        rel.FLAT: "part of a name",
        rel.EXPL: "expletive",
        rel.VOCATIVE: "vocative",
        rel.DISLOCATED: "dislocated phrase",
        rel.CSUBJ: "subject clause",
        rel.CCOMP: "complement clause",
        rel.XCOMP: "open complement",
        rel.ADVCL: "adverbial clause",
        rel.ACL: "adnominal clause",
        rel.ACL_RELCL: "relative clause",
        rel.PARATAXIS: "parataxis",
        rel.ADVMOD: "adverbial",
        rel.AMOD: "adjectival modifier",
        rel.NUMMOD: "numeric modifier",
        rel.DET: "determiner",
        rel.CASE: "case marker",
        rel.MARK: "subordinator",
        rel.AUX: "auxiliary",
        rel.AUX_PASS: "passive auxiliary",
        rel.COP: "copula",
        rel.CC: "coordinator",
        rel.DISCOURSE: "discourse marker",
        rel.FIXED: "part of a fixed phrase",
        rel.LIST: "list item",
        rel.ORPHAN: "remnant of ellipsis",
        rel.GOESWITH: "part of a split word",
        rel.REPARANDUM: "false start",
        rel.PUNCT: "punctuation",
    },
    "a dependency relation",
)
NAME_CLASS = _listed(
    {
        ner.NONE: "none",
        ner.PERSON: "person",
        ner.ORG: "organisation",
        ner.PLACE: "place",
        ner.GROUP: "nation or creed",
        ner.DATE: "date",
        ner.TIME: "time",
        ner.MONEY: "money",
        ner.QUANTITY: "quantity",
        ner.NUMBER: "number",
        ner.OTHER: "other",
    }
)
KIND = _listed(
    {
        kinds.NOUN: "common noun",
        kinds.NAME: "name",
        kinds.COORDINATION: "coordination",
        kinds.PRONOUN: "third-person pronoun",
        kinds.PARTICIPANT: "first- or second-person pronoun",
        kinds.OTHER_PRONOUN: "other pronoun",
        kinds.CLAUSE: "clause",
    }
)
CASE = _listed(
    {
        language.NOMINATIVE: "nominative",
        language.OBJECTIVE: "objective",
        language.POSSESSIVE: "possessive",
        language.INDEPENDENT: "independent",
        language.REFLEXIVE: "reflexive",
    }
)
GENDER = named(*language.GENDERS, "any gender")
VERB_AGREEMENT = named("unmarked", "singular", "plural", "first person", "second person")
TOKEN = Values({}, "a function word, or a class of words", has_tokens=True)


def token_names(of: language.Language) -> dict[int, str]:
    return {
        vocabulary.NO_TOKEN: "none",
        vocabulary.PERSON_TOKEN: "a pronoun for a person",
        vocabulary.THING_TOKEN: "a pronoun for a thing",
        vocabulary.PLURAL_TOKEN: "a plural pronoun",
        vocabulary.ANY_TOKEN: "a pronoun of any gender",
        vocabulary.FIRST_TOKEN: "a first-person pronoun",
        vocabulary.SECOND_TOKEN: "a second-person pronoun",
        vocabulary.QUOTE_TOKEN: "a quotation mark",
        vocabulary.CONTENT_TOKEN: "a content word",
    } | {token: f'"{form}"' for token, form in enumerate(of.function_words, vocabulary.CONTENT_TOKEN + 1)}
