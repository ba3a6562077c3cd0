"""Resolutions whose links the input states, so that the writers' tests depend on no model."""

import io

import numpy as np

from fastcoref.analysis.analysis import analyse
from fastcoref.analysis.kinds import NAME
from fastcoref.analysis.links import no_links
from fastcoref.corpus.conllu.blocks import blocks
from fastcoref.corpus.conllu.reader import parse
from fastcoref.languages import get_language
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.resolver.mentions.evidence import gather_evidence
from fastcoref.resolver.pieces import Piece, in_turn
from fastcoref.resolver.proposals import Proposals, proposed
from fastcoref.writers.formats import get_writer
from tests.notation import conllu

# Penn tags, for short.
_TAGS = {
    "NN": ("NOUN", "Number=Sing"),
    "NNS": ("NOUN", "Number=Plur"),
    "NNP": ("PROPN", "Number=Sing"),
    "VB": ("VERB", "VerbForm=Inf"),
    "VBP": ("VERB", "Tense=Pres|VerbForm=Fin"),
    "VBD": ("VERB", "Tense=Past|VerbForm=Fin"),
    "VBN": ("VERB", "Tense=Past|VerbForm=Part"),
}


def story(notation):
    """`conllu` with Penn tags allowed, and `+` before a word that touches the one before."""
    lines = []
    for line in filter(None, map(str.strip, notation.splitlines())):
        words = [] if line.startswith("#") else [[*word.split("/"), ""][:5] for word in line.split()]
        for before, word in zip([None, *words], words, strict=False):
            word[1], feats = _TAGS.get(word[1], (word[1], "_"))
            word.append(feats)
            if word[0].startswith("+"):
                word[0], before[4] = word[0][1:], f"{before[4]}|SpaceAfter=No".lstrip("|")
        lines.append(" ".join(map("/".join, words)) or line)
    return conllu("\n".join(lines))


def stated_links(analysis):
    """In MISC, `To=` is the form of the antecedent's head, before or else after, and `P=` the confidence."""
    batch = analysis.batch
    links, mention_at = no_links(analysis), analysis.words["mention"]
    rows = np.flatnonzero(mention_at >= 0).tolist()
    for at, row in enumerate(rows):
        misc = dict(item.partition("=")[::2] for item in batch.fields(row)[9].split("|"))
        if "To" in misc and row >= batch.first_own_row:
            targets = [r for r in [*rows[:at][::-1], *rows[at + 1 :]] if batch.form(r) == misc["To"]]
            if targets:  # it may be in an earlier piece, or be no mention
                links[mention_at[row]] = mention_at[targets[0]], float(misc.get("P", 1))
    return links


def piece_as_stated(batch, lang="en"):
    analysis = analyse(batch, get_language(lang))
    links, is_name = stated_links(analysis), analysis.mentions["kind"] == NAME
    linked = np.flatnonzero(links["antecedent"] >= 0)
    stated = Proposals(proposed(linked, links["antecedent"][linked], links["confidence"][linked]))
    of_names = is_name[linked] & is_name[links["antecedent"][linked]]
    evidence = gather_evidence(analysis, open_lexicon(lang=lang))
    return Piece(evidence, [stated.where(of_names)], [stated.where(~of_names)], None, 0.0)


def resolve_as_stated(batch, lang="en"):
    return next(in_turn([piece_as_stated(batch, lang)]))


def write(data, to, lang="en", threshold=None, scope="every"):
    writer = get_writer(to, get_language(lang), threshold=threshold, scope=scope)
    resolutions = in_turn(piece_as_stated(parse(block), lang) for block in blocks(io.BytesIO(data), "story"))
    return b"".join([writer.header, *writer.join(map(writer.render, resolutions)), writer.footer]).decode()
