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
        ("«You are late,» said Anna.\n\n«I had to walk,» said Peter.", ["Anna", "Peter"]),
        ('"You are late," said Anna.\n\n"I had to walk," broke in Peter.', ["Anna", "Peter"]),
        ('"Hello."\n\n"Who is there?"', [None, None]),
        ("Nobody spoke, and the boys' dog slept.", []),
    ],
    ids=[
        "interrupted",
        "single marks",
        "pronoun",
        "turns",
        "paragraphs",
        "guillemets",
        "phrasal verb",
        "nobody",
        "apostrophe",
    ],
)
def test_each_quotation_has_its_speaker(speakers, text, expected):
    assert speakers(text) == expected


TALK = 'Peter came in.\n\n"Who is there?" asked Anna.\n\n"A friend," he said.\n\n"What do you want?"'


def test_a_quotation_has_an_addressee_and_says_how_its_speaker_was_found():
    document = fastcoref.Resolver(mentions="all").resolve(TALK)
    found = [(document.entities[quote.addressee].name, quote.evidence) for quote in document.quotes]
    assert found == [("Peter", "name"), ("Anna", "pronoun"), ("Peter", "turn")]


def test_under_the_threshold_there_is_no_speaker():
    quotes = fastcoref.Resolver(mentions="all").resolve(TALK).quotes
    threshold = (quotes[0].confidence + quotes[2].confidence) / 2
    first, _, last = fastcoref.Resolver(mentions="all", threshold=threshold).resolve(TALK).quotes
    assert {first.speaker is None, last.speaker is None} == {True, False}
