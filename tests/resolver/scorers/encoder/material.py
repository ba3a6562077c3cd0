"""Texts, and a tokeniser that needs no download."""

import pytest

from fastcoref.analysis.analysis import analyse
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.languages.en.language import ENGLISH
from tests.notation import conllu

SENTENCE = "Ada/PROPN/2/nsubj fed/VERB/0/root her/PRON/4/nmod:poss cat/NOUN/2/obj\n"


def byte_tokenizer():
    """A token for each byte, after RoBERTa's special ones."""
    tokenizers = pytest.importorskip("tokenizers")
    byte_level = tokenizers.pre_tokenizers.ByteLevel
    special = ["<s>", "<pad>", "</s>"]
    vocabulary = {token: at for at, token in enumerate(special + sorted(byte_level.alphabet()))}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE(vocabulary, []))
    tokenizer.pre_tokenizer = byte_level(add_prefix_space=False)
    tokenizer.decoder = tokenizers.decoders.ByteLevel()
    tokenizer.add_special_tokens(special)
    return tokenizer


def analysed(*documents):
    notation = "".join(f"# newdoc\n{document}\n" for document in documents)
    return analyse(parse_whole(conllu(notation)), ENGLISH)
