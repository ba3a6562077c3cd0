"""Short texts of everyday kinds, of which the gold corpora have few: model-written ones, and excerpts.

In each `short-*.txt` each line is a text. `#1` after a word puts its phrase in
entity 1, and `#0` says that a pronoun has no antecedent. `|` opens a paragraph.
A key of FILLERS stands for any of its words, and `SURNAME=1` for the first that was chosen for it.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from fastcoref.analysis.analysis import analyse
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.corpus.gold.corefud import Gold
from fastcoref.corpus.keys import key_of, keys_of
from fastcoref.corpus.tags import rel
from fastcoref.io.sources import find_sources
from fastcoref.languages.en.language import ENGLISH
from fastcoref.training.corpora import read_whole
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.paths import DATA
from recipes.resolver.model_labels import Labels, unlabelled, with_labels
from recipes.resolver.trees import reparsed

TEXTS = Path(__file__).with_name("short-texts.txt")
DESCRIPTIONS = TEXTS.with_name("short-descriptions.txt")
NAMES = TEXTS.with_name("short-names.txt")
COPIES = 6  # of each text, with other fillers; the last is in lower case
EXCERPT_SENTENCES = 3

FILLERS = {
    "MAN": "Adam Bruno Colin Daniel Felix George Hassan Igor Jonas Luis Neil Oscar Ravi Simon Trevor Wei",
    "WOMAN": "Amina Bella Carmen Daphne Elena Fiona Hannah Irene Judith Keiko Lucy Monica Rosa Tessa Wendy",
    "SURNAME": "Abbott Baptiste Costa Dalton Eriksen Fraser Gupta Hoffman Ito Kowalski Mbeki Novak Price",
    "ODD": "April Autumn Bo Brook Chase Dawn Faith Holly Hunter Joy Kiran Pip River Robin Rose Sky Zuri X12",
    "FIRM": """Amazon Bosch Chanel Chevron Dell Disney Dyson Ferrari Fiat Ford Heinz Honda Intel Kellogg Lidl
        Merck Nestle Nike Oracle Peugeot Pfizer Philips Porsche Ryanair Shell Sony Uber Zara Zentra""",
    "PRODUCT": "Ansible Cassandra Django Excel Flask Git Hugo Jenkins Julia Kafka Nginx Postgres Rust Vexo",
    "PLACE": "Adelaide Alesund Bergamo Charlotte Dunmore Florence Gdansk Kisumu Lincoln Oban Porto Valdora",
}
_IT = np.uint64(key_of("it"))
_FILLER = re.compile(rf"\b({'|'.join(FILLERS)})\b(=1)?")
_WORD = re.compile(r"(Mrs?\.|Ms\.|Dr\.|Inc\.|Corp\.|o'clock|\w+(?=n't)|n't|'s|\w+|\S)(?:#(\d))?(\s*)")


def written() -> GoldCorpus:
    corpus, texts = _parsed(TEXTS)
    return with_labels(corpus, [_labels(text) for text in texts])


def descriptions() -> GoldCorpus:
    """Names taken up by descriptions."""
    return _fully_labelled(DESCRIPTIONS)


def named_texts() -> GoldCorpus:
    """Short forms of names, and names that only look alike."""
    return _fully_labelled(NAMES)


def _fully_labelled(path: Path) -> GoldCorpus:
    """Every mention that corefers is labelled."""
    corpus, texts = _parsed(path)
    corpus = with_labels(corpus, [_later_mentions(text) for text in texts])
    return replace(corpus, judged=np.ones_like(corpus.judged))


def _parsed(path: Path) -> tuple[GoldCorpus, list[str]]:
    texts = [line for line in path.read_text(encoding="utf-8").splitlines() if line and line[0] != "%"]
    chooser = random.Random(0)
    copies = [_filled(text, chooser, copy == COPIES - 1) for text in texts for copy in range(COPIES)]
    batch = parse_whole("".join(line for text in copies for line in _conllu(text)).encode())
    corpus = reparsed(unlabelled(batch))
    depths = analyse(corpus.batch, ENGLISH).words["depth"][:-1].astype(np.int16)
    return replace(corpus, gold=replace(corpus.gold, rank=depths), pos=corpus.batch.pos), copies


def _filled(text: str, chooser: random.Random, lower: bool) -> str:
    unused = {name: chooser.sample(words.split(), 3) for name, words in FILLERS.items()}
    firsts = {name: words[-1] for name, words in unused.items()}
    text = _FILLER.sub(lambda match: firsts[match[1]] if match[2] else unused[match[1]].pop(), text)
    return text.lower() if lower else text


def _conllu(text: str) -> Iterator[str]:
    yield "# newdoc\n"
    for paragraph in text.split("| "):
        yield "# newpar\n"
        words, number = _WORD.findall(paragraph), 0
        for place, (form, _, space) in enumerate(words):
            number += 1
            yield f"{number}\t{form}\t_\tX\t_\t_\t0\troot\t_\t{'_' if space else 'SpaceAfter=No'}\n"
            mark = words[place - 1][0] if form == '"' else form
            if (space and mark in ".?!") or place == len(words) - 1:
                yield "\n"
                number = 0


def _labels(text: str) -> Labels:
    words = _WORD.findall(text.replace("| ", ""))
    return [
        (place, [other for other, word in enumerate(words) if word[1] == entity != "0" and other != place])
        for place, (form, entity, _) in enumerate(words)
        if entity and form.lower() in ENGLISH.pronouns
    ]


def _later_mentions(text: str) -> Labels:
    entities = [entity for _, entity, _ in _WORD.findall(text.replace("| ", ""))]
    firsts = [entities.index(entity) for entity in entities]
    return [(place, [first]) for place, first in enumerate(firsts) if entities[place] and first < place]


def excerpts(corpus: GoldCorpus, offset: int = 0) -> GoldCorpus:
    """Every few sentences as a document. A pronoun whose noun is cut off has no label."""
    batch = corpus.batch
    cuts = np.union1d(batch.document_starts, np.arange(offset, len(batch.speaker), EXCERPT_SENTENCES))
    ids = (corpus.name,) * (len(cuts) - 1)
    cut = replace(
        corpus, batch=replace(batch, document_starts=cuts.astype(np.int32)), document_ids=ids, genres=ids
    )
    rows = np.arange(len(batch))
    noun = corpus.chains.where(~np.isin(batch.key, keys_of(ENGLISH.pronouns))).before(rows)
    is_whole = (cut.document_of(noun) == cut.document_of(rows)) | (corpus.chains.before(rows) < 0)
    # Other pronouns that have no antecedent mostly lean on what was cut off.
    return replace(cut, judged=corpus.judged & is_whole & ((noun >= 0) | (batch.key == _IT)))


def expletives() -> GoldCorpus:
    """EWT's non-referential "it", as a parser gives it that fails to see the expletive."""
    (source,) = find_sources([DATA / "treebanks" / "ewt-train.conllu.zst"])
    corpus = unlabelled(read_whole(source))
    batch = corpus.batch
    judged = (batch.rel == rel.EXPL) & (batch.key == _IT)
    batch = reparsed(corpus).batch
    batch.rel[judged & (batch.rel == rel.EXPL)] = rel.NSUBJ
    rows = np.flatnonzero(judged).astype(np.int32)
    gold = Gold(rows, rows, np.arange(len(rows), dtype=np.int32), corpus.gold.rank)
    return replace(corpus, batch=batch, gold=gold, judged=judged)
