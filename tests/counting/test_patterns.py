import collections

import pytest

from fastcoref.corpus.conllu.blocks import blocks
from fastcoref.corpus.conllu.reader import parse, parse_whole
from fastcoref.counting.counter import Counter
from fastcoref.counting.matches import format_matches
from fastcoref.counting.parsed.patterns import find_matches, shaped_matches
from fastcoref.counting.parsed.rules import pattern_rules
from fastcoref.counting.parsed.shapes import SHAPES
from fastcoref.io.sources import find_sources
from fastcoref.languages import ENGLISH, PERSIAN
from fastcoref.languages.language import GENDERS
from fastcoref.lexicon.names import noun_texts
from fastcoref.lexicon.schema import PATTERNS
from tests.lexicon.making import batch_of, bytes_of
from tests.notation import conllu


def found(notation, language=ENGLISH):
    batch = batch_of(notation)
    matches = pattern_rules(language).find_matches(batch, language)
    nouns = noun_texts(batch, matches["noun"], language)
    return [
        f"{noun} {PATTERNS[m['pattern']]} {GENDERS[m['gender']]}"
        for noun, m in zip(nouns, matches, strict=True)
    ]


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("John/PROPN/2/nsubj explained/VERB/0/root himself/PRON/2/obj", ["John reflexive masculine"]),
        ("Cars/NOUN/2/nsubj run/VERB/0/root by/ADP/4/case themselves/PRON/2/obl", ["Cars reflexive plural"]),
        (
            "Ann/PROPN/2/nsubj sold/VERB/0/root her/PRON/4/nmod:poss car/NOUN/2/obj",
            ["Ann possessive feminine"],
        ),
        ("Ann/PROPN/2/nsubj sold/VERB/0/ROOT her/PRON/4/poss car/NOUN/2/dobj", ["Ann possessive feminine"]),
        (
            "Ann/PROPN/3/nsubj:pass was/AUX/3/aux:pass met/VERB/0/root by/ADP/6/case her/PRON/6/nmod:poss "
            "son/NOUN/3/obl:agent",
            ["Ann possessive feminine"],
        ),
        ("IBM/PROPN/2/nsubj said/VERB/0/root it/PRON/4/nsubj won/VERB/2/ccomp", ["IBM nominative neutral"]),
        ("He/PRON/4/nsubj is/AUX/4/cop a/DET/4/det father/NOUN/0/root", ["father predicate masculine"]),
        ("He/PRON/2/nsubj is/AUX/0/ROOT a/DET/4/det father/NOUN/2/attr", ["father predicate masculine"]),
        (
            "Al/PROPN/2/nsubj said/VERB/0/root he/PRON/5/nsubj was/AUX/5/cop king/NOUN/2/ccomp",
            ["Al nominative masculine", "king predicate masculine"],
        ),
        (
            "He/PRON/3/nsubj is/AUX/3/cop king/NOUN/0/root and/CCONJ/7/cc she/PRON/7/nsubj is/AUX/7/cop "
            "queen/NOUN/3/conj",
            ["king predicate masculine", "queen predicate feminine"],
        ),
        ("Mr./PROPN/2/nmod:desc Johnson/PROPN/0/root", ["Johnson designator masculine"]),
        ("Ms./PROPN/2/compound Ada/PROPN/3/compound Byron/PROPN/0/root", ["Ada Byron designator feminine"]),
        (
            "Mrs/NOUN/3/nsubj Li/PROPN/1/flat hurt/VERB/0/root herself/PRON/3/obj",
            ["Li designator feminine", "Li reflexive feminine"],
        ),
    ],
)
def test_matches(notation, expected):
    assert found(notation) == expected


@pytest.mark.parametrize(
    "notation",
    [
        "Al/PROPN/4/nsubj and/CCONJ/3/cc Bo/PROPN/1/conj hurt/VERB/0/root themselves/PRON/4/obj",
        "He/PRON/3/nsubj is/AUX/3/cop judge/NOUN/0/root and/CCONJ/5/cc jury/NOUN/3/conj",
        "He/PRON/2/nsubj hurt/VERB/0/root himself/PRON/2/obj",
        "Al/PROPN/2/nsubj saw/VERB/0/root her/PRON/2/obj",
        "Al/PROPN/2/nsubj saw/VERB/0/root sons/NOUN/2/obj of/ADP/6/case her/PRON/6/nmod:poss ex/NOUN/3/nmod",
        "Al/PROPN/2/nsubj sat/VERB/0/root for/SCONJ/6/mark it/PRON/6/nsubj to/PART/6/mark end/VERB/2/advcl",
        "Al/PROPN/2/nsubj saw/VERB/0/root it/PRON/4/nsubj fall/VERB/2/ccomp/_/VerbForm=Inf",
        "Al/PROPN/2/nsubj made/VERB/0/root it/PRON/4/nsubj clear/ADJ/2/ccomp",
        "Al/PROPN/2/nsubj said/VERB/0/root IT/NOUN/4/nsubj won/VERB/2/ccomp",
        "He/PRON/4/nsubj is/AUX/4/cop in/ADP/4/case town/NOUN/0/root",
        "He/PRON/2/nsubj is/AUX/0/ROOT in/ADP/2/prep town/NOUN/3/pobj",
        "He/PRON/3/nsubj is/AUX/3/cop tall/ADJ/0/root",
        "himself/PRON/0/obj",
        "Mr./PROPN/0/compound",
    ],
)
def test_near_misses(notation):
    assert found(notation) == []


MAYOR_CAME = "شهردار/NOUN/2/nsubj آمد/VERB/0/root"
HE_SAID = "وی/PRON/2/nsubj گفت/VERB/0/root"


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        (f"{MAYOR_CAME}\n{HE_SAID}\n{HE_SAID}", ["شهردار nominative masculine"]),
        (f"{MAYOR_CAME}\n# newdoc\n{HE_SAID}", []),
        ("ایران/PROPN/0/root و/CCONJ/3/cc متحدان/NOUN/1/conj آن/PRON/3/nmod", ["ایران possessive neutral"]),
        ("کتابی/NOUN/0/root که/SCONJ/4/mark آن/PRON/4/obj خواندم/VERB/1/acl", ["کتابی reflexive neutral"]),
        ("آنها/PRON/2/nsubj معلم/NOUN/0/root هستند/AUX/2/cop", ["معلم predicate plural"]),
        ("او/PRON/3/nsubj در/ADP/3/case خانه/NOUN/0/root است/AUX/3/cop", []),
        ("دولت/NOUN/4/nsubj کتاب/NOUN/4/obj او/PRON/2/nmod:poss خرید/VERB/0/root", []),
    ],
)
def test_persian(notation, expected):
    assert found(notation, PERSIAN) == expected


def test_the_listing_gives_place_and_sentence():
    batch = batch_of("""
        Hi/INTJ/0/root
        # text = Ann sold "her" car
        Ann/PROPN/2/nsubj sold/VERB/0/root her/PRON/4/nmod:poss car/NOUN/2/obj
        =A1/NOUN/2/nsubj ate/VERB/0/root Itself/PRON/2/obj/SpaceAfter=No ./PUNCT/2/punct
    """)
    assert format_matches(batch, find_matches(batch, ENGLISH), ENGLISH).decode().splitlines() == [
        'ann\tpossessive\tfeminine\ther\t<text>\t4\t"Ann sold ""her"" car"\t',
        "'=a1\treflexive\tneutral\tItself\t<text>\t9\t'=A1 ate Itself.\t",
    ]


@pytest.mark.parametrize(
    ("shape", "sentence"),
    [
        ("counted", "nurse/NOUN/2/nsubj lost/VERB/0/root his/PRON/4/nmod:poss hat/NOUN/2/obj"),
        (
            "owned subject",
            "His/PRON/2/nmod:poss nurse/NOUN/3/nsubj lost/VERB/0/root his/PRON/5/nmod:poss hat/NOUN/3/obj",
        ),
        (
            "object pronoun",
            "nurse/NOUN/2/nsubj gave/VERB/0/root him/PRON/2/iobj his/PRON/5/nmod:poss hat/NOUN/2/obj",
        ),
        (
            "plural noun",
            "years/NOUN/2/nsubj/_/Number=Plur aged/VERB/0/root her/PRON/4/nmod:poss face/NOUN/2/obj",
        ),
        ("pronoun first", "He/PRON/2/nsubj left/VERB/3/ccomp said/VERB/0/root Bo/PROPN/3/nsubj"),
    ],
)
def test_shapes_whose_pronoun_mostly_means_another_are_not_counted(shape, sentence):
    batch = batch_of(sentence)
    assert [SHAPES[found] for found in shaped_matches(batch, ENGLISH)[1]] == [shape]
    assert len(find_matches(batch, ENGLISH)) == (shape == "counted")


def plain_matches(rows):
    """The four pronoun patterns, read straight from one sentence's fields: (noun, pronoun, pattern)."""
    below = collections.defaultdict(list)
    for row in rows:
        below[row[6]].append(row)

    def dependents(row, *relations):
        return [r for r in below[row[0]] if r[7].split(":")[0] in relations and r[7] != "nsubj:outer"]

    def is_conjunct(row):
        return row[7] == "conj" and row[3] not in ("VERB", "AUX") and not dependents(row, "nsubj", "cop")

    def counts(row):
        return row[3] in ("NOUN", "PROPN") and not any(map(is_conjunct, [row, *below[row[0]]]))

    def among(rows, forms):
        return [row for row in rows if row[1].lower() in forms.split() and row[3] == "PRON"]

    for verb in rows:
        if counts(verb) and dependents(verb, "cop") and not dependents(verb, "case"):
            yield from ((verb, p, "predicate") for p in among(dependents(verb, "nsubj"), "he she it they"))
        for noun in filter(counts, dependents(verb, "nsubj")):
            objects = dependents(verb, "obj", "iobj", "obl")
            yield from ((noun, p, "reflexive") for p in among(objects, "himself herself itself themselves"))
            owners = [row for owned in objects for row in below[owned[0]] if row[7] == "nmod:poss"]
            yield from ((noun, p, "possessive") for p in among(owners, "his her its their"))
            for clause in dependents(verb, "ccomp", "advcl"):
                if any("VerbForm=Fin" in row[5] for row in [clause, *dependents(clause, "aux", "cop")]):
                    yield from (
                        (noun, p, "nominative") for p in among(dependents(clause, "nsubj"), "he she it they")
                    )


def test_a_treebank_gives_what_a_plain_reading_gives(shared_data):
    with find_sources([shared_data / "gum-dev.conllu.zst"])[0].open() as stream:
        data = stream.read()
    expected = collections.Counter()
    for sentence in data.decode().split("\n\n"):
        rows = [line.split("\t") for line in sentence.split("\n") if line.split("\t")[0].isdigit()]
        expected.update((noun[1], pronoun[1], pattern) for noun, pronoun, pattern in plain_matches(rows))
    batch = parse_whole(data)
    found, shapes = shaped_matches(batch, ENGLISH)
    assert found[shapes == 0].tolist() == find_matches(batch, ENGLISH).tolist()
    matches = [(batch.form(n), batch.form(c), PATTERNS[p]) for n, c, p, _ in found.tolist()]
    assert expected.total() > 100
    assert collections.Counter(match for match in matches if match[2] != "designator") == expected


@pytest.mark.parametrize("contexts", [False, True])
def test_blocks_lead_ins_and_triggers_change_nothing(tmp_path, contexts):
    sentence = "N{0}/NOUN/2/nsubj said/VERB/0/root he/PRON/4/nsubj lost/VERB/2/ccomp "
    sentence += "his/PRON/6/nmod:poss w{0}/NOUN/4/obj"
    data = conllu(
        "\n".join(sentence.format(i % 500) + "\nRain/NOUN/2/nsubj fell/VERB/0/root" for i in range(9000))
    )
    (tmp_path / "endless.conllu").write_bytes(data)
    whole, *threads = (Counter(ENGLISH, contexts=contexts) for _ in range(3))
    whole.add(parse_whole(data))
    with open(tmp_path / "endless.conllu", "rb") as stream:
        for number, block in enumerate(blocks(stream, "endless")):
            threads[number % 2].add(parse(block, triggers=whole.triggers))
    assert number >= 2
    assert bytes_of(threads) == bytes_of([whole])
