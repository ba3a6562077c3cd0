"""Learn which Persian words take a pronoun clitic, and which only seem to end in one.

    python -m recipes.tokeniser.persian_clitics

کشورش is کشور with ش, but دانش is one word. Gold cuts are too few to list them, so the evidence is a word's
tags and the other endings that it is seen with.
"""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from xopen import xopen

from fastcoref.corpus.keys import fold
from fastcoref.languages.fa.words import PEOPLE
from recipes.paths import DATA
from recipes.tokeniser.treebanks import sentences

TABLE = Path(__file__).parents[2] / "fastcoref" / "data" / "fa-clitics.tsv.gz"
GOLD = ("treebanks/perdt-more", "treebanks/seraji-more")
TAGGED = ("mehr-train",)  # its clitics are not cut
RAW = "raw/persian-wikipedia.jsonl.zst"

CLITICS = ("ش", "شان", "مان", "تان", "م", "اش")
# What may follow a word of the dictionary, and never a clitic.
ENDINGS = ("ی", "ها", "های", "هایی", "گاه")
# A word with a clitic is rarer than its host. Past this ratio, and this count, it is a word of its own.
LARGEST_SHARE, FEWEST = 0.35, 3


class Evidence:
    def __init__(self, gold: tuple[str, ...]) -> None:
        self.counts: Counter[str] = Counter()
        self.tags: dict[str, Counter[str]] = defaultdict(Counter)
        self.cuts: dict[str, Counter[bool]] = defaultdict(Counter)
        self.gold_hosts: set[str] = set()
        for name in gold + TAGGED:
            for sentence in sentences(DATA / f"{name}.conllu.zst"):
                for token in sentence.tokens:
                    words = [fold(form) for form in token.words if form.strip("،.!؟")] or [token.form]
                    self.counts["".join(words)] += 1
                    self.tags[words[0]][token.tag] += 1
                    if name in gold:
                        self.cuts["".join(words)][len(words) > 1] += 1
                    if len(words) > 1 and words[1] in CLITICS and token.tag != "VERB":
                        self.gold_hosts.add(words[0])
        with xopen(DATA / RAW, encoding="utf-8") as lines:
            for line in lines:
                self.counts.update(re.findall(r"\w+", fold(json.loads(line)["text"])))

    def tag(self, word: str) -> str | None:
        return self.tags[word].most_common(1)[0][0] if word in self.tags else None

    def is_host(self, word: str) -> bool:
        has_plural = self.counts[word + "ها"] + self.counts[word + "های"] > 0
        return self.tag(word) in ("NOUN", "ADJ") or (self.tag(word) in (None, "PROPN") and has_plural)

    def is_whole(self, host: str, clitic: str) -> bool:
        word = host + clitic
        if word in self.cuts:
            return self.cuts[word][False] > self.cuts[word][True]
        if host in PEOPLE and clitic in ("ش", "شان") and host[-1] not in "اوه":
            return False
        if host[-1] == "ا" and len(clitic) == 1:  # a ی would come between
            return True
        if self.tag(word) in ("VERB", "PROPN", "NUM") or any(self.counts[word + end] for end in ENDINGS):
            return True
        if clitic == "م" and host[-1] in "دت" and self.counts[host + "ن"]:  # a past stem: دیدم
            return True
        if (
            clitic == "ش" and self.counts[f"می{host}د"] and not self.counts[host + "شان"]
        ):  # a present one: سازش
            return True
        return self.counts[word] >= FEWEST and self.counts[word] > LARGEST_SHARE * self.counts[host]


def rows(gold: tuple[str, ...] = GOLD) -> Iterator[tuple[str, str]]:
    seen = Evidence(gold)
    hosts = {word for word in seen.counts if seen.is_host(word)} | seen.gold_hosts | set(map(fold, PEOPLE))
    hosts |= {host + "ی" for host in hosts if host.endswith(("ا", "و"))}  # صدایش
    for host in sorted(host for host in hosts if re.fullmatch(r"[ء-ی]{2,}", host)):
        yield host, "host"
        yield from ((host + clitic, "whole") for clitic in CLITICS if seen.is_whole(host, clitic))


if __name__ == "__main__":
    table = "".join(f"{word}\t{kind}\n" for word, kind in rows())
    TABLE.write_bytes(gzip.compress(table.encode(), mtime=0))
