import contextlib
import io
from pathlib import Path

import numpy as np
import pytest
import xxhash

from fastcoref.corpus.keys import keys_of
from fastcoref.errors import InputError
from fastcoref.lexicon.exporting import export_table
from fastcoref.lexicon.file import END_MARK, FOOTER, HEADER, MAGIC, VERSION, check_file
from fastcoref.lexicon.lexicon import open_lexicon
from tests.lexicon.making import bytes_of, listed

FIXTURE = Path(__file__).with_name("version-1.lex")
GOOD = FIXTURE.read_bytes()


def refusal(path, data):
    path.write_bytes(data)
    with pytest.raises(InputError) as caught:
        open_lexicon([path])
    assert caught.value.source == str(path)
    return caught.value.problem


def test_version_1_opens():
    lexicon = open_lexicon([FIXTURE])
    assert lexicon.language == "en"
    assert lexicon.table("gender").lookup(keys_of(["Doctor"]))[0, :4].tolist() == [224, 126, 0, 14]
    assert listed(lexicon, "given-names") == {"zoë": [0, 1, 0, 0]}
    assert listed(lexicon, "paths")["<nsubj _ >obj _ >nmod:poss"] == [1, 0]
    assert bytes_of([FIXTURE]) == GOOD


def test_every_truncation_is_refused(tmp_path):
    for size in [*range(1, 50), *range(50, len(GOOD), 13), len(GOOD) - 1]:
        assert "truncated" in refusal(tmp_path / "a.lex", GOOD[:size])


def test_any_damaged_byte_is_refused(tmp_path):
    for place in [*range(HEADER.size, len(GOOD), 7), *range(len(GOOD) - FOOTER.size, len(GOOD))]:
        damaged = bytearray(GOOD)
        damaged[place] ^= 1 << place % 8
        assert "damaged" in refusal(tmp_path / "a.lex", damaged)


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"", "empty"),
        (b"noun\tpattern\n", "not a fastcoref lexicon"),
        (HEADER.pack(MAGIC, VERSION + 1) + GOOD[HEADER.size :], f"version {VERSION + 1}, newer"),
        (GOOD + b"\n", "damaged"),
    ],
    ids=["empty", "text", "newer", "longer"],
)
def test_the_cause_is_named(tmp_path, data, problem):
    assert problem in refusal(tmp_path / "a.lex", data)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.lex: cannot read the lexicon: No such file"):
        open_lexicon([tmp_path / "gone.lex"])


def test_damage_behind_a_right_checksum_gives_counts_or_a_refusal(tmp_path):
    random = np.random.default_rng(0)
    contents_size = FOOTER.unpack(GOOD[-FOOTER.size :])[0]
    opened = 0
    for number in range(300):
        body = bytearray(GOOD[: -FOOTER.size])
        body[random.integers(HEADER.size, len(body))] = random.choice(list(b'\0\1\x7f\xff09-.,"[{e'))
        path = tmp_path / f"{number}.lex"
        path.write_bytes(body + FOOTER.pack(contents_size, xxhash.xxh3_64_intdigest(body), END_MARK))
        with contextlib.suppress(InputError):
            file, lexicon = check_file(path), open_lexicon([path])
            opened += 1
            for name in file.sections:
                lexicon.table(name).lookup(random.integers(0, 2**64, 50, np.uint64))
                export_table(file, name, io.BytesIO())
            bytes_of([path, path])
    assert 0 < opened < 300
