import pytest

from fastcoref.errors import UsageError
from fastcoref.evaluation.folds import folds
from fastcoref.training.corpora import read_corpus
from tests.training.gold_files import stories


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "gold.conllu").write_bytes(stories(7))
    return read_corpus(tmp_path / "gold.conllu")


def ids(corpora):
    return [id for corpus in corpora for id in corpus.document_ids]


def test_each_document_is_held_out_once_and_never_seen_then(corpus):
    splits = [(ids(seen), ids(unseen)) for seen, unseen in folds([corpus], 3)]
    assert sorted(len(unseen) for _, unseen in splits) == [2, 2, 3]
    assert sorted(id for _, unseen in splits for id in unseen) == ids([corpus])
    assert all(sorted(seen + unseen) == ids([corpus]) for seen, unseen in splits)


def test_the_seed_decides(corpus):
    first, again, other = ([ids(unseen) for _, unseen in folds([corpus], 3, seed)] for seed in (0, 0, 1))
    assert first == again != other


def test_two_parses_of_a_text_share_a_fold(corpus):
    for seen, unseen in folds([corpus, corpus.select([1, 2, 3])], 4):
        assert not set(ids(seen)) & set(ids(unseen))


def test_more_folds_than_documents(corpus):
    with pytest.raises(UsageError, match=r"more folds \(8\) than documents \(7\)"):
        next(folds([corpus], 8))
