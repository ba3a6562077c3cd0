"""The parser's filter drops sentences, and never a match."""

import random

import pytest

import fastcoref
from fastcoref.corpus.conllu.blocks import whole_block
from fastcoref.corpus.conllu.reader import parse
from fastcoref.counting.counter import Counter
from fastcoref.counting.parsed.patterns import find_matches
from fastcoref.errors import InputError
from fastcoref.io.sources import find_sources
from fastcoref.languages import get_language
from tests.conftest import ROOT

ENGLISH = get_language("en")
TRIGGERS = Counter(ENGLISH).triggers

WORDS = [
    *[("dog", "NOUN"), ("Ada", "PROPN"), ("saw", "VERB"), ("is", "AUX")] * 3,
    *[("He", "PRON"), ("his", "PRON"), ("of", "ADP"), ("red", "ADJ"), ("to", "PART"), ("we", "PRON")],
]
RARE_WORDS = [("THEMSELVES", "PRON"), ("Mr.", "PROPN"), ("h\u200cer", "PRON"), (" it ", "DET"), ("him", "X")]
SHARED = "nsubj nsubj nsubj ccomp advcl xcomp advmod compound nmod conj cc expl aux appos "
SCHEMES = {
    "spacy": SHARED + "nsubjpass poss poss dobj prep prep pobj pobj pcomp attr agent dative npadvmod relcl",
    "v1": SHARED + "nsubjpass nmod:poss nmod:poss dobj iobj cop case nmod:tmod acl:relcl",
    "v2": SHARED + "nsubj:pass nmod:poss nmod:poss obj iobj obl obl:agent obl:unmarked cop flat",
}


def random_sentence(rng, labels):
    order = rng.sample(range(1, (size := rng.randint(3, 8)) + 1), size)
    heads = {word: rng.choice(order[max(0, i - 3) : i] or [0]) for i, word in enumerate(order)}
    lines = []
    for word, head in sorted(heads.items()):
        form, tag = rng.choice(RARE_WORDS if rng.random() < 0.02 else WORDS)
        feats = rng.choice(["_", "VerbForm=Fin", "VerbForm=Inf"])
        misc = rng.choice(["_", "SpaceAfter=No", "NER=PERSON"])
        label = rng.choice(labels) if head else "root"
        lines.append(f"{word}\t{form}\t_\t{tag}\t_\t{feats}\t{head}\t{label}\t_\t{misc}\n")
    return "".join(lines) + "\n"


def matches_in(batch):
    found = find_matches(batch, ENGLISH).tolist()
    return [(batch.form_start[noun], batch.form_start[cue], *rest) for noun, cue, *rest in found]


def check_filter(data):
    block = whole_block(data, "sample")
    whole, some = parse(block), parse(block, triggers=TRIGGERS)
    assert matches_in(some) == matches_in(whole) != []
    assert len(some) < 0.6 * len(whole)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_no_match_is_lost_in_random_trees(scheme):
    rng, labels = random.Random(1), SCHEMES[scheme].split()
    check_filter("".join(random_sentence(rng, labels) for _ in range(30_000)).encode())


@pytest.mark.parametrize("name", ["gum-dev", "gum-dev.spacy", "litbank-dev.spacy"])
def test_no_match_is_lost_in_real_text(shared_data, name):
    with find_sources([shared_data / f"{name}.conllu.zst"])[0].open() as stream:
        check_filter(stream.read())


@pytest.mark.parametrize(
    ("tag", "head", "label"), [("_", 0, "root"), ("VERB", 1, "ccomp"), ("VERB", 9, "ccomp")]
)
def test_a_sentence_with_a_pronoun_is_checked_though_it_cannot_match(tag, head, label):
    text = f"1\thim\t_\t{tag}\t_\t_\t2\tobj\t_\t_\n2\tsee\t_\t{tag}\t_\t_\t{head}\t{label}\t_\t_\n\n"
    with pytest.raises(InputError):
        parse(whole_block(text.encode(), "sample"), triggers=TRIGGERS)


def test_raw_text_gives_the_lexicon_of_its_whole_parse(tmp_path):
    rng, words = random.Random(2), [form for form, _ in WORDS + RARE_WORDS]
    noise = (" ".join(rng.choices(words, k=rng.randint(1, 6))) + ".\n\n" for _ in range(3000))
    (text := tmp_path / "a.txt").write_text((ROOT / "examples" / "story.txt").read_text() + "".join(noise))
    fastcoref.parse_files(text, saved := tmp_path / "a.conllu")
    assert fastcoref.count(text, tmp_path / "raw.lex").patterns > 20
    fastcoref.count(saved, tmp_path / "saved.lex")
    assert (tmp_path / "raw.lex").read_bytes() == (tmp_path / "saved.lex").read_bytes()
