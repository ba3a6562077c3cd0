"""Reading gold files: CorefUD, CoNLL-2012 and GAP."""

import os
import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from fastcoref.corpus.conllu.reader import ConlluBatch, parse_whole
from fastcoref.corpus.gold.corefud import Gold, read_gold
from fastcoref.errors import FastcorefError, FastcorefWarning, InputError, UsageError
from fastcoref.io.formats import split_compression
from fastcoref.io.sources import Source, find_sources
from fastcoref.io.storage import as_names
from fastcoref.languages.language import Language
from fastcoref.training import gap
from fastcoref.training.gold_corpus import GoldCorpus

PathLike = str | os.PathLike[str]

_UNLABELLED = "no coreference: no entity has two mentions (CorefUD marks them with Entity= in MISC)"


def read_corpora(
    paths: PathLike | Iterable[PathLike],
    *,
    partial: Iterable[PathLike] = (),
    parsed: PathLike | None = None,
    format: str | None = None,
    parser: str | None = None,
    lang: str = "en",
) -> list[GoldCorpus]:
    """Read CorefUD, CoNLL-2012 and GAP files, and folders of the first two.

    In `partial` files, a pronoun with no label is unknown and not non-referential. `parsed` is another
    parse of the only gold file's words, for the resolver to see in place of the gold trees.
    """
    sources = [
        (source, is_partial)
        for group, is_partial in ((paths, False), (partial, True))
        for path in as_names(group)
        for source in find_sources([path], format)
    ]
    if not sources:
        raise UsageError("no gold file is given")
    if parsed is not None and len(sources) > 1:
        raise UsageError("--parsed goes with a single gold file")
    corpora = []
    for source, is_partial in sources:
        if split_compression(source.name)[0].lower().endswith(".tsv"):
            corpora.append(_read_gap(source, parsed, parser))
            continue
        corpus = _read_entities(source, parser, lang)
        if len(np.unique(corpus.gold.entity)) < len(corpus.gold.entity):
            corpus = replace(corpus, judged=corpus.chains.entity_at[:-1] >= 0) if is_partial else corpus
            corpora.append(corpus if parsed is None else _reparsed(corpus, parsed))
        elif source.relative:
            warnings.warn(f"{source.name}: left out, as it has {_UNLABELLED}", FastcorefWarning, stacklevel=2)
        else:
            raise InputError(source.name, f"the file has {_UNLABELLED}")
    if not corpora:
        raise FastcorefError(f"the gold files have {_UNLABELLED}")
    return corpora


def read_corpus(path: PathLike, parsed: PathLike | None = None, partial: bool = False) -> GoldCorpus:
    """`read_corpora` for one file."""
    (corpus,) = read_corpora([] if partial else [path], partial=[path] if partial else [], parsed=parsed)
    return corpus


def require_pronouns(corpora: Iterable[GoldCorpus], language: Language) -> None:
    if not any((corpus.chains.entity_at[corpus.pronoun_rows(language)] >= 0).any() for corpus in corpora):
        raise FastcorefError(
            f"the gold files label no {language.name} pronoun of the third person: "
            "check --lang, and that pronouns are tagged PRON"
        )


def _read_entities(source: Source, parser: str | None, lang: str) -> GoldCorpus:
    if source.format == "conllu":
        return _corpus(read_whole(source))
    if source.format != "conll2012":
        raise InputError(
            source.name, f"by its name, {source.format} input; gold is CoNLL-U, CoNLL-2012 or GAP"
        )
    from fastcoref.parsing.parser import choose_parser
    from fastcoref.parsing.parts import source_parts

    parsed = choose_parser(parser, lang).conllu(source_parts(source, lang), source.name)
    return _corpus(parse_whole(parsed, source.name))


def read_whole(source: Source) -> ConlluBatch:
    with source.open() as stream:
        return parse_whole(stream.read(), source.name)


def _corpus(batch: ConlluBatch) -> GoldCorpus:
    name = batch.place.source
    ids, genres = [], []
    for document, sentence in enumerate(batch.document_starts[:-1].tolist()):
        ids.append(batch.document_id(document) or f"{name}#{document + 1}")
        has_words = sentence < batch.document_starts[document + 1]
        comments = batch.comments(sentence) if has_words else {}
        genres.append(comments.get("meta::genre") or comments.get("genre") or os.path.basename(name))
    return GoldCorpus(
        name, batch, read_gold(batch), batch.pos, np.ones(len(batch), bool), (*ids,), (*genres,)
    )


def _reparsed(corpus: GoldCorpus, path: PathLike) -> GoldCorpus:
    batch = read_whole(_one_file(path))
    common = min(len(batch), len(corpus.batch))
    if len(differing := np.flatnonzero(batch.key[:common] != corpus.batch.key[:common])):
        row = int(differing[0])
        problem = f"the word {batch.form(row)!r} is {corpus.batch.form(row)!r} in {corpus.name}"
        raise InputError(batch.place.source, problem, batch.line_of(row))
    if not np.array_equal(batch.sentence_starts[batch.document_starts], corpus.document_rows):
        raise InputError(batch.place.source, f"the file does not hold the same documents as {corpus.name}")
    return replace(corpus, batch=batch)


def _one_file(path: PathLike) -> Source:
    source, *others = find_sources([path], "conllu")
    if others:
        raise UsageError(f"--parsed takes one file, and {os.fspath(path)} holds several")
    return source


def _read_gap(source: Source, parsed: PathLike | None, parser: str | None) -> GoldCorpus:
    with source.open() as stream:
        snippets = {snippet.id: snippet for snippet in gap.read_snippets(stream.read(), source.name)}
    if not snippets:
        raise InputError(source.name, "the file has a header and no snippets")
    parsed = parsed or (None if parser else gap.parse_beside(source.name))
    batch = read_whole(_one_file(parsed)) if parsed else gap.parse(snippets.values(), source.name, parser)
    corpus = _corpus(batch)
    corpus = corpus.select([id in snippets for id in corpus.document_ids])
    occurrences = Counter(corpus.document_ids)
    for id, snippet in snippets.items():
        if occurrences[id] != 1:
            problem = f"{batch.place.source} has {occurrences[id]} documents with the id {id!r}, not one"
            raise InputError(source.name, problem, snippet.line)

    cases = gap.locate([snippets[id] for id in corpus.document_ids], corpus.batch, source.name)
    # Where neither name is right, the antecedent is somebody who is not labelled.
    judged = np.zeros(len(corpus.batch), bool)
    judged[cases["pronoun"]] = cases["coreferent"].any(axis=1)
    gold = Gold(*gap.mentions(cases), corpus.gold.rank)
    genres = ("GAP",) * len(cases)
    return replace(corpus, name=source.name, gold=gold, judged=judged, genres=genres, cases=cases)
