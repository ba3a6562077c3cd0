"""Labels the passages where the bundled model is least sure: `python -m recipes.teacher.label FILE`.

FILE holds the teacher's weights. Its link F1 on the passages of GUM dev is printed first.
"""

import lzma
import sys
from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from tqdm import tqdm

from fastcoref.analysis.analysis import Analysis, analyse
from fastcoref.analysis.kinds import PRONOUN
from fastcoref.io.sources import find_sources
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.language import FEMININE
from fastcoref.resolver.engine import load_engine
from fastcoref.resolver.entity_model import EntityModel
from fastcoref.resolver.search.trace import group_starts
from fastcoref.training.corpora import read_corpus, read_whole
from recipes.paths import DATA
from recipes.resolver.model_labels import TAUGHT
from recipes.teacher.model import Teacher
from recipes.teacher.passages import WORDS, Passage, cut, lesson_of, passage_of

# How many words to label.
FILES = {
    "parsed/slate.conllu.zst": 1_300_000,
    "parsed/news.conllu.zst": 120_000,
    "parsed/wikipedia-biographies.conllu.zst": 350_000,
}
LEAD_IN = 30  # words at the start of a passage whose pronouns may refer to the text before it


def antecedents(teacher: Teacher, passage: Passage) -> NDArray[np.int64]:
    """For each mention, the likeliest member of its likeliest entity; itself if it opens one."""
    with torch.inference_mode():
        chances = teacher(passage).softmax(1).numpy()
    entity, best = np.arange(len(chances)), np.arange(len(chances))
    for at, row in enumerate(chances):
        entity[at] = np.bincount(entity[: at + 1], row[: at + 1]).argmax()
        best[at] = np.where(entity == entity[at], row, -1)[: at + 1].argmax()
    return best


def link_f1(teacher: Teacher) -> float:
    """Each passage counts as a document."""
    corpus = read_corpus(DATA / "gum-dev.conllu.zst", parsed=DATA / "gum-dev.spacy.conllu.zst")
    analysis, scored = analyse(corpus.batch, ENGLISH), corpus.pronoun_rows(ENGLISH)
    right = said = due = 0
    for sentences in cut(corpus.batch):
        passage = passage_of(analysis, sentences)
        own = np.flatnonzero(np.isin(passage.mentions["head"], scored))
        if len(own):
            best, start = antecedents(teacher, passage)[own], corpus.batch.sentence_starts[sentences.start]
            said += np.sum(best != own)
            right += np.sum((best != own) & lesson_of(corpus, passage, 1, False).right[own, best])
            due += np.sum(corpus.chains.before(passage.mentions["head"][own]) >= start)
    return 200 * right / (said + due)


def _most_doubtful(analysis: Analysis, words: int) -> list[range]:
    engine, starts = load_engine(), analysis.batch.sentence_starts
    assert isinstance(engine.model.linker, EntityModel)
    trace = engine.model.linker.decode(analysis, engine.lexicon, traced=True).trace
    groups = group_starts(trace)[:-1]
    sentence = analysis.mentions["sentence"][trace["pronoun"][groups]]
    doubt = np.bincount(sentence, 1.05 - np.maximum.reduceat(trace["probability"], groups), len(starts))

    passages = list(cut(analysis.batch))
    firsts = [sentences.start for sentences in passages]
    sizes = np.diff(starts[firsts], append=starts[-1])
    order = np.argsort(-np.add.reduceat(doubt, firsts) / (sizes + LEAD_IN) * (sizes <= WORDS), kind="stable")
    return [passages[at] for at in order[np.cumsum(sizes[order]) <= words]]


def _items(passage: Passage, best: NDArray[np.int64], start: int, lead_in: int) -> Iterator[str]:
    """Each pronoun, with the members of its entity from the pronoun that was last listed."""
    places, is_pronoun = passage.mentions["head"] - start, passage.mentions["kind"] == PRONOUN
    entity = best.copy()
    for at in range(len(best)):
        entity[at] = entity[best[at]]
    listed: dict[int, int] = {}
    for at in np.flatnonzero(is_pronoun & (places >= lead_in)).tolist():
        members = np.flatnonzero(entity[:at] == entity[at])
        # The name of a "he" with no noun here is most likely in the text before.
        if passage.words["gender"][at] > FEMININE or not is_pronoun[members].all():
            members = members[members >= listed.get(entity[at], 0)]
            yield f"{places[at]}:{','.join(map(str, places[members]))}"
            listed[entity[at]] = at


def lines(teacher: Teacher, file: str, words: int) -> Iterator[str]:
    (source,) = find_sources([DATA / file])
    batch = read_whole(source)
    analysis = analyse(batch, ENGLISH)
    for sentences in tqdm(_most_doubtful(analysis, words), file, mininterval=30):
        passage, start = passage_of(analysis, sentences), batch.sentence_starts[sentences.start]
        lead_in = 0 if sentences.start in batch.document_starts else LEAD_IN
        if items := " ".join(_items(passage, antecedents(teacher, passage), start, lead_in)):
            yield f"{file}\t{sentences.start}\t{len(sentences)}\t{items}\n"


def load(path: str) -> Teacher:
    teacher = Teacher().bfloat16().eval()
    teacher.load_state_dict(load_file(path))
    return teacher


def main(path: str) -> None:
    teacher = load(path)
    print(f"Link F1 on the passages of GUM dev: {link_f1(teacher):.1f}", flush=True)
    labelled = [line for file, words in FILES.items() for line in lines(teacher, file, words)]
    TAUGHT.write_bytes(lzma.compress("".join(labelled).encode()))


if __name__ == "__main__":
    main(*sys.argv[1:])
