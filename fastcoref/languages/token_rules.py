"""What the tokeniser needs to know of a language. `TokenRules()` cuts by script and punctuation alone."""

from dataclasses import dataclass

Words = frozenset[str]


@dataclass(frozen=True, slots=True)
class TokenRules:
    """Words match in any case. In a cut word, "|" marks the cut; abbreviations leave out their last stop."""

    # Words
    abbreviations: Words = frozenset()  # they keep their full stop, and may end a sentence: "etc"
    leading_abbreviations: Words = frozenset()  # they never end one: "mr", "e.g"
    number_abbreviations: Words = frozenset()  # abbreviations only before a number: "no", "fig"
    clitics: Words = frozenset()  # cut off at an apostrophe: "'s", "n't"
    elisions: Words = frozenset()  # they keep their opening apostrophe: "'em"
    fused: Words = frozenset()  # two words written as one: "can|not"
    hyphen_prefixes: Words = frozenset()  # the hyphen after them is no cut: "non"
    compound_openers: Words = frozenset()  # the hyphen after them stays even at a line's end: "well"
    units: Words = frozenset()  # cut off from a number: "km"
    domains: Words = frozenset()  # words that may also end a host's or a file's name: "it"
    asides: Words = frozenset()  # alone in brackets, they are left out: "citation needed", "laughter"

    # Words of a script with no case. A cut in one of them makes a multiword token.
    spaced_prefixes: Words = frozenset()  # one word with the next, though typed apart
    spaced_suffixes: Words = frozenset()  # one word with the last, unless that is among the `openers`
    enclitics: Words = frozenset()  # endings that are cut from any word: "های|ش"
    hosted_enclitics: Words = frozenset()  # endings that are cut only where one of the `hosts` is left
    hosts: Words = frozenset()
    whole: Words = frozenset()  # they only seem to end in an enclitic

    # Sentences, paragraphs and turns
    openers: Words = frozenset()  # with a capital, they open a sentence and are no name: "the", "she"
    sure_openers: Words = frozenset()  # those that do so after a name or a number, with no full stop
    titles: Words = frozenset()  # what follows them is a name, and opens no sentence: "Professor He"
    connectives: Words = frozenset()  # no heading ends with them, and a title has them in lower case: "of"
    speech_verbs: Words = frozenset()  # they keep `"Why?" Tom asked.` one sentence
    not_speakers: Words = frozenset()  # the first or last word of a label that names nobody: "subject"
    talk: Words = frozenset()  # signs that a line is said to somebody: "you", "yes"

    # Words for which the built-in parser is shown another
    foreign_quotation_marks: Words = frozenset()  # its treebanks lack them: "»"
    surnames: Words = frozenset()  # they are pronouns, unless one of the `titles` stands before them: "he"
