import pytest

from fastcoref import InputError
from tests.corpus.markup.reading import read, tei

PEOPLE = """<author>Ann Moss</author><listPerson><person xml:id="ml">
<persName><forename>Marta</forename><surname>Lopez</surname></persName>
<note>A chemist</note></person></listPerson>"""
BODIES = {
    "<head>One</head><p>She left<note>Lucy <hi>cut</hi> it.</note>at <hi>n</hi>oon.</p>": (
        "One ¶ She left at noon ."
    ),
    "<p>AT&amp;T&#x2019;s caf&#233;\r\n\r\nis <![CDATA[&]]> was</p>": "AT&T ’s café is & was",
    '<p>an-\n<lb break="no"/>\n  them, an<pb break="no"/><fw>12</fw>them, an-<lb/>them<lb/>too</p>': (
        "anthem , anthem , anthem too"
    ),
    "<p>t<choice>\n<sic>eh</sic>\n<corr>he</corr>\n</choice> <del>old</del><add>new</add></p>": "the new",
    "<p><w>She</w><w>left</w><pc>.</pc></p><div type='notes'><p>It</p></div>": "She left .",
    "<lg><l>She came</l><l>And went</l></lg><p>Run <code>it</code></p>": "She came And went ¶ Run `it`",
    "<p><q>Go,</q> he said, “<q>now</q>” <said>“or not”</said></p>": "“ Go , ” he said , “ now ” “ or not ”",
    '<sp who="#ml"><speaker>Mar.</speaker><p>I go. <stage>Exit</stage> Bye.</p></sp><stage>Rain.</stage>'
    '<sp who="#t1"><speaker>TOM.</speaker><l>Stay.</l></sp>'
    "<sp><speaker>Bo:</speaker><p>No.</p></sp><p>End</p>": (
        "{Marta Lopez} I go . | {Marta Lopez} Bye . ¶ Rain . ¶ {TOM} Stay . ¶ {Bo} No . ¶ End"
    ),
    '<p>“<said who="#ml">I go</said>,” she said. <said who="#Tom_Reed">Why?</said></p>': (
        "{Marta Lopez} “ I go , ” | she said . | {Tom Reed} Why ?"
    ),
    '<p><said who="#s"><label>Soc.</label> Why?</said> <said who="Tom Reed">So.</said></p>': (
        "{Soc} Why ? | {Tom Reed} So ."
    ),
    '<u who="#ml">I go</u><u who="#ml #bo">no</u>': "{Marta Lopez} I go ¶ {Marta Lopez and bo} no",
}


@pytest.mark.parametrize(("body", "due"), BODIES.items())
def test_tei(tmp_path, body, due):
    assert read(tmp_path, "a.tei", tei(body, PEOPLE)) == due


def test_an_xml_file_is_tei_by_its_root(tmp_path):
    assert read(tmp_path, "a.xml", tei("<p>One</p>", prolog='<?xml version="1.0"?>\n')) == "One"
    with pytest.raises(InputError, match="not TEI, but has the root <svg>"):
        read(tmp_path, "a.tei", "<svg/>")


def test_entities_are_read_one_deep_and_never_from_outside(tmp_path):
    (tmp_path / "other.txt").write_text("elsewhere")
    growing = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    prolog = f"""<!DOCTYPE TEI SYSTEM "{tmp_path}/other.txt" [<!ENTITY e0 "ha">{growing}
        <!ENTITY out SYSTEM "{tmp_path}/other.txt"><!ENTITY who "Ann Moss">]>"""
    assert (
        read(tmp_path, "a.tei", tei("<p>&who; &e0; &e12; &out; caf&eacute;</p>", prolog=prolog))
        == "Ann Moss ha café"
    )
    assert read(tmp_path, "a.tei", tei("<p>a&mdash;b</p>")) == "a — b"


def test_broken_xml_is_refused_with_its_line(tmp_path):
    with pytest.raises(InputError, match=r"a\.tei:2: broken XML at column 6 \(mismatched tag\)"):
        read(tmp_path, "a.tei", tei("<p>\nOne</q>"))
