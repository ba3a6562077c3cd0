"""`rewrite_last` follows the topic of a conversation."""

import pytest

from fastcoref import Resolver

CASES = [
    (["What is Kafka?", "What are its advantages?"], "What are Kafka's advantages?"),
    (["What is malaria?", "What are the symptoms?", "Can it be cured?"], "Can malaria be cured?"),
    (["Tell me about Rome.", "Tell me about Lisbon.", "How old is it?"], "How old is Lisbon?"),
    (["Tell me about the history of Peru.", "How big is it?"], "How big is Peru?"),
    (["Who was Marie Curie?", "What is radium?", "When did she die?"], "When did Marie Curie die?"),
    (["What are volcanoes?", "How many types are there?", "Are they useful?"], "Are volcanoes useful?"),
    (["Who was Marie Curie?", "How did Ann get her name?"], "How did Ann get Ann's name?"),
    (["What is Kafka?", "Is it hard to learn Java?"], "Is it hard to learn Java?"),
    (["Who was Marie Curie?", "Where was he born?"], "Where was he born?"),
    (["What are its advantages?"], "What are its advantages?"),
    (["", ""], ""),
]


@pytest.mark.parametrize("mentions", ["pronouns", "all"])
@pytest.mark.parametrize(("turns", "expected"), CASES)
def test_the_pronoun_means_the_latest_topic_that_fits(turns, expected, mentions):
    assert Resolver(mentions=mentions).rewrite_last(turns) == expected


def test_stated_genders_and_thresholds_hold():
    turns = ["What is Kafka?", "What are its advantages?"]
    assert Resolver(genders={"Kafka": "masculine"}).rewrite_last(turns) == turns[-1]
    assert Resolver(replace_threshold=1).rewrite_last(turns) == turns[-1]
