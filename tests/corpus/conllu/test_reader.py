import numpy as np
import pytest

from fastcoref.corpus.conllu.blocks import whole_block
from fastcoref.corpus.conllu.reader import parse_whole, read_conllu
from fastcoref.corpus.conllu.scanner import MAX_WORDS, Parser, Role
from fastcoref.corpus.conllu.triggers import triggers_of
from fastcoref.corpus.keys import key_of, keys_of
from fastcoref.corpus.tags import flag, ner, pos
from fastcoref.errors import InputError
from tests.corpus.conllu.samples import SAVED_AS, oracle, random_conllu, read, words_of
from tests.notation import conllu


@pytest.mark.parametrize("seed", range(8))
def test_equals_a_plain_reading(seed):
    data = random_conllu(seed)
    assert words_of(parse_whole(data)) == oracle(data)


@pytest.mark.parametrize("variant", SAVED_AS)
def test_a_file_as_users_save_it_reads_as_the_clean_one(variant):
    data = random_conllu(1)
    assert words_of(*read(SAVED_AS[variant](data), size=2000)) == oracle(data)


@pytest.mark.parametrize("seed", range(20))
def test_the_vector_scanner_equals_the_portable_one_on_damaged_files(seed):
    rng = np.random.default_rng(seed)
    data = np.frombuffer(random_conllu(seed), np.uint8).copy()
    data[rng.integers(len(data), size=seed)] = rng.choice(list(b"\t\n\r #1-.\x80\xd8\xe2"), seed)
    block = whole_block(data.tobytes(), "f")
    (fast, fast_problems), (plain, plain_problems) = (
        Parser(portable).parse(block, True, None, True) for portable in (False, True)
    )
    assert fast_problems.tolist() == plain_problems.tolist()
    assert all(np.array_equal(fast[name], plain[name]) for name in fast)
    assert len(fast["speaker"]) + len(fast_problems) == block.own.sentences


def test_triggers_keep_just_the_sentences_that_hold_one():
    data = random_conllu(2)
    whole, (some,) = (
        parse_whole(data),
        read(data, triggers=triggers_of(dict.fromkeys(["her", "öl"], Role.ANYWHERE))),
    )
    wanted = np.logical_or.reduceat(np.isin(whole.key, keys_of(["her", "öl"])), whole.sentence_starts[:-1])
    assert 0 < wanted.sum() < len(wanted)
    assert some.sentences.tolist() == whole.sentences[wanted].tolist()
    rows = np.repeat(wanted, np.diff(whole.sentence_starts))
    assert words_of(some) == [word for word, kept in zip(oracle(data), rows, strict=True) if kept]
    assert len(read(data, triggers=triggers_of({}))[0]) == 0


def test_the_way_back_to_the_lines():
    batch = parse_whole(
        conllu("# newdoc id = a = b\n# sent_id = s1\nHi/INTJ/0/root")
        + b"# newpar\n# newpar_block = p\n# speaker = Ines\n1-2\tIt's\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No\n"
        + conllu("It/PRON/2/nsubj 's/AUX/0/root")
    )
    assert (batch.document_id(0), batch.sent_id(0), batch.sent_id(1)) == ("a = b", "s1", None)
    assert batch.comments(1) == {"newpar": "", "newpar_block": "p", "speaker": "Ines"}
    assert batch.speaker.tolist() == [0, key_of("Ines")]
    assert [batch.line_of(row) for row in range(3)] == [3, 9, 10]
    assert batch.fields(2)[:4] == ["2", "'s", "_", "AUX"]
    assert [fields and fields[1] for fields in map(batch.token_fields, range(3))] == [None, "It's", None]
    assert batch.flags.tolist()[1:] == [flag.PARAGRAPH | flag.CAPITAL, flag.JOINED | flag.NO_SPACE]


@pytest.mark.parametrize(
    "labels",
    [
        "NER=B-PERSON NER=I-PERSON NER=B-GPE NER=O",
        "ner=B-PER ner=E-PER ner=S-LOC _",
        "NE=PER_1 NE=PER_1 NE=LOC_2 _",
    ],
)
def test_names_in_each_notation(labels):
    batch = parse_whole(conllu(" ".join(f"w/X/0/root/{label}" for label in labels.split())))
    assert batch.ner.tolist() == [ner.PERSON, ner.PERSON, ner.PLACE, ner.NONE]
    assert (batch.flags == flag.NAME_START).tolist() == [True, False, True, False]


@pytest.mark.parametrize("tags", ["_\t{}", "{}\t_", "{0}\t{0}"])
def test_penn_tags_stand_in_for_upos_and_feats(tags):
    words = [("Cats", "NNS", 3, "nsubj"), ("were", "VBD", 3, "aux"), ("eating", "VBG", 0, "root")]
    lines = [
        f"{number}\t{form}\t_\t{tags.format(tag)}\t_\t{head}\t{label}\t_\t_\n"
        for number, (form, tag, head, label) in enumerate(words, 1)
    ]
    batch = parse_whole("".join(lines).encode())
    assert batch.pos.tolist() == [pos.NOUN, pos.AUX, pos.VERB]
    assert batch.flags.tolist() == [
        flag.PLURAL | flag.CAPITAL,
        flag.FINITE | flag.PAST,
        flag.NONFINITE | flag.GERUND,
    ]


@pytest.mark.parametrize("label", ["obj", "conj", "prep", "compound"])
@pytest.mark.parametrize("step", [-1, 1])
def test_the_longest_sentence_as_one_chain(label, step):
    heads = [(word + step) % (MAX_WORDS + 1) for word in range(1, MAX_WORDS + 1)]
    words = [f"Ada/PROPN/{head}/{label if head else 'ROOT'}/NER=I-PERSON" for head in heads]
    (batch,) = read(conllu(" ".join(words)))
    assert len(batch) == MAX_WORDS
    assert np.count_nonzero(batch.head < 0) == 1


@pytest.mark.parametrize("data", [b"", b"\n\n", b"\xef\xbb\xbf", b"# newdoc id = a\n"])
def test_a_file_with_no_sentence_holds_no_document(data):
    batch = parse_whole(data)
    assert (len(batch), batch.document_starts.tolist()) == (0, [0])
    assert words_of(*read(data)) == []


def test_the_validators_files_give_their_words_or_a_clear_error(shared_data):
    paths = sorted((shared_data / "conllu-cases").rglob("*.conllu"))
    refused = {}
    for path in paths:
        try:
            forms = [word[2] for word in words_of(*read_conllu(path))]
        except InputError as error:
            refused[path] = error.line
        else:
            rows = [line.split("\t") for line in path.read_text("utf-8").split("\n")]
            assert forms == [row[1] for row in rows if row[0].isdigit()]
    assert 0 < len(refused) < len(paths)
    assert all(line and path.parent.name != "valid" for path, line in refused.items())
