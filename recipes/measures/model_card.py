"""Prints the tables of the English model card, and draws its reliability plot. Takes a few minutes."""

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.counting.importing import import_counts
from fastcoref.counting.writer import write_lexicon
from fastcoref.evaluation import metrics
from fastcoref.evaluation.calibration import Links, links_of
from fastcoref.io.sources import find_sources
from fastcoref.languages.en.language import ENGLISH
from fastcoref.lexicon.lexicon import BUNDLED, Lexicon, open_lexicon
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.loading import load_engine
from fastcoref.runs.counting import count
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.measures.stereotypes import consistency
from recipes.paths import DATA, IMAGES
from recipes.resolver.trees import reparsed

# The corpus and the measure of each column of a comparison.
COLUMNS = {
    "GUM": ("GUM", "link"),
    "GUM, our trees": ("GUM, our trees", "link"),
    "GUM, spaCy's": ("GUM, spaCy's trees", "link"),
    "dialogue": ("dialogue", "link"),
    "tales, he": ("tales", "link:he"),
    "LitBank, he": ("LitBank", "link:he"),
    "LitBank, she": ("LitBank", "link:she"),
    "GAP": ("GAP", "gap"),
}
FICTION = ("LitBank", "tales")  # they label few of their "it" and "they"

Corpora = dict[str, GoldCorpus]


def dev_corpora() -> Corpora:
    gum = DATA / "gum-dev.conllu.zst"
    return {
        "GUM": read_corpus(gum),
        "GUM, our trees": reparsed(read_corpus(gum)),
        "GUM, spaCy's trees": read_corpus(gum, parsed=DATA / "gum-dev.spacy.conllu.zst"),
        "dialogue": read_corpus(DATA / "dialogue-dev.spacy.conllu.zst"),
        "tales": read_corpus(DATA / "tales-dev.spacy.conllu.zst", partial=True),
        "LitBank": read_corpus(DATA / "litbank-dev.spacy.conllu.zst", partial=True),
        "GAP": read_corpus(DATA / "gap-validation.tsv"),
    }


def _scores(engine: Engine, corpora: Corpora) -> dict[str, dict[str, metrics.Tally]]:
    return {
        name: metrics.score(corpus, engine.resolve(corpus.batch), ENGLISH) for name, corpus in corpora.items()
    }


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("|", " | ".join(header), "|\n|---|" + "---:|" * (len(header) - 1))
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
    print()


def figures(engine: Engine, corpora: Corpora) -> list[float]:
    scores = _scores(engine, corpora)
    return [scores[corpus][measure].f1 for corpus, measure in COLUMNS.values()]


def comparison(name: str, engine: Engine, corpora: Corpora) -> list[str]:
    return [name, *(f"{f1:.1f}" for f1 in figures(engine, corpora))]


def _by_pronoun(engine: Engine, corpora: Corpora) -> Iterable[list[str]]:
    for name, scores in _scores(engine, corpora).items():
        for measure in ("link", "noun", "gap"):
            keys = [measure, *(f"{measure}:{group}" for group in ("he", "she", "it", "they"))]
            known = keys[1:3] if name in FICTION else keys
            cells = [f"{scores[key].f1:.1f}" if key in known and key in scores else "" for key in keys]
            if any(cells):
                yield [f"{name}: {measure}", *cells]


def _bare(corpus: GoldCorpus) -> GoldCorpus:
    """The same trees with no lemmas, Penn tags, FEATS or names."""
    lines = [line.split(b"\t") for line in corpus.batch.data.tobytes().split(b"\n")]
    for fields in lines:
        if len(fields) == 10:
            fields[2] = fields[4] = fields[5] = b"_"
            fields[9] = b"SpaceAfter=No" if b"SpaceAfter=No" in fields[9] else b"_"
    return replace(corpus, batch=parse_whole(b"\n".join(b"\t".join(fields) for fields in lines)))


def _lexicons(folder: Path) -> Iterable[tuple[str, Lexicon]]:
    published, own = folder / "published.lex", folder / "own.lex"
    texts = [path for path in DATA.glob("*.spacy.conllu.zst") if "mehr" not in path.name]
    count(texts, own, contexts=True)
    yield "Bundled, and counts from the corpora's own text", open_lexicon([own, BUNDLED])
    write_lexicon(
        published, [import_counts(find_sources(sorted((DATA / "bergsma-lin").iterdir()), "text"), ENGLISH)]
    )
    yield "Bundled, and Bergsma and Lin's counts", open_lexicon([published, BUNDLED])


def _plot(links: dict[str, Links]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.6, 4.4), layout="constrained")
    axes = figure.subplots()
    axes.plot([0.3, 1], [0.3, 1], color="0.7", linewidth=1)
    for (name, own), marker in zip(links.items(), "os^vDP", strict=True):
        points = np.array([(bin.confidence, bin.accuracy) for bin in own.bins()])
        axes.plot(*points.T, marker=marker, label=name)
    axes.set(xlabel="Mean confidence", ylabel="Share of links that are right")
    axes.legend()
    figure.savefig(IMAGES / "reliability.png", dpi=110)


def main() -> None:
    corpora, engine = dev_corpora(), load_engine()
    print_table(["F1", "all", "he", "she", "it", "they"], _by_pronoun(engine, corpora))

    links = {
        name: links_of(c, engine.resolve(c.batch), ENGLISH) for name, c in corpora.items() if c.cases is None
    }
    rows = ((name, own.calibration_error(), *own.recall_at(95)) for name, own in links.items())
    header = ["corpus", "calibration error", "recall at 95% precision", "at threshold"]
    print_table(
        header,
        ([name, f"{error:.3f}", f"{recall:.1f}", f"{at or 1:.2f}"] for name, error, recall, at in rows),
    )
    _plot(links)
    print("Pairs with the same link: {} of {}\n".format(*consistency(engine)))

    table = [comparison(f"`{name}`", load_engine(name), corpora) for name in ("default", "linear", "bergsma")]
    read = {name: corpus if "our" in name else _bare(corpus) for name, corpus in corpora.items()}
    table.append(comparison("No lemmas, Penn tags, FEATS or names", engine, read))
    with tempfile.TemporaryDirectory() as folder:
        table += [
            comparison(name, Engine(engine.model, lexicon), corpora)
            for name, lexicon in _lexicons(Path(folder))
        ]
    print_table(["F1", *COLUMNS], table)


if __name__ == "__main__":
    main()
