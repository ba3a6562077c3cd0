"""The resolver's training corpora with the built-in parser's real errors.

Each document is parsed, in its gold words and sentences, by a network that did not see it.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np

from fastcoref.corpus.conllu.reader import ConlluBatch
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.io.atomic import atomic_output
from fastcoref.parsing.builtin.network import Network, read_network
from recipes.parser.measure import parsed
from recipes.parser.treebanks import CACHE, COREFERENCE, FOLDS, folds_of, read

_KEPT_COMMENT = re.compile(r"# (newdoc|newpar|speaker|sent_id|text)\b")
_UPOS, _CLASSES, _DEPRELS = (
    {code: name for name, code in vars(m).items() if name.isupper() and isinstance(code, int)}
    for m in (pos, ner, rel)
)
_CLASSES |= {ner.PLACE: "LOC", ner.GROUP: "NORP", ner.NUMBER: "CARDINAL", ner.OTHER: "MISC"}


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
            analysis = ["_"] * 7
            if fields[0].isdigit():
                row = first + int(fields[0]) - 1
                head = max(int(batch.head[row]) - first + 1, 0)
                deprel = _DEPRELS[batch.rel[row]].lower().replace("_", ":")
                analysis[1:6] = _UPOS[batch.pos[row]], "_", _feats(batch.flags[row]), str(head), deprel
                misc += ["Ezafe=Yes"] * bool(batch.flags[row] & flag.EZAFE)
                if batch.ner[row]:
                    misc.append(
                        f"NER={'B' if batch.flags[row] & flag.NAME_START else 'I'}-{_CLASSES[batch.ner[row]]}"
                    )
            yield "\t".join([*fields[:2], *analysis, "|".join(misc) or "_"]) + "\n"
    yield "\n"


def _feats(flags: np.uint16) -> str:
    other_form = "Ger" if flags & flag.GERUND else "Part" if flags & flag.PAST else "Inf"
    features = {
        flag.SINGULAR: "Number=Sing",
        flag.PLURAL: "Number=Plur",
        flag.FIRST_PERSON: "Person=1",
        flag.SECOND_PERSON: "Person=2",
        flag.PAST: "Tense=Past",
        flag.FINITE: "VerbForm=Fin",
        flag.NONFINITE: f"VerbForm={other_form}",
    }
    return "|".join(feature for bit, feature in features.items() if flags & bit) or "_"


@click.command(help=__doc__)
@click.argument("lang", type=click.Choice(list(COREFERENCE)))
def main(lang: str) -> None:
    print(parsed_by_folds(lang))


if __name__ == "__main__":
    main()
