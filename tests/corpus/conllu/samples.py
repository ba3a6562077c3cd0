"""Random CoNLL-U, and a plain reading of it to hold the native one against."""

import io
import random

from fastcoref.corpus.conllu.blocks import blocks
from fastcoref.corpus.conllu.reader import parse
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag, ner, pos, rel

FORMS = ["he", "Her", "boat", "New York", "Öl", "کتاب‌ها", "🙂", "#", "_", "7", "counterrevolutionaries"]
TAGS = {"NOUN": pos.NOUN, "VERB": pos.VERB, "PRON": pos.PRON, "PUNCT": pos.PUNCT}
FEATS = {
    "_": 0,
    "Number=Sing": flag.SINGULAR,
    "Mood=Ind|Number=Plur|Person=1|Tense=Past": flag.FINITE | flag.PLURAL | flag.FIRST_PERSON | flag.PAST,
    "Aaa=" + "b" * 80 + "|VerbForm=Ger": flag.NONFINITE | flag.GERUND,
}
LABELS = {"obj": rel.OBJ, "obl:arg": rel.OBL, "nsubj:pass": rel.NSUBJ_PASS, "flat:a_long_subtype": rel.FLAT}
MISC = {
    "_": (0, ner.NONE),
    "SpaceAfter=No": (flag.NO_SPACE, ner.NONE),
    "SpaceAfter=Nope": (0, ner.NONE),
    "Ezafe=Yes|NER=B-LOC|SpaceAfter=No": (flag.EZAFE | flag.NAME_START | flag.NO_SPACE, ner.PLACE),
}


def random_conllu(seed, sentences=60, newdoc=0.1):
    """Sound UD v2, with multiword tokens and empty nodes."""
    rng, lines = random.Random(seed), []
    for number in range(sentences):
        lines += [f"# newdoc id = d{number}"] * (rng.random() < newdoc)
        lines += [f"# sent_id = {number}"] * (rng.random() < 0.5)
        order = list(range(1, rng.choice([1, 2, 5, 12, 30, 120]) + 1))
        rng.shuffle(order)
        heads = {word: rng.choice(order[:at]) if at else 0 for at, word in enumerate(order)}
        for word in sorted(order):
            if word % 7 == 1 and word < len(order) and rng.random() < 0.3:
                lines.append(f"{word}-{word + 1}\tboth" + "\t_" * 8)
            form, tag, feats, label, misc = (
                rng.choice(list(of)) for of in (FORMS, TAGS, FEATS, LABELS, MISC)
            )
            label = label if heads[word] else "root"
            lines.append(f"{word}\t{form}\t_\t{tag}\t_\t{feats}\t{heads[word]}\t{label}\t_\t{misc}")
            lines += [f"{word}.1\tgap" + "\t_" * 8] * (rng.random() < 0.02)
        lines.append("")
    return "".join(f"{line}\n" for line in lines).encode()


def oracle(data):
    """What `words_of` should give for the output of `random_conllu`."""
    words, document = [], -1
    for sentence in data.decode().split("\n\n")[:-1]:
        document += document < 0 or sentence.startswith("# newdoc")
        rows = [line.split("\t") for line in sentence.split("\n") if not line.startswith("#")]
        joined = {row[0].partition("-")[2] for row in rows}
        for number, form, _, tag, _, feats, head, label, _, misc in (row for row in rows if row[0].isdigit()):
            flags = (
                FEATS[feats]
                | MISC[misc][0]
                | flag.CAPITAL * form[0].isupper()
                | flag.JOINED * (number in joined)
            )
            relation = LABELS.get(label, rel.ROOT)
            words.append(
                (
                    document,
                    int(number),
                    form,
                    key_of(form),
                    int(head),
                    TAGS[tag],
                    relation,
                    MISC[misc][1],
                    flags,
                )
            )
    return words


def words_of(*batches):
    """The batches' own words, in terms that do not depend on where they were cut."""
    words = []
    for batch in batches:
        for sentence in range(batch.place.lead_in, len(batch.speaker)):
            document = batch.place.document + int(batch.document_starts.searchsorted(sentence, "right")) - 1
            first, end = batch.sentence_starts[sentence : sentence + 2].tolist()
            for row in range(first, end):
                head = max(int(batch.head[row]) - first + 1, 0)
                tags = [int(column[row]) for column in (batch.pos, batch.rel, batch.ner, batch.flags)]
                words.append((document, row - first + 1, batch.form(row), int(batch.key[row]), head, *tags))
    return words


def read(data, *, skip_bad=False, triggers=None, **options):
    return [
        parse(block, skip_bad=skip_bad, triggers=triggers)
        for block in blocks(io.BytesIO(data), "f", **options)
    ]


def as_plus(data, names):
    """The same file as CoNLL-U Plus with the named columns."""
    standard = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
    lines = [f"# global.columns = {names}"]
    for line in data.decode().split("\n"):
        fields = dict(zip(standard, line.split("\t"), strict=False))
        lines.append(
            "\t".join(fields.get(name, "*") for name in names.split()) if line[:1].isdigit() else line
        )
    return "\n".join(lines).encode()


BOM = b"\xef\xbb\xbf"
SAVED_AS = {
    "bom": lambda data: BOM + data,
    "boms of concatenated files": lambda data: data.replace(b"\n\n", b"\n\n" + BOM),
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "no blank last line": lambda data: data[:-1],
    "no final newline": lambda data: data[:-2],
    "extra blank lines": lambda data: b"\n" + data.replace(b"\n\n", b"\n\n\n\n"),
    "blank lines after comments": lambda data: data.replace(b"0\n1\t", b"0\n\n1\t"),
    "whitespace on blank lines": lambda data: data.replace(b"\n\n", b"\n \t\n"),
    "rows of tabs": lambda data: data.replace(b"\n\n", b"\n" + b"\t" * 9 + b"\n"),
    "trailing spaces": lambda data: data.replace(b"\n", b"  \n"),
    "plus": lambda data: as_plus(data, "ID FORM UPOS FEATS HEAD DEPREL MISC PARSEME:MWE"),
    "plus, form first": lambda data: as_plus(data, "FORM MISC X:Y DEPREL FEATS UPOS HEAD ID"),
    "plus, misc first": lambda data: as_plus(data, "MISC ID FORM UPOS FEATS DEPREL HEAD").replace(
        b"\n", b"\r\n"
    ),
}
