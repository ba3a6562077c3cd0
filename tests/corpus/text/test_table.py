"""Tables as people really save them."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fastcoref.corpus.text.pages import read_pages
from fastcoref.errors import FastcorefWarning, InputError

CLEAN = [("Al, a vet, left.", {"id": "1"}), ("Bo ran.", {"id": "2"})]


def read(data, name="a.csv", on_bad=None):
    pages = read_pages(io.BytesIO(data.encode()), name, "csv", on_bad)
    return [(page.text, page.fields) for page in pages]


@pytest.mark.parametrize(
    "data",
    [
        'id,Text\n1,"Al, a vet, left."\n2,Bo ran.\n',
        "sep=;\r\nid;TEXT\r\n1;Al, a vet, left.\r\n2;Bo ran.\r\n",
        'id, text\n1, "Al, a vet, left."\n2, Bo ran.\n',
        'id,text,\n1,"Al, a vet, left.",\n2,Bo ran.\n,,\n,,\n',
        "\n\nid|text\r\r\n1|Al, a vet, left.\r\r\n2|Bo ran.",
        "id\ttext\r1\tAl, a vet, left.\r2\tBo ran.\r",
    ],
)
def test_the_same_rows_however_they_were_saved(data):
    assert read(data) == CLEAN


def test_a_title_above_the_header_is_left_out_with_a_warning():
    with pytest.warns(FastcorefWarning, match="above the header, which is line 3"):
        assert read('Survey of 2020,\n,\nid,text\n1,"Al, a vet, left."\n2,Bo ran.\n') == CLEAN


def test_a_row_that_says_text_is_no_header():
    with pytest.raises(InputError, match=r"""a\.csv:1: no "text" field among \['id', 'kind'\]"""):
        read("id,kind\n1,text\n2,picture\n")


@pytest.mark.parametrize(("name", "hint"), [("a.tsv", ""), ("a.TSV.gz", ""), ("a.csv", "sep=;\n")])
def test_one_column_may_hold_commas_if_its_delimiter_is_another(name, hint):
    assert read(f"{hint}text\nAl, a vet, left.\n", name) == [("Al, a vet, left.", {})]


def test_a_name_may_have_a_line_break():
    assert read('"first\nname",text\r\n1,a\r\n') == [("a", {"first\nname": "1"})]


def test_an_empty_row_is_a_row():
    assert [text for text, _ in read('text\nAl left.\n""\nBo ran.\n""\n')] == ["Al left.", "", "Bo ran.", ""]
    assert read("id,text\n,\n,\n2,b\n") == [("", {"id": ""}), ("", {"id": ""}), ("b", {"id": "2"})]


def test_a_value_in_a_column_with_no_name_is_kept():
    assert read(",text,\n0,a,\n1,b,c\n") == [
        ("a", {"column 1": "0"}),
        ("b", {"column 1": "1", "column 3": "c"}),
    ]


def test_tsv_that_quotes_nothing_keeps_its_quotation_marks():
    texts = ['"Hello," she said.', '"It goes on', 'and ends."', '"Never closed']
    data = "id\ttext\n" + "".join(f"{number}\t{text}\n" for number, text in enumerate(texts))
    assert [text for text, _ in read(data, "a.tsv")] == texts


@pytest.mark.parametrize("broken", ['1,"Al said \\"hi\\"."', '1,"never closed', "1,a,b", "1"])
def test_reading_goes_on_after_a_broken_row(broken):
    skipped = []
    rows = read(f'id,text\n{broken}\n2,Bo ran.\n3,"Cy, too."\n4,a,b\n', on_bad=skipped.append)
    assert [text for text, _ in rows] == ["Bo ran.", "Cy, too."]
    assert [error.line for error in skipped] == [2, 5]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(texts=st.lists(st.text('ab ,;|"\r\né')), delimiter=st.sampled_from(",;\t|"))
def test_what_the_csv_module_writes_is_read_back(texts, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    assert read(file.getvalue()) == [(text, {"id": str(number)}) for number, text in enumerate(texts)]
