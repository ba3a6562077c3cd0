"""The subject and the body of a mail, by the standard library's parser. Attachments are not read."""

import re
from email import message_from_bytes, policy
from email.errors import InvalidBase64LengthDefect
from email.message import MIMEPart

from fastcoref.corpus.markup import prose
from fastcoref.corpus.markup.extraction import Extract, extract
from fastcoref.corpus.markup.prose import on_one_line, plain_prose
from fastcoref.errors import InputError

_QUOTED = re.compile(r"(>*) ?(.*)", re.DOTALL)
_SIGNATURE = "-- "


def read_mail(data: bytes, source: str, encoding: str | None) -> Extract:
    """`encoding` is for a body that names no character set, or a wrong one."""
    try:
        message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
        subject = " ".join(str(message.get("subject", "")).split()).encode(errors="replace")
        # A message may have an empty plain part beside its HTML.
        parts = [part for kind in ("plain", "html") if (part := message.get_body((kind,))) is not None]
    except (RecursionError, ValueError, IndexError, AttributeError):  # how its parser meets broken headers
        raise InputError(source, "the mail's headers or parts are broken") from None
    if data.strip() and not message.keys():
        raise InputError(source, "the file has no mail headers; for plain text give --from text", 1)
    bodies = ((part, text) for part in parts if (text := _decoded(part, source, encoding)).strip())
    part, body = next(bodies, (message, ""))
    if part.get_content_subtype() == "html":
        from fastcoref.corpus.markup.html_text import marked_text

        return extract(prose.HEADING + on_one_line(subject) + prose.PARAGRAPH + marked_text(body))
    body = body.replace("\r\n", "\n")
    if str(part.get_param("format")).lower() == "flowed":
        body = _unwrapped(body, deletes_space=str(part.get_param("delsp")).lower() == "yes")
    whole = subject + prose.PARAGRAPH * bool(subject) + body.encode(errors="replace")
    return Extract(whole, plain_prose(whole))


def _decoded(part: MIMEPart, source: str, encoding: str | None) -> str:
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes) or any(
        isinstance(each, InvalidBase64LengthDefect) for each in part.defects
    ):
        raise InputError(source, "the mail's body is cut short or damaged")
    charset = encoding or part.get_content_charset("utf-8")
    try:
        return data.decode("utf-8" if charset == "us-ascii" else charset)
    except (LookupError, ValueError):
        problem = f"the mail's body cannot be read as {charset}; give --encoding, such as cp1252"
        raise InputError(source, problem) from None


def _unwrapped(body: str, deletes_space: bool) -> str:
    """In RFC 3676 a line that ends with a space goes on in the next, if that is quoted as deeply."""
    pieces: list[str] = []
    open_depth = None
    for line in body.split("\n"):
        quoted = _QUOTED.fullmatch(line)
        assert quoted  # all its parts are optional
        depth, text = quoted.groups()
        if depth != open_depth or text == _SIGNATURE:
            pieces.append("\n" * bool(pieces) + depth + " " * bool(depth))
        is_flowed = text.endswith(" ") and text != _SIGNATURE
        pieces.append(text[:-1] if is_flowed and deletes_space else text)
        open_depth = depth if is_flowed else None
    return "".join(pieces)
