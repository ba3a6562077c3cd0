from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
import pytest
from xopen import xopen

from fastcoref.corpus.batch import Batch, Place
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.corpus.conllu.scanner import MAX_WORDS
from fastcoref.corpus.keys import form_keys
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.errors import InputError
from fastcoref.io.archive import read_archive, write_archive
from fastcoref.parsing.builtin.network import KIND, Network, bundled_path, load_network, read_network
from fastcoref.parsing.builtin.network_kernel import OUTPUTS
from tests.conftest import ROOT
from tests.parsing.builtin.network_oracle import Oracle, arc_scores, projective_trees

EXAMPLES = {"en": "story.conllu", "fa": "story-fa.conllu"}
COLUMNS = ("head", "pos", "rel", "ner", "flags")
ODD_WORDS = (
    "the|of|and|.|,|“|”|’s|-|Mary|SAW|her|İstanbul|McCain|@mary_2|[USER]|1,999.50|😀|\u200c|"
    "۱۴۰۲|كتاب‌ها|را|که|می رود|"
    f"naïve|Σίσυφος|東京|zorbled|{'long' * 30}|{'İ' * 40}"
).split("|")

languages = pytest.mark.parametrize("lang", EXAMPLES)


def blank(sentences):
    forms = [form if isinstance(form, bytes) else form.encode() for words in sentences for form in words]
    offsets = np.cumsum([0, *map(len, forms)]).astype(np.uint32)
    data = np.frombuffer(b"".join(forms) + b" ", np.uint8)
    key, flags = form_keys(data, offsets[:-1], offsets[1:])
    starts = np.cumsum([0, *map(len, sentences)]).astype(np.int32)
    columns = (
        np.zeros(len(key), np.int32),
        *np.zeros((3, len(key)), np.uint8),
        flags,
        offsets[:-1],
        offsets[1:],
    )
    return Batch(
        Place(),
        data,
        key,
        *columns,
        starts,
        np.zeros(len(sentences), np.uint64),
        np.int32([0, len(sentences)]),
    )


def annotated(network, sentences, **options):
    network.annotate(batch := blank(sentences), **options)
    return batch


def with_outputs(network, sentences, **options):
    outputs = np.zeros((sum(map(len, sentences)), OUTPUTS), np.int16)
    return annotated(network, sentences, outputs=outputs, **options), outputs


def example(lang):
    batch = parse_whole((ROOT / "examples" / EXAMPLES[lang]).read_bytes())
    return [[batch.form(row) for row in range(*bounds)] for bounds in pairwise(batch.sentence_starts)]


def nonsense(lengths):
    random = Random(0)
    return [random.choices(ODD_WORDS, k=length) for length in lengths]


def own_heads(batch):
    return np.where(batch.head < 0, np.arange(len(batch)), batch.head)


def assert_valid(batch):
    assert np.array_equal(batch.head < 0, batch.rel == rel.ROOT)
    assert batch.pos.max() <= pos.PUNCT
    assert batch.rel.max() <= rel.PUNCT
    assert batch.ner.max() <= ner.OTHER
    top = own_heads(batch)
    for _ in range(len(batch).bit_length()):
        top = top[top]
    for start, end in pairwise(batch.sentence_starts):
        (root,) = start + np.flatnonzero(batch.head[start:end] < 0)
        assert (top[start:end] == root).all()
        names, opens = batch.ner[start:end], batch.flags[start:end] & flag.NAME_START != 0
        assert np.where(opens, names > 0, (names == 0) | (names == np.r_[0, names[:-1]])).all()


def test_a_sentence_gets_its_tags_names_and_tree():
    batch = annotated(load_network("en"), [["Marie", "Curie", "left", "her", "books", "in", "Paris", "."]])
    assert batch.head.tolist() == [2, 0, -1, 4, 2, 6, 2, 2]
    assert batch.rel.tolist() == [
        rel.NSUBJ,
        rel.FLAT,
        rel.ROOT,
        rel.NMOD_POSS,
        rel.OBJ,
        rel.CASE,
        rel.OBL,
        rel.PUNCT,
    ]
    assert batch.ner.tolist() == [ner.PERSON, ner.PERSON, 0, 0, 0, 0, ner.PLACE, 0]
    assert batch.flags[0] == flag.CAPITAL | flag.SINGULAR | flag.NAME_START
    assert batch.flags[4] == flag.PLURAL


@pytest.mark.parametrize("name", ["Rose", "Zorblina", "Ann_Lee", "@ann", "[CUSTOMER]"])
def test_an_odd_name_is_a_person(name):
    batch = annotated(load_network("en"), [[name, "lost", "her", "keys", "."]])
    assert (batch.pos[0], batch.rel[0], batch.ner[0]) == (pos.PROPN, rel.NSUBJ, ner.PERSON)


def test_persian_spellings_are_one_word():
    spellings = ["کتاب‌ها", "را", "می‌خواند"], ["كتاب ها", "را", "مي خواند"], ["کتابها", "را", "میخواند"]
    first, *others = (with_outputs(load_network("fa"), [words])[1] for words in spellings)
    assert all(np.array_equal(first, other) for other in others)


@languages
def test_the_portable_code_gives_the_same_bits(lang):
    sentences = example(lang) + nonsense([1, 2, 7, 8, 9, 40, 256, 300])
    (fast, fast_outputs), (plain, outputs) = (
        with_outputs(load_network(lang), sentences, portable=p) for p in (False, True)
    )
    assert np.array_equal(fast_outputs, outputs)
    assert all(np.array_equal(getattr(fast, column), getattr(plain, column)) for column in COLUMNS)


@languages
def test_scores_are_close_to_those_in_floating_point(lang):
    oracle, same_relation = Oracle(lang), []
    for forms in [*example(lang), *([word] for word in ODD_WORDS)]:
        batch, outputs = blank([forms]), np.zeros((len(forms), OUTPUTS), np.int16)
        batch.flags[1::3] |= flag.NO_SPACE
        batch.flags[2::4] |= flag.JOINED
        wanted = oracle.outputs(forms, batch.flags)
        load_network(lang).annotate(batch, outputs=outputs)
        assert np.sqrt(np.mean((outputs / 256 - wanted) ** 2, axis=1)).max() < 0.25
        relations = oracle.relations(wanted, own_heads(batch))[:, : rel.PUNCT + 1].argmax(axis=1)
        same_relation += (relations == batch.rel)[batch.head >= 0].tolist()
    assert np.mean(same_relation) > 0.95


def test_the_tree_is_the_best_projective_one():
    batch, outputs = with_outputs(load_network("en"), nonsense([2, 3, 4, 5, 6] * 20))
    mended = 0
    for start, end in pairwise(batch.sentence_starts):
        scores, words = arc_scores(outputs[start:end]), np.arange(end - start)
        heads = own_heads(batch)[start:end] - start
        trees = [[tree[word] for word in words] for tree in projective_trees(0, len(words))]
        assert heads.tolist() in trees
        assert scores[words, heads].sum() == scores[words, trees].sum(axis=1).max()
        mended += (scores.argmax(axis=1) != heads).any()
    assert mended > 10


@languages
def test_a_sentence_does_not_depend_on_its_batch_or_thread(lang):
    network, sentences = load_network(lang), nonsense([60, 3, 25]) + example(lang)
    whole = annotated(network, sentences)
    with ThreadPoolExecutor(4) as pool:
        singles = list(pool.map(lambda words: annotated(network, [words]), sentences))
    for alone, (start, end) in zip(singles, pairwise(whole.sentence_starts), strict=True):
        assert np.array_equal(own_heads(alone), own_heads(whole)[start:end] - start)
        assert all(np.array_equal(getattr(alone, c), getattr(whole, c)[start:end]) for c in COLUMNS[1:])


@languages
def test_any_words_become_one_tree(lang):
    random = Random(1)
    noise = [[random.randbytes(random.randrange(9)) for _ in range(50)] for _ in range(20)]
    assert_valid(
        annotated(load_network(lang), noise + nonsense([*range(1, 40), 255, 256, 257, 513, MAX_WORDS]))
    )


def test_only_the_wanted_sentences_are_parsed_and_the_others_are_flat():
    sentences = example("en") + nonsense([300, 1, 300])
    wanted = np.arange(len(sentences)) % 2 == 0
    whole, some = (annotated(load_network("en"), sentences, wanted=mask) for mask in (None, wanted))
    rows = np.repeat(wanted, np.diff(whole.sentence_starts))
    assert_valid(some)
    assert all(np.array_equal(getattr(some, c)[rows], getattr(whole, c)[rows]) for c in COLUMNS)
    assert set(some.rel[~rows]) == {rel.ROOT, rel.DEP}
    assert set(some.pos[~rows]) == {pos.X}
    with pytest.raises(ValueError, match="an entry for each sentence"):
        annotated(load_network("en"), sentences, wanted=wanted[1:])


def test_words_that_came_before_change_no_score():
    """There are more than the cache holds, and many differ only in case, length or spacing."""
    random = Random(2)
    words = ["".join(random.choices("aA\0é", k=random.randrange(16))) for _ in range(20_000)]
    batch = blank([random.choices(words, k=10) for _ in range(3000)])
    batch.flags[:] = np.random.default_rng(0).choice([0, flag.NO_SPACE, flag.JOINED], len(batch))
    used, scores = read_network(bundled_path("fa")), np.zeros((len(batch), OUTPUTS), np.int16)
    used.annotate(batch, outputs=scores)
    for sentence in (1000, 2000, 2999):
        alone, rows = np.zeros_like(scores), slice(*batch.sentence_starts[sentence : sentence + 2])
        read_network(bundled_path("fa")).annotate(batch, np.arange(3000) == sentence, outputs=alone)
        assert np.array_equal(alone[rows], scores[rows])
    again = np.zeros_like(scores)
    used.annotate(batch, np.arange(3000) >= 1500, outputs=again)
    assert np.array_equal(again[len(batch) // 2 :], scores[len(batch) // 2 :])


def test_an_empty_batch_is_left_alone():
    assert len(annotated(load_network("en"), [])) == 0


@pytest.mark.parametrize("column", ["form_end", "sentence_starts"])
def test_a_batch_that_points_outside_itself_is_refused(column):
    batch = blank([["Hello", "there"]])
    with pytest.raises(ValueError, match="outside the batch"):
        load_network("en").annotate(replace(batch, **{column: getattr(batch, column) + 100}))


@pytest.fixture(scope="module")
def small_file():
    header, arrays = read_archive(bundled_path("fa"), KIND)
    return header, arrays | {"keys": arrays["keys"][:100], "rows": arrays["rows"][:100]}


@pytest.mark.parametrize("extreme", [False, True])
def test_no_weights_can_break_a_tree_or_part_the_two_kernels(small_file, extreme):
    header, arrays = small_file
    random, arrays = np.random.default_rng(0), dict(arrays)
    for name in sorted(arrays.keys() - {"keys", "tag_pos"}):
        limits, shape = np.iinfo(arrays[name].dtype), arrays[name].shape
        values = (
            random.choice([limits.min, limits.max], shape)
            if extreme
            else random.integers(limits.min, limits.max, shape)
        )
        arrays[name] = values.astype(limits.dtype)
    network, sentences = Network(header, arrays), nonsense([1, 5, 30, 256])
    fast, plain = annotated(network, sentences), annotated(network, sentences, portable=True)
    assert_valid(fast)
    assert all(np.array_equal(getattr(fast, column), getattr(plain, column)) for column in COLUMNS)


@pytest.mark.parametrize(
    ("header", "arrays", "message"),
    [
        ({"design": 99}, {}, "design is 99"),
        ({"layers": 9}, {}, "is missing"),
        ({"layers": "3"}, {}, "number of layers"),
        ({}, {"rows": np.zeros((99, 64), np.int8)}, "wrong shape"),
        ({}, {"keys": np.zeros(0, np.uint64)}, "number of features"),
        ({}, {"outputs.weights": np.zeros((384, 128), np.float32)}, "wrong type"),
        ({}, {"tag_pos": np.full(64, 200, np.uint8)}, "no part of speech"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(small_file, tmp_path, header, arrays, message):
    write_archive(tmp_path / "bad.parser", KIND, small_file[0] | header, small_file[1] | arrays)
    with pytest.raises(InputError, match=f"bad.parser.*{message}"):
        read_network(tmp_path / "bad.parser")


def test_a_truncated_file_is_refused(tmp_path):
    (tmp_path / "cut.parser").write_bytes(bundled_path("fa").read_bytes()[:100_000])
    with pytest.raises(InputError, match="truncated or damaged"):
        read_network(tmp_path / "cut.parser")


@pytest.mark.parametrize(
    ("lang", "file", "floor"),
    [("en", "gum-dev", 0.82), ("en", "treebanks/ewt-dev", 0.84), ("fa", "persian-ud/perdt-dev", 0.75)],
)
def test_las_on_gold_words(shared_data, lang, file, floor):
    with xopen(shared_data / f"{file}.conllu.zst", "rb", threads=0) as stream:
        gold = parse_whole(stream.read())
    columns = {column: np.zeros_like(getattr(gold, column)) for column in COLUMNS[:-1]}
    ours = replace(gold, flags=gold.flags & (flag.NO_SPACE | flag.JOINED), **columns)
    load_network(lang).annotate(ours)
    assert_valid(ours)
    assert np.mean((ours.head == gold.head) & (ours.rel == gold.rel)) > floor
