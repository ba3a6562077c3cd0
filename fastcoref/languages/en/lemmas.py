"""English lemmas, from LemmInflect's dictionary.

Unlike simplemma's it knows parts of speech: the verb "left" is "leave", and the noun "leaves" is "leaf".
"""

from lemminflect import getAllLemmas


def _lemma(form: str, upos: str) -> str:
    return str(getAllLemmas(form.replace("’", "'"), upos).get(upos, [form])[0])


RULES = _lemma
