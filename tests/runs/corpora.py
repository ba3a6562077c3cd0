"""Seeded corpora, and the command as a process of its own."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

from tests.notation import conllu

ROOT = Path(__file__).resolve().parents[2]
SHARD_SIZE = 20_000

_PEOPLE = [("John", "he", "his"), ("Peter", "he", "his"), ("Mary", "she", "her"), ("Anna", "she", "her")]
_SENTENCES = [
    "{name}/PROPN/2/nsubj sold/VERB/0/root {his}/PRON/4/nmod:poss {thing}/NOUN/2/obj ./PUNCT/2/punct",
    "{name}/PROPN/2/nsubj said/VERB/0/root {he}/PRON/4/nsubj left/VERB/2/ccomp ./PUNCT/2/punct",
    "{he}/PRON/4/nsubj is/AUX/4/cop a/DET/4/det {thing}/NOUN/0/root ./PUNCT/4/punct",
    "The/DET/2/det {thing}/NOUN/3/nsubj lost/VERB/0/root its/PRON/5/nmod:poss way/NOUN/3/obj ./PUNCT/3/punct",
    "It/PRON/2/nsubj broke/VERB/0/root ./PUNCT/2/punct",
]
BROKEN = (
    b"# sent_id = broken\n1\tHe\t_\tPRON\t_\t_\t9\tnsubj\t_\t_\n2\tleft\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"
)


def documents(seed, number, sentences=30):
    """A list of documents in CoNLL-U, of up to `sentences` sentences."""
    choose = random.Random(seed)
    made = []
    for document in range(number):
        lines = [f"# newdoc id = {seed}-{document}"]
        for _ in range(choose.randint(sentences // 2, sentences)):
            name, he, his = choose.choice(_PEOPLE)
            thing = "".join(choose.choices("bdklmnprt", k=2)) + "er"
            lines.append(choose.choice(_SENTENCES).format(name=name, he=he, his=his, thing=thing))
        made.append(conllu("\n".join(lines)))
    return made


def corpus(seed, number, sentences=30):
    return b"".join(documents(seed, number, sentences))


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def start(*arguments, pause=0.0, prelude="", **options):
    """The command with small shards. `pause` is how long it waits at each read, to be caught in mid-run."""
    program = f"""
import time
from fastcoref.cli import main
from fastcoref.runs import monitor, shards
shards.SHARD_SIZES["conllu"] = {SHARD_SIZE}
advance = monitor.Monitor.advance
monitor.Monitor.advance = lambda self, size: (time.sleep({pause}), advance(self, size))
{prelude}
main()
"""
    options = {"stderr": subprocess.PIPE, "env": environment(), **options}
    return subprocess.Popen([sys.executable, "-c", program, *map(str, arguments)], **options)


def environment():
    """In which a process imports the fastcoref under test."""
    return os.environ | {"PYTHONPATH": str(ROOT)}


def wait_for(condition, *processes):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it did not happen in time"
        assert all(process.poll() is None for process in processes), "a process ended too early"
        time.sleep(0.002)
