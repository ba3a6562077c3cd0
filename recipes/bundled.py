"""Rebuilds the lexicons and models in `fastcoref/data/`, each after those that it is trained against.

    python -m recipes.bundled

The parsers come before these (`recipes.parser`), as does the large model (`recipes.large`). The
medium model comes after (`recipes.medium.train`).
"""

from recipes.lexicon import english as lexicon
from recipes.lexicon import gender_models
from recipes.resolver import bergsma_model, english, entity_types, names, nominals, persian, speakers

if __name__ == "__main__":
    for recipe in (
        lexicon,
        gender_models,
        bergsma_model,
        entity_types,
        names,
        english,
        persian,
        nominals,
        speakers,
    ):
        print(f"Running {recipe.__name__}", flush=True)
        recipe.main()
