"""As `stated_links`, with all mentions, and with quotations whose speakers the input states."""

import io

import numpy as np

from fastcoref.corpus.conllu.blocks import blocks
from fastcoref.corpus.conllu.reader import parse
from fastcoref.languages import get_language
from fastcoref.resolver.pieces import in_turn
from fastcoref.resolver.resolution import EVIDENCE, QUOTE
from fastcoref.writers.formats import get_writer
from tests.writers.stated_links import piece_as_stated, story

ADA = "Ada/NNP/2/nsubj/To=Ada"
BOOK = story(f"""
    # newdoc id = book
    # newpar
    Chapter/NN/0/root I/NUM/1/nummod
    # newpar
    Ada/NNP/2/nsubj left/VBD/0/root Bo/NNP/2/obj +./PUNCT/2/punct
    She/PRON/2/nsubj/To=Ada saw/VBD/0/root her/PRON/4/nmod:poss/To=She knives/NNS/2/obj +./PUNCT/2/punct
    # newpar
    “/PUNCT/4/punct/By=Ada|For=Bo +Do/AUX/4/aux +n't/PART/4/advmod go/VB/0/root +”/PUNCT/4/punct
    # newpar
    Chapter/NN/0/root II/NUM/1/nummod
    # newpar
    {ADA} leaves/VBP/0/root +./PUNCT/2/punct
    “/PUNCT/2/punct/By=Bo +Stay/VB/0/root +./PUNCT/2/punct +”/PUNCT/2/punct
    # newpar
    Cy/NNP/2/nsubj slept/VBD/0/root +./PUNCT/2/punct
""")


def stated_quotes(analysis):
    """In the MISC of a “, `By=` and `For=` are the forms of the latest mentions of speaker and addressee."""
    batch, quotes = analysis.batch, []
    forms = [batch.form(row) for row in range(len(batch))]
    for first in (row for row, form in enumerate(forms) if form == "“" and row >= batch.first_own_row):
        misc = dict(item.partition("=")[::2] for item in batch.fields(first)[9].split("|"))
        latest = {forms[row]: analysis.words["mention"][row] for row in range(first)}
        parties = (latest[misc[key]] if key in misc else -1 for key in ("By", "For"))
        evidence = EVIDENCE.index(misc.get("Evidence", "turn"))
        quotes.append((first, forms.index("”", first), *parties, 0.75, evidence, False))
    return np.array(quotes, QUOTE)


def write_all(data, to, lang="en"):
    writer = get_writer(to, get_language(lang))
    pieces = (piece_as_stated(parse(block), lang) for block in blocks(io.BytesIO(data), "story"))
    resolutions = in_turn(piece._replace(quotes=stated_quotes(piece.evidence.analysis)) for piece in pieces)
    return b"".join([writer.header, *writer.join(map(writer.render, resolutions)), writer.footer]).decode()
