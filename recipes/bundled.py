"""Rebuilds everything in `fastcoref/data/`, each file after those that it is trained against."""

from recipes.lexicon import english as lexicon
from recipes.lexicon import gender_models
from recipes.resolver import bergsma_model, english, nominals, persian

if __name__ == "__main__":
    for recipe in (lexicon, gender_models, bergsma_model, english, persian, nominals):
        print(f"Running {recipe.__name__}", flush=True)
        recipe.main()
