"""What the parser found wrong with a sentence, in words."""

import re

from fastcoref.corpus.conllu.block import DEPREL, HEAD, ID, UPOS, XPOS, Block
from fastcoref.corpus.conllu.scanner import MAX_WORDS, Fault
from fastcoref.errors import InputError
from fastcoref.io.formats import format_of

_SPACED_ROW = re.compile(r"\s*[\d.-]+\s")


def describe(block: Block, fault: int, offset: int, line: int, words: int) -> InputError:
    """The error for a row of `parser.PROBLEM`."""
    return InputError(
        block.place.source, _problem(block, Fault(fault), offset, words), block.place.line + line
    )


def _problem(block: Block, fault: Fault, offset: int, words: int) -> str:
    line = block.line_at(offset).decode(errors="replace")
    match fault:
        case Fault.NOT_UTF8:
            return f"byte 0x{block.data[offset]:02X} is not UTF-8; give --encoding, such as cp1252"
        case Fault.LONG_SENTENCE:
            return f"the sentence is too long: the limit is {MAX_WORDS:,} words"
        case Fault.LATE_COMMENT:
            return "a comment inside a sentence; is a blank line missing before it?"
        case Fault.FIELD_COUNT if _is_prose(line) and format_of(block.place.source) is None:
            advice = "for plain text give --from text"
            return f"the input's name tells no format, and {_quoted(line.strip())} is not CoNLL-U; {advice}"
        case Fault.FIELD_COUNT:
            return _wrong_shape(line, block.columns.width)
        case Fault.EMPTY_FORM:
            return "FORM is empty"
        case Fault.NO_WORDS:
            return "the sentence has no words"
        case Fault.BAD_RANGE:
            return "a multiword token's range must cover the words that follow it, and no other token's"
    return _wrong_field(fault, [_quoted(field) for field in block.columns.split(line)], words)


def _wrong_field(fault: Fault, fields: list[str], words: int) -> str:
    match fault:
        case Fault.BAD_ID:
            hint = "; is a blank line missing before it?" if fields[ID] == "'1'" else ""
            return f"expected ID {words + 1}, found {fields[ID]}{hint}"
        case Fault.BAD_HEAD if fields[HEAD] in ("'_'", "''"):
            return "the word has no HEAD: the input must be parsed (see `fastcoref parse`)"
        case Fault.BAD_HEAD:
            return f"HEAD is {fields[HEAD]}, which is not a word's number"
        case Fault.HEAD_OUT_OF_RANGE:
            return f"HEAD {fields[HEAD]} is out of range: the sentence has {words} words"
        case Fault.CYCLE:
            return f"the heads form a cycle through word {fields[ID]}"
        case Fault.NO_TAGS:
            return (
                "the sentence has neither universal tags in UPOS nor Penn tags in XPOS "
                f"(found {fields[UPOS]} and {fields[XPOS]})"
            )
    return f"the sentence's relations, such as {fields[DEPREL]}, are neither UD's nor spaCy's English labels"


def _is_prose(line: str) -> bool:
    return "\t" not in line and not _SPACED_ROW.match(line + " ")


def _wrong_shape(line: str, width: int) -> str:
    found = line.count("\t") + 1
    problem = f"expected {width} tab-separated fields, found {found}"
    if found > width and not "".join(line.split("\t")[width:]).strip():
        return f"{problem}: the line ends with a tab"
    if found < width and _SPACED_ROW.match(line) and len(line.split()) >= width:
        return f"{problem}: the fields are separated by spaces, not tabs"
    if found == 1 and not line.strip().isdigit():
        return f"{problem}: {_quoted(line.strip())} is not CoNLL-U (for other formats, see --from)"
    return problem


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "…")
