"""Retrains the English model without each group of features, and without the model-labelled pronouns."""

from dataclasses import replace

from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.entity_model import NETWORK, EntityModel
from fastcoref.resolver.models import ENTITY_FEATURES, Model
from fastcoref.training.entity import BLEND, TrainingSet
from fastcoref.training.labels import LabelledTrace
from fastcoref.training.train import THRESHOLD
from recipes.measures.model_card import COLUMNS, comparison, dev_corpora, print_table
from recipes.resolver.english import english_training_set, fit_passes
from recipes.resolver.model_labels import PROMPTED, TAUGHT

GROUPS = {
    "gender and number from the lexicon": """n_agreement n_sex_agreement n_person n_thing n_plural n_counted
        n_nearer_agreeing n_first_word_person n_last_word_person n_pronoun_governor_person""",
    "the entity's history": """n_alike_pronouns n_other_pronouns n_entity_size n_salience n_subjects
        n_since_subject n_since_speech n_since_same_voice n_since_previous n_since_noun n_since_first
        n_weakest_link n_entity_order previous_role previous_kind first_role noun_role was_last_alike""",
    "slots and paths from unlabelled text": """n_slot_takes_it n_slot_takes_persons n_slot_takes_nouns
        n_slot_takes_this n_candidate_slot_takes_it n_bare_path_agrees n_path_agrees""",
}


class _Ablated(TrainingSet):
    """A feature that is always 0 in training is no part of the model."""

    def __init__(self, whole: TrainingSet, left_out: str) -> None:
        super().__init__(whole.corpora, whole.language, whole.lexicon, whole.weights)
        self.left_out = left_out.split()

    def label(self, model: EntityModel) -> LabelledTrace:
        labelled = super().label(model)
        columns = [model.coding.computed.names.index(name) for name in self.left_out]
        labelled.trace["features"][:, columns] = 0
        return labelled


def _train(first: TrainingSet, second: TrainingSet, left_out: str = "") -> Engine:
    _, linker = fit_passes(_Ablated(first, left_out), _Ablated(second, left_out), members=1)
    return Engine(
        Model("en", ENTITY_FEATURES, NETWORK, {}, replace(linker, blend=BLEND), THRESHOLD), first.lexicon
    )


def main() -> None:
    corpora, lexicon = dev_corpora(), open_lexicon()
    gold, prompted, whole = (english_training_set(lexicon, *(PROMPTED, TAUGHT)[:count]) for count in range(3))
    trainings = {
        "One network, with everything": (prompted, whole, ""),
        **{f"Without {name}": (prompted, whole, names) for name, names in GROUPS.items()},
        "Without the teacher's labels": (prompted, prompted, ""),
        "Without any model-labelled pronouns": (gold, gold, ""),
    }
    rows = (comparison(name, _train(*training), corpora) for name, training in trainings.items())
    print_table(["F1", *COLUMNS], rows)


if __name__ == "__main__":
    main()
