"""`--to characters`: a table with a row for each character."""

from collections import Counter
from collections.abc import Iterable, Iterator

from fastcoref.io.cells import to_cell
from fastcoref.languages.language import Language
from fastcoref.resolver.entities.aliases import SEPARATOR
from fastcoref.writers.characters.attributes import ADJECTIVE, AGENT, PATIENT, POSSESSION
from fastcoref.writers.characters.lemmas import lemma_of
from fastcoref.writers.characters.observations import observed_excerpts
from fastcoref.writers.characters.profiles import Profile, Profiles
from fastcoref.writers.excerpts import Laid
from fastcoref.writers.tables import ENTITIES_HEADER, document_name, entity_cells, table_line

_OWN_COLUMNS = (
    "quotations",
    "words_spoken",
    "agent_verbs",
    "patient_verbs",
    "possessions",
    "adjectives",
    "mentions_by_chapter",
)
HEADER = table_line([*ENTITIES_HEADER.decode().split(), *_OWN_COLUMNS])
COMMONEST = 20  # lemmas in a cell

_PARTS_OF_SPEECH = {AGENT: "VERB", PATIENT: "VERB", POSSESSION: "NOUN", ADJECTIVE: "ADJ"}  # as the columns go


def write_characters(batches: Iterable[Laid], language: Language) -> Iterator[bytes]:
    profiles = Profiles()
    for part, observed in observed_excerpts(batches):
        profiles.add(part, observed)
        if part.closes:
            document = to_cell(document_name(part))
            yield b"".join(
                table_line(
                    [document, *entity_cells(member, each.start), *_cells(each, profiles.chapters, language)]
                )
                for member, each in profiles.characters()
            )
            profiles = Profiles()


def _cells(profile: Profile, chapters: int, language: Language) -> list[object]:
    lemmas: dict[int, Counter[str]] = {role: Counter() for role in _PARTS_OF_SPEECH}
    for (role, word, light), count in profile.attributes.items():
        lemma = lemma_of(word.lower(), _PARTS_OF_SPEECH[role], language)
        lemmas[role][f"{light.lower()} {lemma}".replace(SEPARATOR, " ").strip()] += count
    by_chapter = " ".join(str(profile.by_chapter[chapter]) for chapter in range(1, chapters + 1))
    return [profile.quotations, profile.words_spoken, *map(_commonest, lemmas.values()), by_chapter]


def _commonest(counts: Counter[str]) -> str:
    """As in "say:12 | look:5"."""
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:COMMONEST]
    return to_cell(f" {SEPARATOR} ".join(f"{lemma}:{count}" for lemma, count in ranked))
