import gzip
import json
import random

import pytest

from fastcoref.corpus.conllu import blocks
from fastcoref.errors import FastcorefWarning, InputError
from fastcoref.runs import counting
from fastcoref.runs.counting import count
from tests.runs.corpora import BROKEN, corpus, documents

WAYS = [{"jobs": 3}, {"jobs": 1, "resume": True}, {"jobs": 4, "resume": True}, {"jobs": 2, "memory": 1}]


def counted(tmp_path, inputs, **options):
    summary = count(inputs, tmp_path / "out.lex", **options)
    return (tmp_path / "out.lex").read_bytes(), summary.documents, summary.words, summary.patterns


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("options", [{}, {"surface": True}, {"contexts": True}, {"min_count": 3}], ids=str)
def test_any_cut_into_files_shards_and_threads_gives_the_same_bytes(tmp_path, monkeypatch, seed, options):
    monkeypatch.setattr(counting, "FAN_IN", 2)
    monkeypatch.setattr(blocks, "PIECE_WORDS", 400)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 60)
    made = documents(seed, 48) + documents(seed, 2, 400)
    (tmp_path / "whole.conllu").write_bytes(b"".join(made))
    first, second = sorted(random.Random(seed).sample(range(50), 2))
    parts = [tmp_path / name for name in ("c.conllu", "b.conllu.gz", "a.conllu")]
    parts[0].write_bytes(b"".join(made[second:]))
    parts[1].write_bytes(gzip.compress(b"".join(made[first:second])))
    parts[2].write_bytes(b"".join(made[:first]))

    expected = counted(tmp_path, tmp_path / "whole.conllu", jobs=1, **options)
    assert expected[1] == 50
    assert expected[3] > 500
    for way in WAYS:
        assert counted(tmp_path, parts, **options, **way) == expected
    assert not list(tmp_path.glob(".*"))


def test_matches_have_their_true_places_however_the_file_is_cut(tmp_path):
    (tmp_path / "a.conllu").write_bytes(corpus(0, 40))
    lines = [json.dumps({"text": f"Doctor{n} hurt herself."}) for n in range(300)]
    (tmp_path / "b.jsonl").write_text("\n".join(lines))
    listings = set()
    for way in [{"jobs": 1}, *WAYS]:
        inputs = [tmp_path / "a.conllu", tmp_path / "b.jsonl"]
        summary = count(inputs, tmp_path / "out.lex", surface=True, matches=tmp_path / "m.tsv", **way)
        listings.add((tmp_path / "m.tsv").read_text())
    (listing,) = listings
    assert listing.count("\n") == 1 + summary.patterns


@pytest.mark.parametrize("way", WAYS, ids=str)
def test_broken_sentences_deep_in_a_file_are_reported_at_their_lines(tmp_path, way):
    made = documents(0, 60)
    (tmp_path / "clean.conllu").write_bytes(b"".join(made))
    made[31] += BROKEN
    made[55] += BROKEN
    data = b"".join(made)
    (tmp_path / "dirty.conllu").write_bytes(data)
    lines = [number + 2 for number, line in enumerate(data.split(b"\n")) if line.endswith(b"broken")]

    with pytest.raises(InputError, match=rf"dirty\.conllu:{lines[0]}: "):
        count(tmp_path / "dirty.conllu", tmp_path / "out.lex", **way)
    assert not (tmp_path / "out.lex").exists()
    with pytest.warns(FastcorefWarning):
        summary = count(tmp_path / "dirty.conllu", tmp_path / "out.lex", skip_bad=True, **way)
    assert [error.line for error in summary.errors] == lines
    assert (tmp_path / "out.lex").read_bytes() == counted(tmp_path, tmp_path / "clean.conllu")[0]


def test_only_the_first_hundred_broken_sentences_are_listed(tmp_path):
    (tmp_path / "a.conllu").write_bytes(corpus(0, 1) + BROKEN * 130)
    with pytest.warns(FastcorefWarning) as said:
        summary = count(tmp_path / "a.conllu", tmp_path / "out.lex", skip_bad=True)
    assert (summary.skipped, len(said)) == (130, 101)
    assert "30 more" in str(said[-1].message)
