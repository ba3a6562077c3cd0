from fastcoref.analysis.analysis import analyse
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.languages.language import ANY, NOMINATIVE, Language, Pronoun
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.knowledge.vectors import no_vectors
from fastcoref.resolver.linkers.pronouns.model import LINEAR
from fastcoref.resolver.linkers.pronouns.rules import Rules, rules_of
from fastcoref.training.corpora import read_corpus
from fastcoref.training.entity import train_entity_model
from tests.notation import conllu

TOY = Language("xx", "Toy", {"o": Pronoun(ANY, NOMINATIVE, "o")}, frozenset(), frozenset(), {}, {})
STORY = """
    # newdoc
    {}/NOUN/3/nsubj/Entity=(e1) {}/NOUN/3/obj/Entity=(e2) gordu/VERB/0/root
    o/PRON/2/nsubj/Entity=(e1) gitti/VERB/0/root
"""


def test_a_language_with_no_rules_of_its_own_trains_and_resolves(tmp_path):
    assert rules_of(TOY) is Rules
    (tmp_path / "gold.conllu").write_bytes(conllu(STORY.format("kedi", "kus") * 20))
    corpus, lexicon = read_corpus(tmp_path / "gold.conllu"), open_lexicon()
    model = train_entity_model([corpus], LINEAR, TOY, lexicon, no_vectors())
    analysis = analyse(parse_whole(conllu(STORY.format("at", "ot"))), TOY)
    antecedents = Engine(model, lexicon).resolve(analysis.batch).links["antecedent"]
    assert [analysis.batch.form(row) for row in analysis.mentions["head"][antecedents[antecedents >= 0]]] == [
        "at"
    ]
