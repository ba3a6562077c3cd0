"""Scoring a model on gold files, and cross-validating a learner."""

from collections.abc import Callable, Iterable, Sequence

from fastcoref.errors import UsageError
from fastcoref.evaluation import protocols
from fastcoref.evaluation.calibration import NO_LINKS, links_of
from fastcoref.evaluation.entities import score_entities
from fastcoref.evaluation.errors import Mistake, mistakes
from fastcoref.evaluation.folds import folds as split_into_folds
from fastcoref.evaluation.metrics import choose_names, score, total
from fastcoref.evaluation.report import Report
from fastcoref.io.atomic import atomic_output
from fastcoref.io.overwriting import check_distinct
from fastcoref.io.storage import as_name, as_names
from fastcoref.languages import get_language
from fastcoref.languages.language import Language
from fastcoref.lexicon.lexicon import Lexicon, open_lexicon
from fastcoref.papers.model import PairwiseModel
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.models import Model
from fastcoref.training import gap
from fastcoref.training.corpora import PathLike, read_corpora, require_pronouns
from fastcoref.training.gold_corpus import GoldCorpus
from fastcoref.training.train import train

Trials = Iterable[tuple[Engine, list[GoldCorpus]]]


def evaluate(
    gold: PathLike | Iterable[PathLike],
    *,
    model: PathLike | None = None,
    learner: str | None = None,
    features: str | None = None,
    folds: int | None = None,
    seed: int = 0,
    protocol: str | None = None,
    lang: str = "en",
    lexicons: Sequence[PathLike] = (),
    threshold: float | None = None,
    partial: Iterable[PathLike] = (),
    parsed: PathLike | None = None,
    format: str | None = None,
    parser: str | None = None,
    calibration: bool = False,
    errors: bool = False,
    gap_output: PathLike | None = None,
    mentions: str = "pronouns",
    force: bool = False,
) -> Report:
    """Score `model`; or, given any of `learner`, `features` and `folds`, cross-validate on the gold files.

    The arguments are the options of `fastcoref evaluate`.
    """
    training = (learner, features, folds) != (None, None, None)
    if training and model is not None:
        raise UsageError("--model scores a trained model; --learner, --features and --folds train new ones")
    if protocol and (calibration or errors or gap_output or threshold is not None):
        raise UsageError("--protocol does not go with --calibration, --errors, --gap-output or --threshold")
    if protocol and mentions != "pronouns":
        raise UsageError("--protocol scores pronouns alone, and does not go with --mentions")
    language = get_language(lang)
    gold, partial, lexicons = as_names(gold), as_names(partial), as_names(lexicons)
    if gap_output:
        inputs = [*gold, *partial, *lexicons, *as_names(filter(None, (parsed, model)))]
        check_distinct([as_name(gap_output)], inputs, force=force)
    corpora = read_corpora(gold, partial=partial, parsed=parsed, format=format, parser=parser, lang=lang)
    if gap_output and all(corpus.cases is None for corpus in corpora):
        raise UsageError("--gap-output needs one of GAP's .tsv files as gold")

    trials: Trials
    if training:
        count = 10 if folds is None else folds
        lexicon = open_lexicon(lexicons, lang)
        trainer = _trainer(protocol, learner, features, language, lexicon, mentions)
        splits = split_into_folds(corpora, count, seed)
        trials = (
            (Engine(trainer(seen), lexicon, threshold=threshold, mentions=mentions), unseen)
            for seen, unseen in splits
        )
    else:
        model = model or (language.protocol_model if protocol else None)
        engine = load_engine(model, lang, lexicons, threshold, mentions=mentions)
        require_pronouns(corpora, engine.language)
        trials = [(engine, corpora)]
    return _by_protocol(protocol, trials) if protocol else _report(trials, calibration, errors, gap_output)


def _trainer(
    protocol: str | None,
    learner: str | None,
    features: str | None,
    language: Language,
    lexicon: Lexicon,
    mentions: str,
) -> Callable[[list[GoldCorpus]], Model]:
    if not protocol:
        return lambda corpora: train(corpora, learner, features, language, lexicon, mentions)
    its_own = ("svm", "bergsma") if protocol == "bergsma" else ("maxent-ranker", "denis-baldridge")
    name, feature_set = learner or its_own[0], features or its_own[1]

    def train_as_the_paper(corpora: list[GoldCorpus]) -> Model:
        require_pronouns(corpora, language)
        linker = protocols.train_for(protocol, corpora, name, feature_set, language, lexicon)
        return Model(language.code, feature_set, name, lexicon.description, linker)

    return train_as_the_paper


def _by_protocol(protocol: str, trials: Trials) -> Report:
    scores = []
    for engine, corpora in trials:
        if not isinstance(linker := engine.model.linker, PairwiseModel):
            raise UsageError("--protocol needs a model with one of the papers' feature sets")
        scores.append(protocols.score_by(protocol, linker, corpora, engine.language, engine.lexicon))
    return Report(total(scores))


def _report(trials: Trials, calibration: bool, errors: bool, gap_output: PathLike | None) -> Report:
    scores, links, answers = [], NO_LINKS, []
    wrong: list[Mistake] = []
    for engine, corpora in trials:
        for corpus in corpora:
            resolution = engine.resolve(corpus.batch)
            scores.append(score(corpus, resolution, engine.language))
            if engine.mentions == "all" and corpus.cases is None:
                scores.append(score_entities(corpus, resolution, engine.language))
            if errors:
                wrong += mistakes(corpus, resolution, engine.language, engine.candidates(corpus.batch))
            if corpus.cases is not None:
                chosen = choose_names(corpus, corpus.cases, resolution)
                answers.append(gap.format_answers(corpus.document_ids, chosen))
            elif calibration:
                links += links_of(corpus, resolution, engine.language)
    if gap_output:
        with atomic_output(gap_output) as output:
            output.writelines(answers)
    return Report(total(scores), links if calibration else None, wrong if errors else None)
