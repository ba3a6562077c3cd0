"""XML by Expat, which gives positions and is never told to fetch or open anything."""

from xml.parsers import expat

from fastcoref.errors import InputError

Attributes = dict[str, str]


def local_name(name: str) -> str:
    return name.rpartition(":")[2]


def new_parser(encoding: str | None = None) -> expat.XMLParserType:
    """It expands no entity in text, but hands each to its `SkippedEntityHandler`, declared or not."""
    parser = expat.ParserCreate(encoding)
    parser.UseForeignDTD(True)
    parser.DefaultHandler = lambda text: None  # having one is what turns expansion off
    return parser


def parse(parser: expat.XMLParserType, data: bytes, source: str, member: str = "") -> None:
    """`member` is the file of an archive that the data comes from."""
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        problem = f"broken XML at column {error.offset + 1} ({expat.ErrorString(error.code)})"
        if member:
            raise InputError(source, f"{member}, line {error.lineno}: {problem}") from None
        raise InputError(source, problem, error.lineno) from None
    except (LookupError, ValueError) as error:  # an encoding that Expat lacks
        raise InputError(source, f"{member or 'the XML'} cannot be read: {error}") from None


def elements_of(data: bytes, source: str, member: str) -> list[tuple[str, Attributes]]:
    """Each element's name, with no prefix, and its attributes."""
    found, parser = [], new_parser()
    parser.StartElementHandler = lambda name, attributes: found.append((local_name(name), attributes))
    parse(parser, data, source, member)
    return found
