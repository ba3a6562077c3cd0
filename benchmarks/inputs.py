"""What the benchmarks run on: the timing corpus where it is at hand, else generated text of a like shape."""

import itertools
import json
import os
import random
import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from xopen import xopen

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("FASTCOREF_DATA", ROOT.parent / "shared" / "data"))

# Sentences of `form/XPOS/head/label` words, in spaCy's labels as the timing corpus is. N and P stand for a
# noun and a name drawn at random. With these weights, 3 words in 100 are pronouns, as in that corpus.
_SENTENCES = {
    "The/DT/3/det old/JJ/3/amod N/NN/7/nsubj of/IN/3/prep P/NNP/4/pobj has/VBZ/7/aux moved/VBN/0/ROOT "
    "a/DT/9/det N/NN/7/dobj to/IN/7/prep the/DT/13/det new/JJ/13/amod N/NN/10/pobj ,/,/7/punct "
    "not/RB/16/neg far/RB/7/advmod from/IN/16/prep P/NNP/17/pobj and/CC/18/cc P/NNP/18/conj ././7/punct": 9,
    "In/IN/7/prep the/DT/3/det N/NN/1/pobj ,/,/7/punct a/DT/6/det N/NN/7/nsubj is/VBZ/0/ROOT "
    "still/RB/7/advmod the/DT/11/det best/JJS/11/amod N/NN/7/attr for/IN/11/prep a/DT/15/det "
    "small/JJ/15/amod N/NN/12/pobj to/TO/17/aux sell/VB/11/relcl well/RB/17/advmod ././7/punct": 6,
    "Mr./NNP/2/compound P/NNP/3/nsubj said/VBD/0/ROOT that/IN/7/mark he/PRP/7/nsubj had/VBD/7/aux "
    "sold/VBN/3/ccomp his/PRP$/9/poss N/NN/7/dobj to/IN/7/prep a/DT/12/det N/NN/10/pobj in/IN/12/prep "
    "P/NNP/13/pobj ././3/punct": 2,
    "The/DT/2/det N/NN/3/nsubj taught/VBD/0/ROOT herself/PRP/3/dobj about/IN/3/prep the/DT/7/det "
    "N/NN/5/pobj before/IN/10/mark it/PRP/10/nsubj closed/VBD/3/advcl ././3/punct": 1,
    "Most/JJS/2/amod N/NNS/3/nsubj keep/VBP/0/ROOT their/PRP$/5/poss N/NNS/3/dobj in/IN/3/prep a/DT/9/det "
    "dry/JJ/9/amod N/NN/6/pobj near/IN/9/prep P/NNP/10/pobj ././3/punct": 3,
    "It/PRP/2/nsubj is/VBZ/0/ROOT a/DT/5/det large/JJ/5/amod N/NN/2/attr with/IN/5/prep no/DT/8/det "
    "N/NN/6/pobj of/IN/8/prep any/DT/11/det N/NN/9/pobj ././2/punct": 2,
}
_TAGS = {
    "DT": "DET\tDT\tDefinite=Def|PronType=Art",
    "JJ": "ADJ\tJJ\tDegree=Pos",
    "JJS": "ADJ\tJJS\tDegree=Sup",
    "NN": "NOUN\tNN\tNumber=Sing",
    "NNS": "NOUN\tNNS\tNumber=Plur",
    "NNP": "PROPN\tNNP\tNumber=Sing",
    "PRP": "PRON\tPRP\tPerson=3|PronType=Prs",
    "PRP$": "PRON\tPRP$\tPerson=3|Poss=Yes|PronType=Prs",
    "VB": "VERB\tVB\tVerbForm=Inf",
    "VBD": "VERB\tVBD\tTense=Past|VerbForm=Fin",
    "VBN": "VERB\tVBN\tAspect=Perf|Tense=Past|VerbForm=Part",
    "VBP": "VERB\tVBP\tTense=Pres|VerbForm=Fin",
    "VBZ": "AUX\tVBZ\tMood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin",
    "IN": "ADP\tIN\t_",
    "RB": "ADV\tRB\t_",
    "TO": "PART\tTO\t_",
    "CC": "CCONJ\tCC\tConjType=Cmp",
    ",": "PUNCT\t,\tPunctType=Comm",
    ".": "PUNCT\t.\tPunctType=Peri",
}
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]
_SENTENCES_IN_A_DOCUMENT = 50
_SHORTEST_PARAGRAPH = 10  # words


def write_english(path: Path, words: int | None) -> str:
    """Write about so many words of CoNLL-U, or the whole timing corpus, and say what was written."""
    parts = sorted(DATA.glob("parsed/*.conllu.zst"))
    with path.open("wb") as output:
        if not parts:
            output.writelines(_first_words(_generate(), words or 3_000_000))
            return "generated input"
        if words:
            output.writelines(_first_words(_lines(parts), words))
            return "the start of the timing corpus"
        for part in parts:
            with xopen(part, "rb", threads=0) as stream:
                shutil.copyfileobj(stream, output)
        return "the timing corpus"


def write_persian(path: Path, words: int) -> str:
    """The Mehr corpus or the example story, over and over."""
    mehr = DATA / "mehr-train.conllu.zst"
    source = mehr if mehr.exists() else ROOT / "examples" / "story-fa.conllu"
    with path.open("wb") as output:
        output.writelines(_first_words(_lines(itertools.repeat(source)), words))
    return source.name


def write_text(conllu: Path, path: Path) -> None:
    """The words of a CoNLL-U file as plain text, a sentence to a line."""
    with conllu.open("rb") as lines, path.open("wb") as output:
        for line in lines:
            if line[:1].isdigit():
                output.write(line.split(b"\t")[1] + (b"" if b"SpaceAfter=No" in line else b" "))
            elif line.isspace():
                output.write(b"\n")


def write_articles(path: Path, words: int, lang: str = "en") -> str:
    """About so many words of JSON Lines: Wikipedia where it is at hand, else the example, over and over."""
    name = {"en": "text/wikipedia-general.jsonl.zst", "fa": "raw/persian-wikipedia.jsonl.zst"}[lang]
    story = ROOT / "examples" / {"en": "story.txt", "fa": "story-fa.txt"}[lang]
    has_articles = (DATA / name).exists()
    lines = (
        _lines(itertools.repeat(DATA / name))
        if has_articles
        else itertools.repeat(json.dumps({"text": story.read_text("utf-8") * 10}).encode() + b"\n")
    )
    with path.open("wb") as output:
        while words > 0:
            output.write(line := next(lines))
            words -= len(json.loads(line)["text"].split())
    return "Wikipedia" if has_articles else "the example story"


def paragraphs(articles: Path, count: int) -> list[str]:
    """From what `write_articles` wrote, over and over if it has too few. Headings are left out."""
    with articles.open("rb") as records:
        lines = (line for record in records for line in json.loads(record)["text"].splitlines())
        found = (line for line in lines if len(line.split()) >= _SHORTEST_PARAGRAPH)
        return list(itertools.islice(itertools.cycle(found), count))


def first_sentences(texts: Iterable[str]) -> list[str]:
    return [text.partition(". ")[0].removesuffix(".") + "." for text in texts]


def write_files(texts: Sequence[str], folder: Path, joined: Path) -> None:
    """Each text as a file of its own, and all as the records of one file of JSON Lines."""
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number:05}.txt").write_text(text, "utf-8")
    joined.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), "utf-8")


def count_words(path: Path) -> int:
    """A word has nine tabs, and none of these inputs has multiword ranges."""
    rows = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20) + file.readline():
            rows += block.count(b"\t") // 9
    return rows


def _lines(paths: Iterable[Path]) -> Iterator[bytes]:
    for path in paths:
        with xopen(path, "rb", threads=0) as stream:
            yield from stream


def _first_words(lines: Iterable[bytes], words: int) -> Iterator[bytes]:
    for line in lines:
        yield line
        words -= line[:1].isdigit()
        if words <= 0 and line.isspace():
            return


def _generate() -> Iterator[bytes]:
    chance = random.Random(0)
    sentences = [[word.split("/") for word in sentence.split()] for sentence in _SENTENCES]
    for document in itertools.count(1):
        yield f"# newdoc id = generated-{document}\n".encode()
        for words in chance.choices(sentences, list(_SENTENCES.values()), k=_SENTENCES_IN_A_DOCUMENT):
            for number, (form, tag, head, label) in enumerate(words, 1):
                lemma = _noun(chance) if form in ("N", "P") else form.lower()
                form = {"N": lemma + "s" * (tag == "NNS"), "P": lemma.title()}.get(form, form)
                yield f"{number}\t{form}\t{lemma}\t{_TAGS[tag]}\t{head}\t{label}\t_\t_\n".encode()
            yield b"\n"


def _noun(chance: random.Random) -> str:
    """One of 200,000 made-up nouns, by Zipf's law."""
    rank, noun = int(200_000 ** chance.random()), "n"
    while rank:
        rank, digit = divmod(rank, len(_SYLLABLES))
        noun = _SYLLABLES[digit] + noun
    return noun
