"""Compiles the kernels of the bundled models into the package. `setup.py` runs this.

A kernel is compiled for the kinds of its arguments, so this finds them by doing what users do.
"""

import gc
import logging
import shutil
import sys
import tempfile
import warnings
from concurrent.futures import ProcessPoolExecutor
from itertools import product, repeat
from pathlib import Path

import fastcoref
from fastcoref.jit import kernels, machine, store

X86_LEVELS = ("x86-64-v3", "x86-64")  # the others gain nothing over these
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


def levels(for_any_processor: bool) -> tuple[str, ...]:
    """Best first. A wheel may go to another machine, and an editable install stays on this one."""
    usable = machine.usable_levels()
    if not machine.is_x86():
        return usable
    if for_any_processor:
        return X86_LEVELS
    return (next(level for level in X86_LEVELS if level in usable),)


def prebuild(lang: str, wanted: tuple[str, ...]) -> None:
    gc.disable()  # the compiler makes millions of objects, and keeps most of them
    warnings.simplefilter("ignore", fastcoref.FastcorefWarning)
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder:
        exercise(lang, Path(folder))
    kernels.export(store.PREBUILT, wanted)


def main() -> None:
    shutil.rmtree(store.PREBUILT, ignore_errors=True)
    store.PREBUILT.mkdir()
    wanted = levels(for_any_processor="--this-processor" not in sys.argv)
    with ProcessPoolExecutor(len(TEXTS)) as processes:
        list(processes.map(prebuild, TEXTS, repeat(wanted)))


if __name__ == "__main__":
    main()
