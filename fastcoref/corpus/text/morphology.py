"""A word's flags as FEATS, and back."""

import numpy as np

from fastcoref.corpus import schemes
from fastcoref.corpus.tags import flag

MORPHOLOGY = (
    flag.SINGULAR
    | flag.PLURAL
    | flag.FINITE
    | flag.NONFINITE
    | flag.PAST
    | flag.GERUND
    | flag.FIRST_PERSON
    | flag.SECOND_PERSON
)


def _feats(flags: int) -> str:
    nonfinite = "Ger" if flags & flag.GERUND else "Part" if flags & flag.PAST else "Inf"
    values = {
        "Number": "Plur" if flags & flag.PLURAL else flags & flag.SINGULAR and "Sing",
        "Person": "1" if flags & flag.FIRST_PERSON else flags & flag.SECOND_PERSON and "2",
        "Tense": flags & flag.PAST and "Past",
        "VerbForm": "Fin" if flags & flag.FINITE else flags & flag.NONFINITE and nonfinite,
    }
    return "|".join(f"{name}={value}" for name, value in values.items() if value) or "_"


# Both by `flags & MORPHOLOGY`. A tagger may set flags that no FEATS could give together.
FEATS = np.array([_feats(flags) for flags in range(MORPHOLOGY + 1)], object)
AS_READ = np.array([schemes.read_tags("X", "_", feats)[1] for feats in FEATS], np.uint16)
