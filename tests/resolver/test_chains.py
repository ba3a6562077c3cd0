from fastcoref.analysis.links import no_links
from fastcoref.resolver.chains import chain
from tests.resolver.texts import analysed, phrase

STORY = """
    John/PROPN/0/root and/CCONJ/3/cc Mary/PROPN/1/conj
    They/PRON/0/root
    He/PRON/0/root
    his/PRON/0/root
"""


def entities(notation, links, threshold=0.0):
    analysis = analysed(notation)
    records = no_links(analysis)
    for mention, link in links.items():
        records[mention] = link
    found = {}
    for mention in chain(analysis, records, threshold).mentions:
        found.setdefault(mention["entity"], []).append(phrase(analysis.batch, mention))
    return list(found.values())


def test_a_coordination_and_its_first_conjunct_are_two_entities():
    links = {3: (0, 0.9), 4: (1, 0.9), 5: (4, 0.9)}
    assert entities(STORY, links) == [["John and Mary", "They"], ["John", "He", "his"]]


def test_a_doubtful_link_cuts_its_chain():
    assert entities(STORY, {4: (1, 0.4), 5: (4, 0.9)}, threshold=0.5) == [["He", "his"]]


def test_an_entity_with_no_pronoun_is_left_out():
    assert entities(STORY, {2: (1, 1.0)}) == []


def test_crossing_spans_are_made_to_nest():
    notation = """
        a/DET/3/det b/DET/4/det cat/NOUN/0/root dog/NOUN/3/appos
        it/PRON/0/root
        its/PRON/0/root
    """
    assert entities(notation, {2: (0, 1.0), 3: (1, 1.0)}) == [["a b cat", "it"], ["dog", "its"]]
