import pytest

import fastcoref


@pytest.fixture(scope="module")
def speakers():
    resolver = fastcoref.Resolver(mentions="all")

    def of(text):
        document = resolver.resolve(text)
        return [None if at is None else document.entities[at].name for _, at in document.quotes]

    return of


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"I am late," said Anna, "and I am sorry."', ["Anna", "Anna"]),
        ("‘I don’t know,’ Peter said.", ["Peter"]),
        ('Anna came in. "It is cold," she said.', ["Anna"]),
        (
            '"Who is there?" asked Anna.\n\n"A friend," said Peter.\n\n"What do you want?"\n\n"Bread."',
            ["Anna", "Peter"] * 2,
        ),
        ('Peter said, "I went north.\n\n"I came back in May."', ["Peter", "Peter"]),
        ("Nobody spoke, and the boys' dog slept.", []),
    ],
    ids=["interrupted", "single marks", "pronoun", "turns", "paragraphs", "apostrophe"],
)
def test_each_quotation_has_its_speaker(speakers, text, expected):
    assert speakers(text) == expected
