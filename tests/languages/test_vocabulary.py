import pytest

from fastcoref.analysis.syntax import describe_words
from fastcoref.languages import LANGUAGES, word_class
from fastcoref.languages.vocabulary import CONTENT_TOKEN, vocabulary
from tests.lexicon.making import batch_of


def words_of(forms, language):
    sentences = "\n".join(f"{form}/X/0/root" for form in forms)
    return describe_words(batch_of(sentences), vocabulary(language))[:-1]


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_listed_words_are_found_and_no_others(language):
    for bit, forms in language.classes.items():
        assert all(words_of(forms, language)["classes"] & bit)
    pronouns = words_of(language.pronouns, language)[["gender", "case"]].tolist()
    assert pronouns == [(pronoun.gender, pronoun.case) for pronoun in language.pronouns.values()]
    unlisted = words_of([f"word{number}" for number in range(500)], language)
    assert set(unlisted[["classes", "token", "gender", "case"]].tolist()) == {(0, CONTENT_TOKEN, 0, 0)}


def test_only_a_third_person_pronoun_gives_a_word_gender_and_case():
    title, myself = words_of(["Mrs.", "myself"], LANGUAGES["en"])
    assert title["classes"] & word_class.FEMALE
    assert (title["gender"], myself["case"]) == (0, 0)
