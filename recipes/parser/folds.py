"""The resolver's training corpora with the built-in parser's real errors.

Each document is parsed, in its gold words and sentences, by a network that did not see it.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import click

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.conllu.reader import ConlluBatch
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.corpus.text.morphology import FEATS, MORPHOLOGY
from fastcoref.io.atomic import atomic_output
from fastcoref.parsing.builtin.network import Network, read_network
from recipes.parser.measure import parsed
from recipes.parser.treebanks import CACHE, COREFERENCE, FOLDS, folds_of, read

_KEPT_COMMENT = re.compile(r"# (newdoc|newpar|speaker|sent_id|text)\b")


def parsed_by_folds(lang: str) -> Path:
    """GUM train or Mehr train as CoNLL-U without entities. Unless it is cached, this needs PyTorch."""
    path = CACHE / f"{COREFERENCE[lang]}.builtin.conllu"
    if not path.exists():
        gold = read(COREFERENCE[lang])
        parses = [parsed(network, gold) for network in _networks(lang)]
        with atomic_output(path) as output:
            for sentence, fold in enumerate(folds_of(gold)):
                output.write("".join(_lines(parses[fold], sentence)).encode())
    return path


def analysis(batch: Batch, row: int, first: int) -> list[str]:
    """The fields from LEMMA to DEPS of a word whose sentence starts at row `first`."""
    head = max(int(batch.head[row]) - first + 1, 0)
    feats = FEATS[batch.flags[row] & MORPHOLOGY]
    return ["_", pos.SPELLINGS[batch.pos[row]], "_", feats, str(head), rel.SPELLINGS[batch.rel[row]], "_"]


def _networks(lang: str) -> Iterator[Network]:
    from recipes.parser.export import export
    from recipes.parser.inputs import Inputs
    from recipes.parser.runs import without_fold
    from recipes.parser.train import trained

    inputs = Inputs(lang)
    for fold in range(FOLDS):
        run = without_fold(lang, fold)
        path = run.path(lang).with_suffix(".parser")
        export(trained(lang, run, inputs), inputs, path)
        yield read_network(path)


def _lines(batch: ConlluBatch, sentence: int) -> Iterator[str]:
    start, _, end, *_ = batch.sentences[sentence].item()
    first = int(batch.sentence_starts[sentence])
    for line in batch.data[start:end].tobytes().decode().split("\n"):
        if _KEPT_COMMENT.match(line):
            yield line + "\n"
        elif line[:1].isdigit() and "." not in (fields := line.split("\t"))[0]:
            misc = [item for item in fields[-1].split("|") if item == "SpaceAfter=No"]
            columns = ["_"] * 7
            if fields[0].isdigit():
                row = first + int(fields[0]) - 1
                columns = analysis(batch, row, first)
                misc += ["Ezafe=Yes"] * bool(batch.flags[row] & flag.EZAFE)
                if batch.ner[row]:
                    mark = "B" if batch.flags[row] & flag.NAME_START else "I"
                    misc.append(f"NER={mark}-{ner.SPELLINGS[batch.ner[row]]}")
            yield "\t".join([*fields[:2], *columns, "|".join(misc) or "_"]) + "\n"
    yield "\n"


@click.command(help=__doc__)
@click.argument("lang", type=click.Choice(list(COREFERENCE)))
def main(lang: str) -> None:
    print(parsed_by_folds(lang))


if __name__ == "__main__":
    main()
