"""Small gold corpora."""

from tests.notation import conllu

NAMES = {"She": ["Mary", "Anna", "Julia", "Susan"], "He": ["John", "Peter", "David", "Paul"]}
THINGS = ["car", "book", "house", "table", "letter"]


def stories(count):
    """So many different documents, each with a person, a thing, a pronoun for each, and an idle "it"."""
    documents = []
    for number in range(count):
        pronoun = ["She", "He"][number % 2]
        name, thing = NAMES[pronoun][number // 2 % 4], THINGS[number % 5]
        documents.append(f"""
            # newdoc id = story-{number}
            {name}/PROPN/2/nsubj/Entity=(p) got/VERB/0/root a/DET/4/det/Entity=(t {thing}/NOUN/2/obj/Entity=t)
            {pronoun}/PRON/2/nsubj/Entity=(p) sold/VERB/0/root it/PRON/2/obj/Entity=(t)
            It/PRON/2/expl rained/VERB/0/root
        """)
    return conllu("".join(documents))


GAP = (
    "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"
    "g-1\tAnn Lee met Eve at home She left\tShe\t24\tAnn Lee\t0\tTRUE\tEve\t12\tFALSE\tx\n"
    "g-2\tTom met Bob He left\tHe\t12\tTom\t0\tFALSE\tBob\t8\tFALSE\tx\n"
)
GAP_PARSE = """
    # newdoc id = g-1
    Ann/PROPN/3/nsubj Lee/PROPN/1/flat met/VERB/0/root Eve/PROPN/3/obj at/ADP/6/case home/NOUN/3/obl
    She/PRON/2/nsubj left/VERB/0/root
    # newdoc id = g-2
    Tom/PROPN/2/nsubj met/VERB/0/root Bob/PROPN/2/obj
    He/PRON/2/nsubj left/VERB/0/root
"""


def write_gap(folder, table=GAP):
    (folder / "gap.spacy.conllu").write_bytes(conllu(GAP_PARSE))
    (folder / "gap.tsv").write_bytes(table.encode())
    return folder / "gap.tsv"
