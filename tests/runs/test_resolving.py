import functools
import gzip
import json
import random
import re

import pytest

from fastcoref.corpus.conllu import blocks
from fastcoref.errors import FastcorefWarning, InputError
from fastcoref.runs import reading
from fastcoref.runs.resolving import resolve_files
from fastcoref.writers.formats import FORMATS
from tests.conftest import skip_unless_writable
from tests.runs.corpora import BROKEN, corpus, documents, files_in

WAYS = [{"jobs": 3}, {"jobs": 1, "resume": True}, {"jobs": 4, "resume": True}]


def resolved(tmp_path, inputs, name="out.x", **options):
    summary = resolve_files(inputs, tmp_path / name, **options)
    return (tmp_path / name).read_bytes(), summary.documents, summary.words, summary.links


@pytest.mark.parametrize(("seed", "to"), list(enumerate(FORMATS)))
def test_any_cut_into_blocks_shards_and_threads_gives_the_same_bytes(tmp_path, monkeypatch, seed, to):
    skip_unless_writable(to)
    monkeypatch.setattr(blocks, "PIECE_WORDS", 400)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 60)
    inputs = [tmp_path / name for name in ("a.conllu", "b.conllu.gz", "empty.conllu", "c.conllu")]
    inputs[0].write_bytes(corpus(seed, 15) + corpus(seed + 10, 2, 400) + corpus(seed + 20, 15))
    inputs[1].write_bytes(gzip.compress(corpus(seed + 30, 3).rstrip()))
    inputs[2].touch()
    inputs[3].write_bytes(re.sub(rb"# newdoc.*\n", b"", corpus(seed + 40, 12)))

    expected = resolved(tmp_path, inputs, to=to, jobs=1)
    assert expected[1] == 36
    assert expected[3] > 500
    sizes = random.Random(seed)
    for way in WAYS:
        monkeypatch.setattr(
            reading, "blocks", functools.partial(blocks.blocks, size=sizes.randint(1, 30_000))
        )
        assert resolved(tmp_path, inputs, to=to, **way) == expected
    assert not list(tmp_path.glob(".*"))


def test_entity_ids_are_not_shared_between_the_inputs_of_one_output(tmp_path):
    (tmp_path / "a.conllu").write_bytes(corpus(0, 1))
    output = resolved(tmp_path, [tmp_path / "a.conllu"] * 2)[0]
    first, second = (set(re.findall(rb"d\d+e\d+", part)) for part in output.split(b"# newdoc")[1:])
    assert len(first) == len(second) > 0
    assert not first & second


@pytest.mark.parametrize("way", WAYS, ids=str)
def test_a_folder_gets_what_each_file_would_give_alone(tmp_path, way):
    expected = {}
    for seed, (name, size) in enumerate({"a/x.conllu": 2, "b/x.conllu": 40, "y.conllu": 3}.items()):
        path = tmp_path / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(corpus(seed, size))
        expected[name] = resolved(tmp_path, path)[0]
    resolve_files(tmp_path / "in", tmp_path / "out", **way)
    assert files_in(tmp_path / "out") == expected


@pytest.mark.parametrize("way", WAYS, ids=str)
def test_a_broken_sentence_stops_the_run_or_is_copied_through(tmp_path, way):
    made = documents(0, 40)
    made[31] += BROKEN
    (tmp_path / "a.conllu").write_bytes(b"".join(made))
    line = b"".join(made[:32]).count(b"\n") - 2
    (tmp_path / "out.x").write_bytes(b"old")
    with pytest.raises(InputError, match=rf"a\.conllu:{line}: "):
        resolved(tmp_path, tmp_path / "a.conllu", **way)
    assert (tmp_path / "out.x").read_bytes() == b"old"
    with pytest.warns(FastcorefWarning) as said:
        assert BROKEN in resolved(tmp_path, tmp_path / "a.conllu", skip_bad=True, **way)[0]
    assert f"a.conllu:{line}: " in str(said[-1].message)


def test_the_outputs_name_gives_its_format_and_compression(tmp_path):
    (tmp_path / "a.conllu").write_bytes(corpus(0, 2))
    packed = resolved(tmp_path, tmp_path / "a.conllu", "out.jsonl.gz")[0]
    assert gzip.decompress(packed) == resolved(tmp_path, tmp_path / "a.conllu", to="jsonl")[0]


def test_raw_text_gives_the_same_bytes_in_shards(tmp_path):
    pytest.importorskip("en_core_web_sm")
    lines = [
        json.dumps({"text": f"Marta lost her {number} keys." * (number % 3), "pad": "x" * 400})
        for number in range(20)
    ]
    lines[16] = "{broken"
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.jsonl").write_text("\n".join(lines))
    (tmp_path / "in" / "b.txt").write_text("John hurt himself.")
    options = {"to": "conllu", "parser": "spacy:en_core_web_sm", "skip_bad": True}
    results = set()
    for way in WAYS:
        with pytest.warns(FastcorefWarning, match=r"skipped .*a\.jsonl:17: "):
            results.add(resolved(tmp_path, tmp_path / "in", **options, **way))
    ((output, found, *_),) = results
    assert found == 20
    assert b"# newdoc id = a.jsonl:20\n" in output
