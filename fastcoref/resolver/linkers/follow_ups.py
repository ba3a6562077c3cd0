"""In a conversation, a pronoun mostly means what was last asked about.

    What is Kafka?                    the topic is "Kafka"
    What are the main parts?          it stays: these are the parts of something
    What are its advantages?          "its" is the topic
    Tell me about the use of Redis.   the topic is now "Redis", with "Kafka" behind it

The pronoun linker learnt from running text, and prefers whatever is near. This one moves most of the
probability that it gives to earlier turns, or to no antecedent, onto the topics that agree with the pronoun.
"""

from collections.abc import Iterator
from itertools import groupby, takewhile

import numpy as np

from fastcoref.analysis.kinds import COORDINATION, NAME, NOUN, PRONOUN
from fastcoref.analysis.relations import FULL_NOUN_PHRASES, SUBJECTS
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.languages.language import FEMININE, MASCULINE, NEUTRAL, PLURAL, forms
from fastcoref.resolver.decode import decode
from fastcoref.resolver.entities.table import Table
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.proposals import Policy, Proposals, proposed
from fastcoref.resolver.scales import CERTAIN_SEX

REPLACE_THRESHOLD = 0.5  # of `rewrite_last`; `recipes.measures.follow_ups` fits it

TOPIC_SHARE = 0.8  # of the probability; the rest is shared as the pronoun linker would have it
OLDER = 0.3  # a topic's weight, against that of the one after it
MOST_TOPICS = 8
IN_DOUBT = 0.1  # the weight of a topic whose number, gender or animacy speaks against the pronoun

_NO_TOPICS = (ner.DATE, ner.TIME, ner.MONEY, ner.QUANTITY, ner.NUMBER)
_QUESTION_MARKS = ("?", "؟")
_QUESTION_WORDS = forms("what which who whom whose when where why how")
_SURE_SEX = 0.9 * CERTAIN_SEX
_POLICY = Policy(nobody=0.5)  # a pronoun with only doubtful candidates stays unlinked


def propose_follow_ups(evidence: Evidence, named: Table, pronouns: Proposals) -> Proposals:
    """New proposals for the pronouns of a batch that is one conversation, with a paragraph for each turn."""
    talk, draft = _Conversation(evidence), named.copy()
    given = pronouns.rows[pronouns.rows["mention"].argsort(kind="stable")]
    owners = given["mention"].astype(np.intp)
    topics: list[int] = []  # mentions, the latest last
    revised = [pronouns.rows[:0]]
    for _, group in groupby(range(len(talk.mentions)), lambda index: talk.mentions["sentence"][index]):
        indices, goes_on = list(group), False
        for index in indices:
            if talk.mentions["kind"][index] != PRONOUN:
                continue
            start, stop = owners.searchsorted([index, index + 1])
            rows = _with_topics(talk, index, given[start:stop], topics)
            revised.append(rows)
            decode(draft, Proposals(rows, _POLICY))
            goes_on |= 0 <= draft.links["antecedent"][index] < indices[0]
        if not goes_on and (topic := talk.asked_about(indices, is_first=not topics)) is not None:
            others = [each for each in topics if talk.wording(each) != talk.wording(topic)]
            topics = [*others, topic][-MOST_TOPICS:]
    return Proposals(np.concatenate(revised, dtype=pronouns.rows.dtype), _POLICY)


def _with_topics(talk: "_Conversation", pronoun: int, rows: np.ndarray, topics: list[int]) -> np.ndarray:
    """A pronoun's proposals. What its own turn offers keeps its probability."""
    turn = talk.turns[pronoun]
    open_to_it = [topic for topic in reversed(topics) if talk.turns[topic] < turn]
    open_to_it = [topic for topic in open_to_it if not talk.is_other_sex(pronoun, topic)]
    rows = rows[np.array([not talk.is_other_sex(pronoun, each) for each in rows["candidate"]], np.bool_)]
    if not open_to_it or talk.is_empty(pronoun):
        return rows
    fits = np.array([talk.fit(pronoun, topic) for topic in open_to_it])
    weights = fits * OLDER ** np.append(0, fits.cumsum()[:-1])  # only a topic that fits hides the older ones
    is_own = talk.turns[rows["candidate"]] == turn
    share = TOPIC_SHARE * min(fits.sum(), 1)
    is_kept = is_own & np.array([talk.may_precede(each, pronoun) for each in rows["candidate"]], np.bool_)
    rows["probability"][~is_kept] *= 1 - share
    left = max(1 - rows["probability"][is_kept].sum(), 0)
    added = proposed([pronoun] * len(weights), open_to_it, left * share * weights / weights.sum())
    return np.concatenate([added, rows], dtype=rows.dtype)


class _Conversation:
    def __init__(self, evidence: Evidence) -> None:
        analysis = evidence.analysis
        self.batch, self.words, self.mentions = analysis.batch, analysis.words, analysis.mentions[:-1]
        self.beliefs = evidence.text.beliefs
        self.turns = np.cumsum(self.batch.flags & flag.PARAGRAPH != 0)[self.mentions["head"]]  # by mention

    def head(self, mention: int) -> np.record:
        return self.words[self.mentions["head"][mention]]

    def wording(self, mention: int) -> tuple[int, int]:
        return int(self.head(mention)["key"]), int(self.mentions["modifiers"][mention])

    def is_empty(self, pronoun: int) -> bool:
        """As in "Is it safe to swim?"."""
        return bool(self.head(pronoun)["rel"] == rel.EXPL)

    def may_precede(self, candidate: int, pronoun: int) -> bool:
        """Whether a phrase of a pronoun's own turn is a serious rival of the topic.

        "Ann" is in "How did Ann get her name?", but "the sign" is not in "What is the sign of it?".
        """
        one, other = self.mentions[candidate], self.mentions[pronoun]
        if one["sentence"] != other["sentence"] or one["kind"] == PRONOUN:
            return True
        if one["last"] >= other["head"]:
            return False
        is_subject = _among(one["role"], SUBJECTS)
        between = self.words["rel"][one["last"] : other["head"]]
        return (is_subject and other["role"] == rel.NMOD_POSS) or rel.CC in between or rel.MARK in between

    def is_other_sex(self, pronoun: int, candidate: int) -> bool:
        sign = {MASCULINE: 1, FEMININE: -1}.get(int(self.head(pronoun)["gender"]), 0)
        is_name = self.mentions["kind"][candidate] == NAME
        return bool(is_name and sign * self.beliefs["sex"][self.mentions["type"][candidate]] >= _SURE_SEX)

    def fit(self, pronoun: int, topic: int) -> float:
        """1, or IN_DOUBT."""
        mention, gender = self.mentions[topic], self.head(pronoun)["gender"]
        belief = self.beliefs[mention["type"]]
        is_plural = mention["kind"] == COORDINATION or self.head(topic)["flags"] & flag.PLURAL
        is_person = belief["person"] > max(belief["thing"], belief["plural"])
        is_name = mention["kind"] == NAME
        if gender == PLURAL:
            agrees = is_plural or (is_name and not is_person)
        elif gender == NEUTRAL:
            agrees = not is_person and (is_name or not is_plural)
        else:
            is_unknown = is_name and not belief["evidence"]
            agrees = is_person or is_unknown or self.head(topic)["ner"] == ner.PERSON
        return 1.0 if agrees and not self._is_beside(topic, pronoun) else IN_DOUBT

    def _is_beside(self, topic: int, pronoun: int) -> bool:
        """In "Is it older than Rome?" the pronoun is not Rome."""
        sentences = self.mentions["sentence"]
        later = takewhile(lambda each: sentences[each] == sentences[pronoun], range(pronoun, len(sentences)))
        return any(self.wording(each) == self.wording(topic) for each in later)

    def asked_about(self, indices: list[int], *, is_first: bool) -> int | None:
        """The new topic that a sentence with these mentions brings up, if it has one."""
        if not self._is_request(int(self.mentions["sentence"][indices[0]])):
            return None
        phrases = [index for index in indices if self._is_phrase(index)]
        able = [index for index in phrases if self._stands_alone(index)]
        if not is_first:
            able = [index for index in able if not self._is_setting(index, phrases)]
        return next(iter(able or (phrases if is_first else ())), None)

    def _is_request(self, sentence: int) -> bool:
        """A question, or a sentence that opens with its verb: "Tell me about Kafka"."""
        first, stop = self.batch.sentence_starts[sentence : sentence + 2].tolist()
        opening = self.words[first]
        if self.batch.form(stop - 1) in _QUESTION_MARKS or self.batch.form(first).lower() in _QUESTION_WORDS:
            return True
        is_order = opening["pos"] == pos.VERB and not opening["flags"] & (flag.PAST | flag.GERUND)
        return bool(is_order or opening["pos"] == pos.AUX or self.batch.form(first).lower() == "please")

    def _is_phrase(self, index: int) -> bool:
        is_full = _among(self.mentions["kind"][index], FULL_NOUN_PHRASES)
        is_asked_for = self.batch.form(self.mentions["first"][index]).lower() in _QUESTION_WORDS
        return is_full and not is_asked_for and self.head(index)["ner"] not in _NO_TOPICS

    def _dependents(self, index: int) -> Iterator[int]:
        mention = self.mentions[index]
        rows = range(mention["first"], mention["last"] + 1)
        return (row for row in rows if self.words["head"][row] == mention["head"])

    def _stands_alone(self, index: int) -> bool:
        """ "Anemia" and "the Milgram experiment" do; "the symptoms" and "the history of tea" do not."""
        if self.mentions["kind"][index] != NOUN:
            return True
        dependents = {int(self.words["rel"][row]): row for row in self._dependents(index)}
        if dependents.keys() & {rel.NMOD, rel.NMOD_POSS}:
            return False
        determiner = self.batch.form(dependents[rel.DET]).lower() if rel.DET in dependents else ""
        if determiner in ("", "a", "an"):
            return True
        return determiner == "the" and rel.COMPOUND in dependents

    def _is_setting(self, index: int, others: list[int]) -> bool:
        """ "Boise" is in "Is the food good in Boise?", and not in "What happened in Boise?"."""
        has_subject = any(_among(self.mentions["role"][each], SUBJECTS) for each in others)
        return bool(self.mentions["role"][index] == rel.OBL and has_subject)


def _among(member: int, members: int) -> bool:
    return bool(members >> int(member) & 1)
