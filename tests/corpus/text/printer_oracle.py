"""A plain printer of CoNLL-U, for batches in which every document has words."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from fastcoref.corpus.conllu.spacing import escape
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.corpus.text.batch import TextBatch, sentence_prefix
from fastcoref.corpus.text.morphology import FEATS, MORPHOLOGY
from fastcoref.corpus.text.spelling import on_one_line

_NO_COLUMNS = "\t_" * 7


def print_conllu(batch: TextBatch) -> bytes:
    """The batch's own sentences."""
    return "".join(list(_sentences(batch))[batch.place.lead_in :]).encode()


def _sentences(batch: TextBatch) -> Iterator[str]:
    block, starts = batch.block, batch.sentence_starts.tolist()
    lines, spaced = _lines(batch)
    opens_paragraph = (batch.flags[batch.sentence_starts[:-1]] & flag.PARAGRAPH).tolist()
    for document, (first, stop) in enumerate(pairwise(batch.document_starts.tolist())):
        text, prefix = block.texts[document], sentence_prefix(block.texts[document].id)
        before = 0 if document else batch.place.sentence
        for number, sentence in enumerate(range(first, stop), before + 1):
            comments = ""
            if number == 1:
                comments = f"# newdoc id = {text.id}\n" if text.id else "# newdoc\n"
                comments += "# global.Entity = eid\n" * (block.entities is not None) + text.origin.comment()
            comments += "# newpar\n" * bool(opens_paragraph[sentence]) + f"# sent_id = {prefix}{number}\n"
            if speaker := block.speakers[sentence]:
                comments += f"# speaker = {speaker}\n"
            rows = slice(starts[sentence], starts[sentence + 1])
            yield f"{comments}# text = {''.join(spaced[rows]).rstrip(' ')}\n{''.join(lines[rows])}\n"


def _lines(batch: TextBatch) -> tuple[list[str], list[str]]:
    """By word: its line, after that of any multiword token that it opens, and its share of `# text`."""
    data, text, tokens = batch.data.tobytes(), batch.block.text, batch.block.tokens
    forms = [
        data[a:b].decode() for a, b in zip(batch.form_start.tolist(), batch.form_end.tolist(), strict=True)
    ]
    firsts = np.repeat(batch.sentence_starts[:-1], np.diff(batch.sentence_starts))
    numbers = (np.arange(1, len(batch) + 1) - firsts).tolist()
    gaps = np.where(batch.flags & flag.NO_SPACE, "", " ").tolist()
    spaced = [form + gap for form, gap in zip(forms, gaps, strict=True)]
    spacing, ranges = _spacing(batch), {}
    joined = np.append(batch.flags & flag.JOINED != 0, False)
    for first, last in np.flatnonzero(joined[1:] != joined[:-1]).reshape(-1, 2).tolist():
        token = on_one_line(text[tokens["start"][first] : tokens["end"][last]].decode(errors="surrogatepass"))
        own = "|".join(item for item in spacing[first : last + 1] if item) or "_"
        ranges[first] = f"{numbers[first]}-{numbers[last]}\t{token}{_NO_COLUMNS}\t{own}\n"
        spacing[first : last + 1] = spaced[first : last + 1] = [""] * (last + 1 - first)
        spaced[first] = token + gaps[last]
    for row in np.flatnonzero((batch.form_start != tokens["start"]) & ~joined[1:] & ~joined[:-1]).tolist():
        if (own := text[tokens["start"][row] : tokens["end"][row]].decode(errors="surrogatepass")) != forms[
            row
        ]:
            spacing[row] = _both(spacing[row], f"SpacesInToken={escape(own)}")
    columns, labels = _columns(batch, firsts)
    lines = [
        f"{number}\t{form}\t{middle}\t_\t{_both(label, space) or '_'}\n"
        for number, form, middle, label, space in zip(numbers, forms, columns, labels, spacing, strict=True)
    ]
    for first, line in ranges.items():
        lines[first] = line + lines[first]
    return lines, spaced


def _columns(batch: TextBatch, firsts: np.ndarray) -> tuple[list[str], list[str]]:
    """By word: the columns from LEMMA to DEPREL, and the labels in MISC."""
    if (words := batch.block.annotations) is not None:
        columns = [f"{w.lemma}\t{w.upos}\t{w.xpos}\t{w.feats}\t{w.head}\t{w.deprel}" for w in words]
        labels = [word.name and f"NER={word.name}" for word in words]
    else:
        heads = np.where(batch.parsed_head < 0, 0, batch.parsed_head - firsts + 1).tolist()
        tags, feats, relations = (
            batch.pos.tolist(),
            FEATS[batch.flags & MORPHOLOGY],
            batch.parsed_rel.tolist(),
        )
        columns = [
            f"_\t{pos.SPELLINGS[tag]}\t_\t{features}\t{head}\t{rel.SPELLINGS[relation]}"
            for tag, features, head, relation in zip(tags, feats, heads, relations, strict=True)
        ]
        labels = np.where(batch.flags & flag.EZAFE, "Ezafe=Yes", "").tolist()
        for row in np.flatnonzero(batch.ner).tolist():
            mark = "B" if batch.flags[row] & flag.NAME_START else "I"
            labels[row] = _both(labels[row], f"NER={mark}-{ner.SPELLINGS[batch.ner[row]]}")
    for row, brackets in enumerate(batch.block.entities or ()):
        labels[row] = _both(brackets and f"Entity={brackets}", labels[row])
    return columns, labels


def _spacing(batch: TextBatch) -> list[str]:
    """By word, what MISC must say of the gaps around it."""
    text, tokens = batch.block.text, batch.block.tokens
    items = np.where(batch.flags & flag.NO_SPACE, "SpaceAfter=No", "").tolist()
    end, following = tokens["end"], np.roll(tokens["start"], -1)
    next_flags = np.roll(batch.flags, -1)
    is_stated = (following != end + 1) | (batch.data.take(end, mode="clip") != ord(" "))
    is_stated |= next_flags & flag.PARAGRAPH != 0
    # Words with no space between them may still have a gap that holds markup: `<b>Li</b>'s`.
    is_stated &= ((batch.flags & flag.NO_SPACE == 0) | (following != end)) & (next_flags & flag.JOINED == 0)
    rows = batch.sentence_starts[batch.document_starts].tolist()
    for each, (first, stop) in zip(batch.block.texts, pairwise(rows), strict=True):
        following[stop - 1] = each.end
        is_stated[stop - 1] = each.end > end[stop - 1] or (stop == len(batch) and batch.place.continues)
        if before := text[each.start : tokens["start"][first]]:
            items[first] = _both(
                items[first], f"SpacesBefore={escape(before.decode(errors='surrogatepass'))}"
            )
    for row in np.flatnonzero(is_stated).tolist():
        gap = text[end[row] : following[row]].decode(errors="surrogatepass")
        items[row] = _both(items[row], f"SpacesAfter={escape(gap)}")
    return items


def _both(first: str, second: str) -> str:
    return f"{first}|{second}" if first and second else first or second
