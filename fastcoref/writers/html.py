"""`--to html`: the text with its entities marked, and a cast list."""

from collections.abc import Iterable, Iterator

from fastcoref.writers import page
from fastcoref.writers.excerpts import Laid, excerpts

FOOTER = b"</body>\n</html>\n"


def header(lang: str) -> bytes:
    return (
        f'<!DOCTYPE html>\n<html {page.direction(lang)}>\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>Who is who</title>\n{page.style()}</head>\n<body>\n"
    ).encode()


def write_html(batches: Iterable[Laid], lang: str) -> Iterator[bytes]:
    cast: list[page.Role] = []
    for part in excerpts(batches, None):
        links = zip(part.links, part.antecedents, strict=True)
        notes = {link.pronoun: page.note(antecedent, link.confidence) for link, antecedent in links}
        roles = (page.Role(each.number - 1, each.name, each.aliases, each.mentions) for each in part.members)
        cast = page.leading([*(() if part.opens else cast), *roles])
        opening = page.opening(part.id, lang) if part.opens else ""
        closing = page.closing(cast) if part.closes else ""
        yield (opening + page.marked(part.text, part.offset, part.mentions, notes) + closing).encode(
            errors="replace"
        )
