import pytest

from fastcoref import InputError, Resolver, UsageError, resolve_files
from fastcoref.corpus.conllu import blocks
from fastcoref.resolver.entities.aliases import Aliases, Listed, read_aliases
from tests.parsing.saved import resolved

TEXT = "Anna Berg opened the shop. Peter Holm came in. Later Dot sold him a hat. Tom Ward paid Mr. Holm."


def cast(text=TEXT, **options):
    document = Resolver(mentions="all", **options).resolve(text)
    return {
        each.name: cluster
        for each, cluster in zip(document.entities, document.cluster_strings(), strict=True)
    }


def test_listed_names_are_one_entity():
    assert "Dot" not in cast()["Anna Berg"]
    assert cast(aliases={"Annie": ["Anna Berg", "Dot"]})["Annie"] == ["Anna Berg", "Dot"]


def test_names_that_are_listed_apart_stay_apart():
    assert "Mr. Holm" in cast()["Peter Holm"]
    assert cast(aliases={"Peter Holm": [], "Mr. Holm": []})["Mr. Holm"] == ["Mr. Holm"]


def test_an_alias_of_two_entities_is_left_to_the_model():
    assert cast(aliases={"Anna Berg": ["Dot"], "Tom Ward": ["Dot"]}) == cast()


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_an_edited_table_of_entities_is_a_file_of_aliases(tmp_path, ending):
    (path := tmp_path / "a.txt").write_text(TEXT)
    table = resolved(path, "entities").decode()
    assert "\tDot\t" in table
    edited = "\ufeff" + table.replace("\tDot\t", "\tAnna Berg\t").replace("Anna Berg\t\t", "Anna Berg\tDot\t")
    (tmp_path / "cast.tsv").write_bytes(edited.replace("\n", ending).encode())
    assert cast(aliases=tmp_path / "cast.tsv")["Anna Berg"] == ["Anna Berg", "Dot"]


@pytest.mark.parametrize(
    "content",
    [
        "name,aliases\nAnna Berg,Dot | Annie\n",
        'Name;Aliases;Gender\r\n;;\r\n"Anna Berg";"Dot|Annie"\r\n',
        "sep=;\nname;aliases\nAnna Berg;Dot\nAnna Berg;Annie\n",
    ],
)
def test_aliases_as_spreadsheets_save_them(tmp_path, content):
    (tmp_path / "cast.csv").write_bytes(content.encode())
    assert read_aliases(tmp_path / "cast.csv").entities == [Listed("Anna Berg", ("Dot", "Annie"))]


def test_a_long_chain_of_rows_is_one_entity():
    rows = [Listed(f"name {number}", (f"name {number + 1}",)) for number in range(30_000)]
    genders = Aliases([Listed("first", ("name 0",), gender=1), *rows]).genders()
    assert (len(genders), set(genders.values())) == (30_002, {1})


def test_a_listed_gender_guides_the_pronouns(tmp_path):
    (tmp_path / "cast.tsv").write_text("name\taliases\tgender\nPeter Holm\tPeter\tfeminine\nAnna\t\tm\n")
    found = cast("Anna met Peter. She was late.", aliases=tmp_path / "cast.tsv")
    assert found["Peter Holm"] == ["Peter", "She"]


def test_listed_names_are_joined_across_cuts(tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "WHOLE_WORDS", 30)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 5)
    text = "Anna Berg came. " + "It rained all day. " * 30 + "Dot left."
    assert cast(text, aliases={"Anna Berg": ["Dot"]})["Anna Berg"] == ["Anna Berg", "Dot"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("who,aliases\nAnna,Dot\n", "cast.tsv:1: the header must name the columns name, aliases"),
        ("name\taliases\nAnna\tDot\tAnnie\n", "cast.tsv:2: the row has 3 fields and the header 2"),
        ("name\taliases\tgender\n\nAnna\tDot\twoman\n", "cast.tsv:3: the gender 'woman'"),
        ("name\taliases\n\tDot\n", "cast.tsv:2: the row has no name"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, content, message):
    (tmp_path / "cast.tsv").write_text(content)
    with pytest.raises(InputError, match=message):
        Resolver(aliases=tmp_path / "cast.tsv")


def test_the_output_does_not_replace_the_aliases(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    (listed := tmp_path / "cast.tsv").write_text("name\taliases\nAnna Berg\tDot\n")
    with pytest.raises(UsageError, match="also an input"):
        resolve_files(tmp_path / "a.txt", listed, to="entities", aliases=listed)
