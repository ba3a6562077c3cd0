"""What takes raw text to Batches, and the choice that `--parser` makes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from fastcoref.corpus.choosing import ChooseSentences
from fastcoref.corpus.text.batch import TextBatch
from fastcoref.corpus.text.cutting import recut
from fastcoref.corpus.text.printer import print_conllu
from fastcoref.corpus.text.token_block import TokenBlock
from fastcoref.errors import FastcorefError, UsageError
from fastcoref.io.storage import absolute, stamp_of
from fastcoref.languages import get_language
from fastcoref.parsing.batches import annotated_by, from_annotations
from fastcoref.parsing.builtin.network import bundled_path, load_network
from fastcoref.parsing.parts import Part, in_pieces, without_frames
from fastcoref.parsing.stand_ins import with_stand_ins
from fastcoref.parsing.tokenising import stretches

BUILTIN = "builtin"

# Bytes of text that are parsed at once, the same for any number of jobs: spaCy's rounding depends on what
# shares its batch. A document is read in pieces only if it is longer than the second size.
STRETCH_SIZE, PIECE_SIZE = 128 << 10, 512 << 10
EXTERNAL_SIZE = 20_000

_SPACY = 'python -m pip install "spacy>=3.8"'
_UDPIPE = 'python -m pip install "ufal.udpipe>=1.3"'


@dataclass(frozen=True, slots=True)
class Parser:
    """Its steps, in order: `tokenise` and `blocks` take the input in turn, and `batch` is for any thread."""

    name: str
    lang: str
    stamp: str | None = None  # of the user's model, which may change under the same name
    processes: int = 1  # for an external parser

    @property
    def is_external(self) -> bool:
        return self.name != BUILTIN

    def tokenise(self, parts: Iterable[Part], source: str = "<text>") -> Iterator[TokenBlock]:
        stretch, piece = (
            (STRETCH_SIZE, PIECE_SIZE) if self.name == BUILTIN else (EXTERNAL_SIZE, EXTERNAL_SIZE)
        )
        return stretches(without_frames(in_pieces(parts, piece)), get_language(self.lang), stretch, source)

    def blocks(
        self,
        tokenised: Iterable[TokenBlock],
        *,
        first_document: int = 0,
        lead_in: bool = True,
        blanks: bool = False,
        whole: bool = False,
    ) -> Iterator[TokenBlock]:
        if self.is_external:
            from fastcoref.parsing.external.workers import annotated

            tokenised = annotated(tokenised, self.name, self.processes)
        return recut(tokenised, first_document=first_document, lead_in=lead_in, blanks=blanks, whole=whole)

    def batch(self, block: TokenBlock, choose: ChooseSentences | None = None) -> TextBatch:
        """With `choose`, the built-in parser gives flat trees to the sentences that it does not mark."""
        if block.annotations is None:
            network, language = load_network(self.lang), get_language(self.lang)
            return annotated_by(
                lambda batch, wanted: network.annotate(with_stand_ins(batch, language), wanted), block, choose
            )
        return from_annotations(block, block.annotations)

    def conllu(self, parts: Iterable[Part], source: str) -> bytes:
        """The whole parse at once, as `parse` would save it."""
        blocks = self.blocks(self.tokenise(parts, source), lead_in=False)
        return b"".join(print_conllu(self.batch(block)) for block in blocks)

    def for_workers(self) -> "Parser":
        """A cluster's workers have another current folder, and are its processes already."""
        kind, _, model = self.name.partition(":")
        return replace(self, name=f"{kind}:{absolute(model)}" if self.stamp else self.name, processes=1)


def choose_parser(name: str | None, lang: str, processes: int = 1) -> Parser:
    """The parser that `--parser` names, if it can be used. Nothing slow is imported."""
    language = get_language(lang)
    if name in (None, BUILTIN):
        if not bundled_path(lang).exists():
            raise UsageError(
                f"there is no built-in parser for {language.name}; give --parser spacy:NAME or udpipe:FILE"
            )
        return Parser(BUILTIN, lang)
    kind, _, model = str(name).partition(":")
    if kind not in ("spacy", "udpipe") or not model:
        raise UsageError(f"unknown parser {name!r}; write {BUILTIN}, spacy:NAME or udpipe:FILE")
    if kind == "spacy" and not find_spec("spacy"):
        raise FastcorefError(
            f"this parser needs spaCy; install it with: {_SPACY} && python -m spacy download {model}"
        )
    if kind == "udpipe" and not (find_spec("ufal") and find_spec("ufal.udpipe")):
        raise FastcorefError(f"this parser needs UDPipe; install it with: {_UDPIPE}")
    file = Path(model, "meta.json") if kind == "spacy" else Path(model)
    return Parser(str(name), lang, stamp_of(str(file)) if file.is_file() else None, processes)
