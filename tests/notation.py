"""Small CoNLL-U files from a notation that takes a line for a sentence."""


def conllu(notation):
    """Expand lines of `form/UPOS/head/deprel[/MISC[/FEATS]]` words; lines that open with `#` are comments.

    conllu('''
        # newdoc id = story
        John/PROPN/2/nsubj/Entity=(e1) left/VERB/0/root
        He/PRON/2/nsubj/Entity=(e1)/Number=Sing ran/VERB/0/root
    ''')
    """
    lines = []
    for line in filter(None, map(str.strip, notation.splitlines())):
        if line.startswith("#"):
            lines.append(line)
        else:
            lines += [_row(number, *word.split("/")) for number, word in enumerate(line.split(), 1)]
            lines.append("")
    return "".join(f"{line}\n" for line in lines).encode()


def _row(number, form, upos, head, deprel, misc="_", feats="_"):
    return "\t".join([str(number), form, "_", upos, "_", feats, head, deprel, "_", misc or "_"])
