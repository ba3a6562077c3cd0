"""The dictionary form of a word.

English has LemmInflect's dictionary, which knows parts of speech: the verb "left" is "leave", and the noun
"leaves" is "leaf". Other languages have simplemma's. A word that neither knows stays as it is.
"""

from functools import lru_cache

_REMEMBERED = 1 << 16


@lru_cache(_REMEMBERED)
def lemma_of(form: str, upos: str, lang: str) -> str:
    """`form` is in lower case."""
    if lang == "en":
        from lemminflect import getAllLemmas

        return str(getAllLemmas(form.replace("’", "'"), upos).get(upos, [form])[0])
    from simplemma import lemmatize
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return lemmatize(form, lang).lower() if form and lang in SUPPORTED_LANGUAGES else form
