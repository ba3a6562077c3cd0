"""The features of a small text in each language. Running this module rewrites them.

The model has no weights and the lexicon is counted from the text, so of the bundled data only the
rankers of names and types have a part in them. The one feature that shows their scores is left out.
"""

import tempfile
from pathlib import Path
from unittest import mock

import fastcoref
from fastcoref.analysis.analysis import analyse
from fastcoref.analysis.value_names import token_names
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.languages import get_language
from fastcoref.lexicon import lexicon
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.linkers.pronouns.model import EntityModel
from fastcoref.training.entity import read_names
from tests.notation import conllu

TEXTS = {
    "en": """
        Before/SCONJ/3/mark she/PRON/3/nsubj left/VERB/8/advcl//Tense=Past ,/PUNCT/3/punct
            Mrs./PROPN/6/compound Ada/PROPN/8/nsubj/NER=B-PERSON Finch/PROPN/6/flat/NER=I-PERSON
            sold/VERB/0/root//Tense=Past her/PRON/11/nmod:poss old/ADJ/11/amod boat/NOUN/8/obj//Number=Sing
            to/ADP/14/case two/NUM/14/nummod sailors/NOUN/8/obl//Number=Plur ./PUNCT/8/punct
        The/DET/2/det sailors/NOUN/3/nsubj//Number=Plur came/VERB/0/root ./PUNCT/3/punct
        They/PRON/2/nsubj thanked/VERB/0/root//Tense=Past Tom/PROPN/2/obj ,/PUNCT/6/punct a/DET/6/det
            pilot/NOUN/3/appos//Number=Sing who/PRON/8/nsubj knows/VERB/6/acl:relcl//Number=Sing|VerbForm=Fin
            the/DET/10/det boat/NOUN/8/obj//Number=Sing ./PUNCT/2/punct
        # newpar
        "/PUNCT/4/punct It/PRON/4/expl is/AUX/4/cop hard/ADJ/12/ccomp to/PART/6/mark steer/VERB/4/csubj
            it/PRON/6/obj for/ADP/9/case me/PRON/6/obl "/PUNCT/4/punct he/PRON/12/nsubj said/VERB/0/root
        Tom/PROPN/2/nsubj blamed/VERB/0/root himself/PRON/2/obj for/ADP/6/case his/PRON/6/nmod:poss
            boat/NOUN/2/obl//Number=Sing
    """,
    "fa": """
        مریم/PROPN/8/nsubj کتاب/NOUN/8/obj خود/PRON/2/nmod را/ADP/2/case به/ADP/6/case
            دانشجویان/NOUN/8/obl//Number=Plur جوان/ADJ/6/amod داد/VERB/0/root ./PUNCT/8/punct
        آنها/PRON/4/nsubj آن/PRON/4/obj را/ADP/2/case خواندند/VERB/0/root ./PUNCT/4/punct
        استاد/NOUN/2/nsubj گفت/VERB/0/root که/SCONJ/7/mark او/PRON/7/nsubj نامه/NOUN/7/obj ش/PRON/5/nmod
            نوشت/VERB/2/ccomp ./PUNCT/2/punct
        وی/PRON/2/nsubj افزود/VERB/0/root :/PUNCT/2/punct «/PUNCT/8/punct این/PRON/8/nsubj کتاب/NOUN/8/xcomp
            ما/PRON/6/nmod شد/VERB/2/ccomp »/PUNCT/8/punct
    """,
}
CANDIDATES = 3  # shown for each pronoun


def text_of(lang):
    return conllu(TEXTS[lang].replace("\n" + " " * 12, " "))


def path_of(lang):
    return Path(__file__).with_name(f"trace-{lang}.txt")


def own_lexicon(lang, folder):
    (folder / "text.conllu").write_bytes(text_of(lang))
    with mock.patch.object(lexicon, "bundled_path", return_value=folder / "none"):
        fastcoref.count(folder / "text.conllu", folder / "own.lex", lang=lang, contexts=True, min_count=1)
        return lexicon.open_lexicon([folder / "own.lex"], lang)


def report(lang, folder):
    """Each pronoun's candidates; then for each feature, its values with the pairs that have them."""
    language = get_language(lang)
    analysis, model = analyse(parse_whole(text_of(lang)), language), EntityModel.untrained(language)
    trace = model.decode(*read_names(analysis, own_lexicon(lang, folder)), traced=True).trace
    trace = trace[trace["candidate"] != NOBODY]

    def word(mention):
        head = analysis.mentions["head"][mention]
        return f"{analysis.batch.form(head)}@{head}"

    lines, pairs = [], {}
    for number, pronoun in enumerate(dict.fromkeys(trace["pronoun"]), 1):
        rows = trace[trace["pronoun"] == pronoun]
        labels = [f"{number}{chr(ord('a') + place)}" for place in range(len(rows))]
        listed = (f"{label} {word(row['candidate'])}" for label, row in zip(labels, rows, strict=True))
        lines.append(f"{word(pronoun)}: {', '.join(listed)}")
        pairs |= dict(zip(labels[:CANDIDATES], rows["features"], strict=False))
    tokens = token_names(language)
    for column, (name, feature) in enumerate(model.coding.computed.features.items()):
        if name == "n_named_person":
            continue
        lines.append(f"{name}: {feature.description}")
        for value in sorted({row[column] for row in pairs.values()}):
            having = " ".join(label for label, row in pairs.items() if row[column] == value)
            lines.append(f"    {value} = {feature.values.name(value, tokens)}: {having}")
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    for code in TEXTS:
        with tempfile.TemporaryDirectory() as scratch:
            path_of(code).write_text(report(code, Path(scratch)), encoding="utf-8")
