import numpy as np

from fastcoref.analysis.analysis import analyse
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.languages.en.language import ENGLISH
from recipes.large.passages import Passage
from recipes.large.sexes import with_sexes_swapped
from recipes.large.shards import LINK, Shard, entities_of, links_among, read_shard
from tests.notation import conllu

SENTENCE = conllu(
    "Her/PRON/2/nmod:poss son/NOUN/3/nsubj showed/VERB/0/root her/PRON/3/iobj "
    "his/PRON/6/nmod:poss map/NOUN/3/obj"
)


def links(*triples):
    return np.array(list(triples), LINK)


def test_a_shard_survives_its_file(tmp_path):
    passages = [Passage("novels", 3, 10, 1500), Passage("web", 0, 0, 400)]
    shard = Shard(passages, links((90, 4, 70), (90, 21, 30), (400_000, 399_000, 100)), 350, "abc")
    shard.save(tmp_path / "shard")
    read = read_shard(tmp_path / "shard")
    assert (read.passages, read.words, read.teacher) == (passages, 350, "abc")
    assert read.links.tolist() == shard.links.tolist()


def test_a_link_to_a_coordination_that_the_parse_lacks_is_left_out():
    analysis = analyse(parse_whole(SENTENCE), ENGLISH)
    shard = Shard([], links((2 * 3, 0, 90), (2 * 4, 2 * 1, 80), (2 * 4, 2 * 1 + 1, 20)), 6, "")
    found = links_among(shard, analysis, word_starts=np.arange(6))
    heads = analysis.mentions["head"]
    assert list(zip(heads[found["anaphor"]], heads[found["antecedent"]], strict=True)) == [(3, 0), (4, 1)]


def test_a_mention_joins_its_likeliest_antecedent_unless_it_more_likely_has_none():
    entities = entities_of(links((2, 0, 25), (2, 1, 35), (3, 2, 45)), mentions=4)
    assert entities[2] == entities[1]
    assert len(set(entities)) == 3


def test_the_sexes_are_swapped():
    swapped = with_sexes_swapped(analyse(parse_whole(SENTENCE), ENGLISH), np.random.default_rng(0))
    assert [swapped.form(row) for row in range(6)] == ["His", "daughter", "showed", "him", "her", "map"]
