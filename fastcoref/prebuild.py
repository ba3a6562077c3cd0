"""Compiles the kernels of the bundled models into the package. `setup.py` runs this.

A kernel is compiled for the kinds of its arguments, so this finds them by doing what users do.
"""

import logging
import shutil
import sys
import tempfile
import warnings
from itertools import product
from pathlib import Path
from typing import Any

import fastcoref
from fastcoref.corpus.conllu.blocks import PIECE_WORDS
from fastcoref.jit import kernels, machine, store
from fastcoref.writers.formats import FORMATS, OF_ALL_MENTIONS

X86_LEVELS = ("x86-64-v3", "x86-64")  # the others gain nothing over these
TEXTS = {
    "en": 'Ada met the baker. "I like your bread," she said. He smiled, and the baker gave it to her.\n\n',
    "fa": "مریم کتابش را آورد. او گفت: «من آن را خواندم.» مریم به خانه رفت.\n",
}
TRANSCRIPT = "Ada: Is it fresh?\nBob: I baked it today.\nAda: Thank you, Bob.\nBob: Take it.\n"
# These two have no kernels of their own, and need packages that the build lacks.
OUTPUTS = [to for to in FORMATS if to not in ("parquet", "characters")]


def exercise(lang: str, folder: Path) -> None:
    raw, parsed, long, transcript = (folder / name for name in ("a.txt", "a.conllu", "long.txt", "turns.txt"))
    text = TEXTS[lang]
    name = text.split()[0]
    raw.write_text(text, "utf-8")
    long.write_text(text * (PIECE_WORDS // len(text.split())), "utf-8")  # punctuation takes it past a cut
    transcript.write_text(TRANSCRIPT, "utf-8")
    fastcoref.parse_files(raw, parsed, lang=lang, jobs=1)

    def resolve(source: Path, to: str = "jsonl", **options: Any) -> None:
        (folder / "output").unlink(missing_ok=True)
        fastcoref.resolve_files(source, folder / "output", to=to, lang=lang, jobs=1, **options)

    for source, to in product((raw, parsed), OUTPUTS):
        if to not in OF_ALL_MENTIONS:
            resolve(source, to)
        resolve(source, to, mentions="all")
    resolve(long)
    for mentions in ("pronouns", "all"):
        resolve(raw, mentions=mentions, model="linear")
        resolve(raw, mentions=mentions, aliases={name: ["the baker"]}, genders={name: "feminine"})
        resolve(transcript, mentions=mentions, speakers=True)
    fastcoref.Resolver(lang=lang, speakers=True).resolve(text)
    fastcoref.guess_genders(["Ada", "the baker"])
    fastcoref.pattern_counts(name, lang=lang)


def levels(for_any_processor: bool) -> tuple[str, ...]:
    """Best first. A wheel may go to another machine, and an editable install stays on this one."""
    usable = machine.usable_levels()
    if not machine.is_x86():
        return usable
    if for_any_processor:
        return X86_LEVELS
    return (next(level for level in X86_LEVELS if level in usable),)


def main() -> None:
    """The languages share most kernels, so a process for each would compile those twice."""
    warnings.simplefilter("ignore", fastcoref.FastcorefWarning)
    logging.disable(logging.WARNING)
    shutil.rmtree(store.PREBUILT, ignore_errors=True)
    store.PREBUILT.mkdir()
    for lang in TEXTS:
        with tempfile.TemporaryDirectory() as folder:
            exercise(lang, Path(folder))
    kernels.export(store.PREBUILT, levels(for_any_processor="--this-processor" not in sys.argv))


if __name__ == "__main__":
    main()
