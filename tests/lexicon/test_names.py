import pytest

from fastcoref.corpus.keys import key_of
from fastcoref.languages import ENGLISH
from fastcoref.lexicon.names import name_keys, noun_texts, text_keys
from tests.lexicon.making import batch_of, counted, listed


@pytest.mark.parametrize(
    ("notation", "text"),
    [
        ("Mr./PROPN/2/nmod:desc John/PROPN/0/root Smith/PROPN/2/flat", "John Smith"),
        ("Mr./PROPN/0/root John/PROPN/1/flat Smith/PROPN/1/flat", "John Smith"),
        ("Mr./PROPN/3/compound John/PROPN/3/compound Smith/PROPN/0/ROOT", "John Smith"),
        ("Mr./PROPN/2/compound John/PROPN/3/compound Smith/PROPN/0/ROOT", "John Smith"),
        ("Prime/PROPN/2/compound Minister/PROPN/3/compound Blair/PROPN/0/ROOT", "Blair"),
        ("actor/NOUN/2/compound Hanks/PROPN/0/root", "Hanks"),
        ("Mr./PROPN/2/compound President/PROPN/0/root", "President"),
        ("General/PROPN/2/compound Electric/PROPN/0/root/NER=B-ORG", "General Electric"),
        ("Justice/PROPN/2/compound Department/PROPN/0/root", "Justice Department"),
        (
            "Jean/PROPN/3/compound -/PUNCT/3/punct Paul/PROPN/4/compound Sartre/PROPN/0/ROOT",
            "Jean-Paul Sartre",
        ),
        ("Sartre/PROPN/0/root -/PUNCT/3/punct writer/NOUN/1/appos", "Sartre"),
        ("school/NOUN/2/compound teachers/NOUN/0/root", "teachers"),
        ("Ann/PROPN/0/root " + "x" * 998 + "/PROPN/1/flat", "Ann"),
    ],
)
def test_a_name_is_the_same_in_every_shape(notation, text):
    batch = batch_of(notation)
    root = [batch.head.tolist().index(-1)]
    assert noun_texts(batch, root, ENGLISH) == [text]
    assert name_keys(batch, root, ENGLISH).tolist() == text_keys([text]).tolist()


def test_only_several_words_back_off():
    assert text_keys(["Ada", " Ada  King Lovelace "]).tolist() == [
        [key_of("ada"), 0, 0],
        [key_of("ada king lovelace"), key_of("ada"), key_of("lovelace")],
    ]


def test_counting_fills_the_back_off_tables(tmp_path):
    lexicon = counted(
        tmp_path / "a.lex",
        """
        Ada/PROPN/3/nsubj Byron/PROPN/1/flat hurt/VERB/0/root herself/PRON/3/obj
        Mr./PROPN/2/nmod:desc Tom/PROPN/0/root Byron/PROPN/2/flat
        Mr./PROPN/2/nmod:desc Poe/PROPN/0/root
        """,
    )
    assert listed(lexicon, "gender").keys() == {"ada byron", "tom byron", "poe"}
    assert listed(lexicon, "given-names") == {"ada": [0, 1, 0, 0], "tom": [1, 0, 0, 0]}
    assert listed(lexicon, "last-words") == {"byron": [1, 1, 0, 0]}


def test_a_row_outside_the_batch_is_refused():
    with pytest.raises(IndexError):
        name_keys(batch_of("Ada/PROPN/0/root"), [1], ENGLISH)
