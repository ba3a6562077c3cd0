"""Compiles the kernels of the bundled models into the package. `setup.py` runs this.

A kernel is compiled for the kinds of its arguments, so this finds them by doing what users do.
"""

import logging
import shutil
import tempfile
import warnings
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

import fastcoref
from fastcoref.jit import kernels, machine, store

LEVELS = ("x86-64", "x86-64-v3")
TEXTS = {
    "en": 'Ada met the baker. "I like your bread," she said. He smiled, and the baker gave it to her.\n\n'
    "Ada: Is it fresh?\nBob: I baked it today.\nAda: Thank you.\n",
    "fa": "مریم کتابش را آورد. او گفت: «من آن را خواندم.» مریم به خانه رفت.\n",
}


def exercise(lang: str, folder: Path) -> None:
    raw, parsed, output = (folder / name for name in ("raw.txt", "parsed.conllu", "output"))
    raw.write_text(TEXTS[lang], "utf-8")
    fastcoref.parse_files(raw, parsed, lang=lang, jobs=1)
    for source, model in product((raw, parsed), ("default", "linear")):
        for to, mentions in (("text", "pronouns"), ("jsonl", "pronouns"), ("jsonl", "all")):
            output.unlink(missing_ok=True)
            fastcoref.resolve_files(source, output, to=to, lang=lang, model=model, mentions=mentions, jobs=1)
    fastcoref.Resolver(lang=lang, speakers=True).resolve(TEXTS[lang])
    fastcoref.guess_genders(["Ada", "the baker"])
    fastcoref.pattern_counts(TEXTS[lang].split()[0], lang=lang)


def prebuild(lang: str) -> None:
    warnings.simplefilter("ignore", fastcoref.FastcorefWarning)
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder:
        exercise(lang, Path(folder))
    kernels.export(store.PREBUILT, LEVELS)


def main() -> None:
    shutil.rmtree(store.PREBUILT, ignore_errors=True)
    if machine.is_x86():
        store.PREBUILT.mkdir()
        with ProcessPoolExecutor(len(TEXTS)) as processes:
            list(processes.map(prebuild, TEXTS))


if __name__ == "__main__":
    main()
