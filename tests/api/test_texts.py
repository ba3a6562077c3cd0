"""The shapes in which programs have their texts."""

import pytest

from fastcoref import Resolver, UsageError

TEXTS = ["Marta lost her keys.", None, "The farmers sold their tractors."]


@pytest.fixture(scope="module")
def resolver():
    return Resolver()


@pytest.mark.parametrize("library", ["pandas.DataFrame", "polars.DataFrame", "pyarrow.table"])
def test_a_table_gives_its_rows_and_a_column_its_texts(resolver, library):
    package, maker = library.split(".")
    table = getattr(pytest.importorskip(package), maker)({"id": [7, 8, 9], "body": TEXTS, "a b": [1, 2, 3]})
    rows = list(resolver.resolve_many(table, text_field="body"))
    assert [(row.id, row.fields) for row in rows] == [(7, {"a b": 1}), (8, {"a b": 2}), (9, {"a b": 3})]
    texts = [text or "" for text in TEXTS]
    assert [row.text for row in rows] == [row.text for row in resolver.resolve_many(table["body"])] == texts
    with pytest.raises(UsageError, match=r"no \"text\" field among \['id', 'body', 'a b'\].*text_field="):
        list(resolver.resolve_many(table))


def test_turns_that_pandas_holds_as_arrays(resolver):
    pytest.importorskip("pandas")
    turns = [{"speaker": "Ann", "text": "I left."}]
    frame = pytest.importorskip("pyarrow").table({"turns": [turns]}).to_pandas()
    assert list(resolver.resolve_many(frame)) == [resolver.resolve(turns)]


def test_a_result_can_update_its_row(resolver):
    row = {"id": 7, "text": TEXTS[0], "label": 1}
    for given in (row["text"], row):
        assert (row | resolver.resolve(given).to_dict()).items() >= row.items()


def test_the_turns_of_chat_models(resolver):
    said = [("user", "Who is Marta Lopez?"), ("assistant", "A chemist."), ("user", "Where does she work?")]
    ours = [{"speaker": role, "text": text} for role, text in said]
    theirs = [{"role": role, "content": text} for role, text in said]
    assert resolver.resolve(theirs).links == resolver.resolve({"messages": theirs}).links
    assert resolver.resolve(theirs).links == resolver.resolve(ours).links != []
    assert resolver.rewrite_last(theirs) == resolver.rewrite_last(ours)
