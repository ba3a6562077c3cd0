"""`--to html`: the text with its entities and speakers marked, its chapters, and a cast list."""

from collections.abc import Iterable, Iterator

from fastcoref.writers.characters.observations import Observed, observed_excerpts
from fastcoref.writers.characters.signs import is_character
from fastcoref.writers.excerpts import Excerpt, Laid
from fastcoref.writers.page import frame
from fastcoref.writers.page.chart import Appearances
from fastcoref.writers.page.marks import Marked, Said, link_note, marked_spans
from fastcoref.writers.page.passages import Passages

FOOTER = b"</body>\n</html>\n"


def header(lang: str) -> bytes:
    return (
        f'<!DOCTYPE html>\n<html {frame.direction(lang)}>\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>Who is who</title>\n{frame.style()}</head>\n<body>\n"
    ).encode()


def write_html(batches: Iterable[Laid], lang: str) -> Iterator[bytes]:
    for part, observed in observed_excerpts(batches):
        if part.opens:
            article = _Article(part.number)
            yield frame.opening(part.id, lang).encode(errors="replace")
        yield article.add(part, observed).encode(errors="replace")


class _Article:
    """Takes the excerpts of one document in order."""

    def __init__(self, number: int) -> None:
        self._anchor = f"document-{number + 1}-chapter-"
        self._passages = Passages(self._anchor)
        self._appearances = Appearances()
        self._signs: dict[int, int] = {}  # of the entities that have not ended
        self._cast: list[frame.Role] = []

    def add(self, part: Excerpt, observed: Observed) -> str:
        self._appearances.add(len(part.text), part.mentions)
        self._update_cast(part, observed)
        chapters = [part.offset + start for start in observed.chapter_starts]
        html = self._passages.add(part.text, _spans(part, observed), chapters, part.closes)
        if part.closes:
            html += frame.closing(self._cast, self._appearances, self._passages.headings, self._anchor)
        return html

    def _update_cast(self, part: Excerpt, observed: Observed) -> None:
        for cluster, signs in observed.signs.items():
            self._signs[cluster] = self._signs.get(cluster, 0) | signs
        roles = self._cast
        for member in part.members:
            cluster = member.number - 1
            is_one = is_character(member, self._signs.pop(cluster, 0))
            roles.append(frame.Role(cluster, member.name, member.aliases, member.mentions, is_one))
        self._cast = frame.leading(roles)
        for cluster in {role.cluster for role in roles} - {role.cluster for role in self._cast}:
            self._appearances.forget(cluster)


def _spans(part: Excerpt, observed: Observed) -> list[Marked]:
    links = zip(part.links, part.antecedents, strict=True)
    notes = {link.pronoun: link_note(antecedent, link.confidence) for link, antecedent in links}
    quotes = [
        Said(quote.span, quote.speaker, quote.addressee, quote.confidence, bool(label), label)
        for quote, label in zip(part.quotes or (), part.speaker_labels, strict=True)
    ]
    return marked_spans(part.mentions, notes, quotes, observed.names)
