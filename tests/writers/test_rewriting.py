import json
import random

import pytest

from fastcoref.writers.formats import SCOPES
from tests.writers.stated_links import story, write

MARTA = "Marta/NNP/2/nsubj left/VBD/0/root"
TWINS = "The/DET/2/det twins/NNS/3/nsubj left/VBD/0/root"
STUDENT = "A/DET/2/det student/NN/3/nsubj left/VBD/0/root"


def rewritten(*sentences, **options):
    """The last sentence, which is a paragraph of its own."""
    notation = "\n".join([*sentences[:-1], "# newpar", sentences[-1]])
    return write(story(notation), "text", **options).split("\n\n")[-1].removesuffix("\n")


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Her/PRON/2/nmod:poss/To=Marta keys/NNS/3/nsubj fell/VBD/0/root", "Marta's keys fell"),
        ("Bo/NNP/2/nsubj gave/VBD/0/root her/PRON/2/iobj/To=Marta keys/NNS/2/obj", "Bo gave Marta keys"),
        ("Bo/NNP/2/nsubj took/VBD/0/root hers/PRON/2/obj/To=Marta", "Bo took Marta's"),
        ("She/PRON/3/nsubj/To=Marta +'s/AUX/3/cop late/ADJ/0/root", "Marta is late"),
        ("She/PRON/3/nsubj/To=Marta +’s/AUX/3/aux gone/VBN/0/root", "Marta has gone"),
        ("She/PRON/3/nsubj:pass/To=Marta +'s/AUX/3/aux:pass paid/VBN/0/root", "She's paid"),  # or "has"
        ("She/PRON/3/nsubj:pass/To=Marta +'s/AUX/3/aux:pass retired/VBN/0/root", "Marta has retired"),
        ("She/PRON/3/nsubj/To=Marta +'s/AUX/3/aux engaged/VBN/0/root", "Marta is engaged"),
        (
            "She/PRON/4/nsubj/To=Marta +'d/AUX/4/aux never/ADV/4/advmod gone/VBN/0/root",
            "Marta had never gone",
        ),
        ("She/PRON/3/nsubj/To=Marta +'d/AUX/3/aux go/VB/0/root", "Marta would go"),
        ("She/PRON/3/nsubj/To=Marta +'ll/AUX/3/aux go/VB/0/root", "Marta will go"),
        ("SHE/PRON/2/nsubj/To=Marta WON/VBD/0/root", "MARTA WON"),
        ("She/PRON/2/nsubj/To=Marta hurt/VBD/0/root herself/PRON/2/obj/To=She", "Marta hurt herself"),
        ("She/PRON/3/nsubj/To=Marta is/AUX/3/cop Marta/NNP/0/root", "She is Marta"),
        ("It/PRON/2/expl/To=Marta rained/VBD/0/root", "It rained"),
        ("he/PRON/4/nsubj or/CCONJ/3/cc she/PRON/1/conj/To=Marta won/VBD/0/root", "he or she won"),
        (
            "Late/ADJ/0/root +,/PUNCT/3/punct is/AUX/1/parataxis she/PRON/3/nsubj/To=Marta +?/PUNCT/1/punct",
            "Late, is she?",
        ),
    ],
)
def test_a_name_takes_the_pronouns_place(sentence, expected):
    assert rewritten(MARTA, sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "Bo/NNP/2/nsubj took/VBD/0/root their/PRON/4/nmod:poss/To=twins hats/NNS/2/obj",
            "Bo took the twins' hats",
        ),
        (
            "Now/ADV/4/advmod they/PRON/4/nsubj/To=twins +'re/AUX/4/cop late/ADJ/0/root",
            "Now the twins are late",
        ),
        ("They/PRON/2/nsubj/To=twins sing/VBP/0/root", "The twins sing"),
    ],
)
def test_plurals(sentence, expected):
    assert rewritten(TWINS, sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("They/PRON/3/nsubj/To=student +'re/AUX/3/cop late/ADJ/0/root", "The student is late"),
        ("Were/AUX/3/cop they/PRON/3/nsubj/To=student late/ADJ/0/root", "Was the student late"),
        ("They/PRON/2/nsubj/To=student cried/VBD/0/root", "The student cried"),
        ("They/PRON/3/nsubj/To=student can/AUX/3/aux go/VB/0/root", "The student can go"),
        (
            "They/PRON/2/nsubj/To=student study/VBP/0/root and/CCONJ/4/cc teach/VBP/2/conj",
            "The student studies and teaches",
        ),
        (
            "They/PRON/4/nsubj/To=student do/AUX/4/aux +n't/PART/4/advmod sing/VB/0/root "
            "or/CCONJ/6/cc play/VB/4/conj",
            "The student doesn't sing or play",
        ),
        ("They/PRON/2/nsubj/To=student ran/VERB/0/root", "They ran"),  # no tense is given
    ],
)
def test_the_verb_agrees_after_singular_they(sentence, expected):
    assert rewritten(STUDENT, sentence) == expected


@pytest.mark.parametrize(
    ("phrase", "head", "expected"),
    [
        ("Ann/NNP/0/root Lee/NNP/1/flat +,/PUNCT/5/punct a/DET/5/det vet/NN/1/appos", "Ann", "Ann Lee's"),
        (
            "An/DET/3/det old/ADJ/3/amod vet/NN/0/root who/PRON/5/nsubj sang/VBD/3/acl:relcl",
            "vet",
            "the old vet's",
        ),
        ("Another/DET/2/det vet/NN/0/root in/ADP/4/case town/NN/2/nmod", "vet", "the other vet's"),
        ("The/DET/2/det king/NN/0/root of/ADP/4/case Spain/NNP/2/nmod", "king", "the king of Spain's"),
        ("Two/NUM/2/nummod men/NNS/0/root", "men", "the two men's"),
        ("Farmers/NNS/2/nsubj left/VBD/0/root", "Farmers", "the farmers'"),
        ("Farmers/NNS/2/nsubj work/VBP/0/root", "Farmers", "farmers'"),
        ("French/ADJ/2/amod vets/NNS/0/root", "vets", "French vets'"),
        ("The/DET/3/det shy/ADJ/3/amod Bo/NNP/0/root/NER=B-PERSON", "Bo", "Bo's"),
        ("James/NNP/0/root", "James", "James's"),
        ("Bo/NNP/3/nmod:poss +’s/PART/1/case dog/NN/0/root", "Bo", "Bo’s"),
        ("Veteran/ADJ/2/amod singer/NN/3/compound Bo/NNP/0/root", "Bo", "Bo's"),
        ("The/DET/2/det vet/NN/0/root +,/PUNCT/4/punct Bo/NNP/2/appos/To=vet", "vet", "Bo's"),
        (
            "Bo/NNP/0/root +,/PUNCT/4/punct a/DET/4/det vet/NN/1/appos +,/PUNCT/8/punct and/CCONJ/8/cc "
            "a/DET/8/det nurse/NN/1/conj",
            "Bo",
            "Bo and the nurse's",
        ),
        ("My/PRON/2/nmod:poss son/NN/0/root", "son", "my son's"),
        ("Every/DET/2/det vet/NN/0/root", "vet", "his"),
        ("How/ADV/2/advmod much/ADJ/3/amod tea/NN/0/root", "tea", "his"),
        ("A/DET/3/det Mr./NNP/3/compound Lee/NNP/0/root", "Lee", "Mr. Lee's"),
        ("Her/PRON/2/nmod:poss son/NN/0/root", "son", "his"),
        ("He/PRON/2/nsubj left/VBD/0/root", "He", "his"),
    ],
)
def test_short_names(phrase, head, expected):
    pronoun = "their" if "NNS" in phrase or "CCONJ" in phrase else "his"
    assert (
        rewritten(phrase, f"in/ADP/3/case {pronoun}/PRON/3/nmod:poss/To={head} hat/NN/0/root")
        == f"in {expected} hat"
    )


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("Lidl/NNP/3/nmod:poss/NER=B-ORG +'s/PART/1/case/NER=I-ORG van/NN/0/root", "Lidl grew"),
        ("Lidl/NNP/0/root/NER=B-ORG +'s/PART/1/case/NER=I-ORG", "Lidl's grew"),
    ],
)
def test_a_possessors_ending_is_no_part_of_its_name(phrase, expected):
    assert rewritten(phrase, "It/PRON/2/nsubj/To=Lidl grew/VBD/0/root") == expected


@pytest.mark.parametrize(
    ("before", "verb", "expected"),
    [
        ("Canoes/NNS/2/nsubj arrived/VBD/0/root", "sank/VBD", "The canoes sank"),
        ("Canoes/NNS/2/nsubj arrived/VBD/0/root", "float/VBP", "Canoes float"),
        ("Canoes/NNS/3/nsubj:pass were/VBD/3/aux:pass invented/VBN/0/root", "spread/VBD", "Canoes spread"),
        ("Canoes/NNS/3/nsubj were/VBD/3/cop cheap/ADJ/0/root", "spread/VBD", "Canoes spread"),
    ],
)
def test_a_plural_that_means_its_kind_stays_bare(before, verb, expected):
    assert rewritten(before, f"They/PRON/2/nsubj/To=Canoes {verb}/0/root") == expected


def test_a_contract_keeps_its_name_for_itself():
    before = "This/DET/2/det Agreement/NNP/3/nsubj binds/VBP/0/root"
    assert rewritten(before, "It/PRON/2/nsubj/To=Agreement ends/VBP/0/root") == "This Agreement ends"


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("It/PRON/2/nsubj/To=Zenith grew/VBD/0/root", "Zenith, Inc. grew"),
        ("Sell/VB/0/root it/PRON/1/obj/To=Zenith +./PUNCT/1/punct", "Sell Zenith, Inc."),
    ],
)
def test_a_firms_name_is_copied_whole(sentence, expected):
    firm = "Zenith/NNP/4/nsubj/NER=B-ORG +,/PUNCT/3/punct/NER=I-ORG Inc./NNP/1/flat/NER=I-ORG won/VBD/0/root"
    assert rewritten(firm, sentence) == expected


def test_capitals_may_lengthen_a_name():
    assert rewritten("Strauß/NNP/0/root", "HE/PRON/2/nsubj/To=Strauß WON/VBD/0/root") == "STRAUSS WON"


@pytest.mark.parametrize("letters", [81, 10_000])
def test_a_very_long_name_is_not_copied(letters):
    name = "Ж" * letters + "!"
    assert rewritten(f"{name}/NNP/0/root", f"He/PRON/2/nsubj/To={name} won/VBD/0/root") == "He won"


def test_a_pronoun_inside_a_name_is_replaced_too():
    son = "Her/PRON/2/nmod:poss/To=Marta son/NN/3/nsubj came/VBD/0/root"
    assert rewritten(MARTA, son, "He/PRON/2/nsubj/To=son sang/VBD/0/root") == "Marta's son sang"


def test_my_son_is_no_name_in_another_mouth():
    quoted = "“/PUNCT/3/punct +My/PRON/3/nmod:poss son/NN/0/root +”/PUNCT/3/punct"
    assert rewritten(quoted, "He/PRON/2/nsubj/To=son sang/VBD/0/root") == "He sang"


def test_the_fullest_name_stands_for_the_entity():
    before = ["Ann/NNP/0/root Lee/NNP/1/flat", "Lee/NNP/0/root/To=Ann", "The/DET/2/det vet/NN/0/root/To=Lee"]
    assert rewritten(*before, "She/PRON/2/nsubj/To=vet sang/VBD/0/root") == "Ann Lee sang"


@pytest.mark.parametrize(
    ("fuller", "short", "expected"),
    [
        ("Ann/NNP/0/root Lee/NNP/1/flat", "Nan", "Nan"),
        ("Ann/NNP/0/root Lee/NNP/1/flat", "Ann", "Ann Lee"),
        ("Ann/NNP/0/root Lee/NNP/1/flat", "AL", "Ann Lee"),
        ("ANN/NNP/0/root LEE/NNP/1/flat", "AL", "AL"),
    ],
)
def test_a_name_gives_way_only_to_one_that_it_is_short_for(fuller, short, expected):
    before = [fuller, f"{short}/NNP/0/root/To={fuller[:3]}"]
    assert rewritten(*before, f"She/PRON/2/nsubj/To={short} sang/VBD/0/root") == f"{expected} sang"


def test_a_doubtful_fuller_name_is_not_used():
    before = ["Lee/NNP/0/root", "She/PRON/2/nsubj/To=Lee sang/VBD/0/root"]
    for confidence, expected in ((0.95, "Ann Lee sang"), (0.55, "Lee sang")):
        data = story("\n".join([*before, f"Ann/NNP/0/root/To=Lee|P={confidence} Lee/NNP/1/flat"]))
        assert write(data, "text") == f"Lee {expected} Ann Lee\n"


def test_a_name_is_copied_as_it_is_mostly_written():
    heading, usual = "TINKER/NNP/0/root", "The/DET/2/det Tinker/NNP/3/nsubj/To=TINKER left/VBD/0/root"
    last = "Then/ADV/3/advmod he/PRON/3/nsubj/To=Tinker sang/VBD/0/root"
    assert rewritten(heading, usual, usual, last) == "Then the Tinker sang"


@pytest.mark.parametrize(
    ("noun", "pronoun", "expected"), [("father", "him", "him"), ("ammonia", "it", "ammonia")]
)
def test_a_singular_with_no_article_stands_only_for_a_thing(noun, pronoun, expected):
    before = f"Mind/VB/0/root {noun}/NN/1/obj"
    assert rewritten(before, f"Find/VB/0/root {pronoun}/PRON/1/obj/To={noun}") == f"Find {expected}"


def test_the_apostrophe_is_curly_where_quotation_marks_are():
    quoted = "“/PUNCT/2/punct +Go/VB/0/root +”/PUNCT/2/punct"
    assert rewritten(MARTA, quoted, "Her/PRON/2/nmod:poss/To=Marta keys/NNS/0/root") == "Marta’s keys"


def test_a_doubtful_link_spoils_the_rest_of_its_chain():
    sentences = [
        MARTA,
        "She/PRON/2/nsubj/To=Marta|P=0.3 ran/VBD/0/root",
        "She/PRON/2/nsubj/To=She sang/VBD/0/root",
    ]
    assert rewritten(*sentences) == "She sang"
    assert rewritten(*sentences, threshold=0.2) == "Marta sang"


def test_a_pronoun_before_its_noun():
    sentence = "As/SCONJ/3/mark she/PRON/3/nsubj/To=Marta ran/VBD/5/advcl Marta/NNP/5/nsubj sang/VBD/0/root"
    assert rewritten(sentence) == "As Marta ran Marta sang"


def test_persian_replaces_free_pronouns_and_leaves_clitics():
    data = story("""
        یک/NUM/2/nummod معلم/NN/6/nsubj جوان/ADJ/2/amod از/ADP/5/case شیراز/NNP/2/nmod آمد/VBD/0/root
        او/PRON/5/nsubj/To=معلم کتاب/NN/5/obj ش/PRON/2/nmod/To=او را/ADP/2/case برد/VBD/0/root
        خود/PRON/2/nsubj/To=او رفت/VBD/0/root
    """).replace("2\tکتاب".encode(), "2-3\tکتابش\t_\t_\t_\t_\t_\t_\t_\t_\n2\tکتاب".encode())
    assert write(data, "text", "fa") == "یک معلم جوان از شیراز آمد آن معلم جوان کتابش را برد خود رفت\n"


_WORDS = """
    he/PRON her/PRON they/PRON THEY/PRON its/PRON my/PRON +'s/AUX +'re/AUX Ann/NNP Lee/NNP UN/NNP the/DET
    a/DET vet/NN twins/NNS and/CCONJ sing/VBP left/VBD +,/PUNCT “/PUNCT +”/PUNCT +-/PUNCT é🎉/NN"""
_RELATIONS = "nsubj nsubj obj nmod:poss det conj conj cc flat appos cop aux amod nsubj:pass"


@pytest.mark.parametrize("scope", SCOPES)
def test_any_tree_and_any_links_give_a_sound_text(scope):
    chance, sentences, nouns = random.Random(scope), [], []
    for _ in range(300):
        words = ["Ann/NNP/0/root"]
        nouns.append("Ann")
        for word in chance.choices(_WORDS.split(), k=chance.randrange(12)):
            form, _, tag = word.partition("/")
            link = f"To={chance.choice(nouns[-6:])}" if tag in ("PRON", "NN", "NNP") else "_"
            words.append(f"{word}/{chance.randint(1, len(words))}/{chance.choice(_RELATIONS.split())}/{link}")
            nouns += [form] * (tag in ("NN", "NNS", "NNP"))
        sentences.append(" ".join(words))
    data = story("\n# newpar\n".join(sentences))
    document = json.loads(write(data, "jsonl", threshold=0, scope=scope))
    text, rewritten, old_end, new_end = document["text"], document["resolved_text"], 0, 0
    assert write(data, "text", threshold=0, scope=scope) == rewritten + "\n"
    assert document["replacements"]
    for (start, end), (new_start, stop) in map(dict.values, document["replacements"]):
        assert old_end <= start < end
        assert new_start < stop
        assert text[old_end:start] == rewritten[new_end:new_start]
        old_end, new_end = end, stop
    assert text[old_end:] == rewritten[new_end:]
