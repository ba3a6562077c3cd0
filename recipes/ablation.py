"""Retrains the English network without each group of features, and without the model-labelled pronouns."""

from dataclasses import replace

from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.entity_model import NETWORK, EntityModel
from fastcoref.resolver.features.layout import NAMES
from fastcoref.resolver.models import ENTITY_FEATURES, Model
from fastcoref.resolver.vectors import no_vectors
from fastcoref.training.entity import BLEND, Lessons, add_network, fit_linear
from fastcoref.training.labels import Judged
from fastcoref.training.train import THRESHOLD
from recipes.english import TEACHER, english_lessons
from recipes.model_card import COLUMNS, comparison, dev_corpora, print_table

GROUPS = {
    "gender and number from the lexicon": """n_agreement n_sex_agreement n_person n_thing n_plural n_counted
        n_nearer_agreeing n_first_word_person n_last_word_person n_pronoun_governor_person""",
    "the entity's history": """n_alike_pronouns n_other_pronouns n_entity_size n_salience n_subjects
        n_since_subject n_since_speech n_since_same_voice n_since_previous n_since_noun n_since_first
        n_weakest_link n_entity_order previous_role previous_kind first_role noun_role was_last_alike""",
    "slots and paths from unlabelled text": """n_slot_takes_it n_slot_takes_persons n_slot_takes_nouns
        n_slot_takes_this n_candidate_slot_takes_it n_bare_path_agrees n_path_agrees""",
}


class _Blinkered(Lessons):
    """A feature that is always 0 in training is no part of the model."""

    left_out: tuple[str, ...] = ()

    def judge(self, model: EntityModel) -> Judged:
        judged = super().judge(model)
        judged.trace["features"][:, [NAMES.index(name) for name in self.left_out]] = 0
        return judged


def _train(whole: Lessons, left_out: str = "") -> Engine:
    lessons = _Blinkered(whole.corpora, whole.language, whole.lexicon, whole.weights)
    lessons.left_out = tuple(left_out.split())
    linear = fit_linear(lessons)
    linker = add_network(linear, lessons.judge(linear), no_vectors(), TEACHER, members=1)
    return Engine(
        Model("en", ENTITY_FEATURES, NETWORK, {}, replace(linker, blend=BLEND), THRESHOLD), lessons.lexicon
    )


def main() -> None:
    corpora, lexicon = dev_corpora(), open_lexicon()
    lessons = english_lessons(lexicon)
    rows = [comparison("One network, with everything", _train(lessons), corpora)]
    rows += [comparison(f"Without {name}", _train(lessons, names), corpora) for name, names in GROUPS.items()]
    gold_only = english_lessons(lexicon, with_model_labels=False)
    rows.append(comparison("Without the model-labelled pronouns", _train(gold_only), corpora))
    print_table(["F1", *COLUMNS], rows)


if __name__ == "__main__":
    main()
