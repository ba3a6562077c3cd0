"""Passages to CoNLL-U sentences from which the text can be rebuilt exactly. This runs in the workers."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from fastcoref.corpus.conllu.spacing import escape
from fastcoref.corpus.gold.conll2012 import GoldSentence
from fastcoref.parsing.loading import load_parser
from fastcoref.parsing.parser import Parse
from fastcoref.parsing.passages import Passage

# How treebanks spell what a parser knows as punctuation.
_PLAIN = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_PLAIN |= {"/.": ".", "/?": "?", "/-": "-"}


def parse_unparsed(parser: str, items: Sequence[Passage | GoldSentence]) -> list[list[str]]:
    """Each item's sentences, from `# text` to the blank line. Gold sentences keep their words and labels."""
    if not items:
        return []
    texts = [item.text for item in items if isinstance(item, Passage)]
    tokenised = [[_PLAIN.get(w, w) for w in item.words] for item in items if isinstance(item, GoldSentence)]
    loaded = load_parser(parser)
    of_texts, of_words = iter(loaded.parse(texts)), iter(loaded.parse_words(tokenised))
    return [
        _sentences(item, next(of_texts))
        if isinstance(item, Passage)
        else [_gold_sentence(item, next(of_words))]
        for item in items
    ]


def _joined(first: str, second: str) -> str:
    return f"{first}|{second}" if first and second else first or second


def _sentences(passage: Passage, parse: Parse) -> list[str]:
    text = passage.text
    misc = [
        item if not end or text[end : end + 1] in ("", " ") else _joined(item, "SpaceAfter=No")
        for item, end in zip(parse.misc, parse.ends, strict=True)
    ]
    for line, item in _odd_spacing(passage, parse).items():
        misc[line] = _joined(misc[line], item)
    if passage.before:
        misc[0] = _joined(misc[0], f"SpacesBefore={escape(passage.before)}")
    lines = [f"{line}\t{item or '_'}\n" for line, item in zip(parse.lines, misc, strict=True)]
    sentences, start = [], 0
    for first, stop in pairwise([*parse.sentence_starts, len(lines)]):
        end = max(parse.ends[first:stop])
        sentences.append(f"# text = {text[start:end].lstrip(' ')}\n{''.join(lines[first:stop])}\n")
        start = end
    return sentences


def _odd_spacing(passage: Passage, parse: Parse) -> dict[int, str]:
    """MISC for the lines that are followed by, or hold, a gap other than one space."""
    tokens = [line for line, end in enumerate(parse.ends) if end]
    items: dict[int, str] = {}
    for offset, gap in sorted(passage.gaps.items()):
        line = tokens[bisect_left(tokens, offset, key=parse.ends.__getitem__)]
        end = parse.ends[line]
        if end == offset:
            items[line] = _joined(
                items.get(line, ""), f"SpacesAfter={escape(gap)}" if gap else "SpaceAfter=No"
            )
        else:
            start = end - len(parse.lines[line].split("\t")[1])
            token = "".join(passage.gaps.get(at, passage.text[at]) for at in range(start, end))
            items[line] = f"SpacesInToken={escape(token)}"
    return items


def _gold_sentence(sentence: GoldSentence, parse: Parse) -> str:
    lines = [f"# speaker = {sentence.speaker}"] if sentence.speaker else []
    lines.append(f"# text = {sentence.text}")
    for word, entity, line, item in zip(
        sentence.words, sentence.entities, parse.lines, parse.misc, strict=True
    ):
        number, _, analysis = line.split("\t", 2)
        lines.append(f"{number}\t{word}\t{analysis}\t{_joined(entity and f'Entity={entity}', item) or '_'}")
    return "\n".join(lines) + "\n\n"
