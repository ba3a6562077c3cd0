"""Raw text, and its saved parse."""

import json

from fastcoref import parse_files, resolve_files

AWKWARD = (
    "  Zoe\u0308 Lopez 👩\u200d🔬, a chemist\r\nfrom Lisbon,\tlost her keys.  She's upset.\r\n\r\n"
    "The farmers\xa0sold   their tractors | \\n #1 _ . \r\n"
)


def parsed(path, **options):
    parse_files(path, saved := path.with_name("saved.conllu"), **options)
    return saved


def resolved(path, to, **options):
    resolve_files(path, output := path.with_name("output.out"), to=to, **options)
    return output.read_bytes()


def documents(path, **options):
    return [json.loads(line) for line in resolved(path, "jsonl", **options).splitlines()]


def json_lines(path, *lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path
