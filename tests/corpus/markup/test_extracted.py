import gzip
import zipfile
from email.message import EmailMessage

import pytest

from fastcoref import InputError
from fastcoref.corpus.markup import package
from tests.corpus.markup.reading import blocks_of, docx, epub, read, saved, zipped


def extracted(folder, name, content, **options):
    return b"".join(block.text for block in blocks_of(saved(folder, name, content), **options)).decode()


def test_an_epub_gives_its_chapters_in_reading_order(tmp_path):
    first = """<?xml version="1.0"?><html><head><title/><script src="a.js"/></head><body><h1> One </h1>
        <p><span>S</span>he   left<a epub:type="noteref">1</a>at
        noon.<br/> So<a id="x"/> ran <code>it</code>.</p><pre>it\n  is</pre>
        <aside epub:type="footnote"><p>He did.</p></aside></body></html>"""
    book = epub(first, "<p>Café.</p>".encode("utf-16"))
    assert (
        extracted(tmp_path, "a.epub", book)
        == "One\n\nShe left at noon.\nSo ran `it`.\n\nit\n  is\n\nHe did.\n\nCafé.\n"
    )
    assert (
        read(tmp_path, "a.epub.gz", gzip.compress(book))
        == "One ¶ She left at noon . ¶ So ran `it` . ¶ Café ."
    )


def run(text, formatting=""):
    return f"<w:r><w:rPr>{formatting}</w:rPr><w:t>{text}</w:t></w:r>"


def test_a_word_file_reads_as_it_does_with_its_changes_accepted(tmp_path):
    box = f"<w:txbxContent><w:p>{run('Box')}</w:p></w:txbxContent>"
    body = f"""<w:p><w:pPr><w:pStyle w:val="Titre1"/><w:tabs><w:tab/></w:tabs></w:pPr>{run("One")}</w:p><w:p/>
        <w:p>{run("S")}{run("he ")}
        <w:del><w:r><w:delText>ran</w:delText></w:r></w:del><w:ins>{run("left")}</w:ins>
        <w:r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r>{run("it", "<w:vanish/>")}
        <w:r><w:instrText>PAGE</w:instrText><w:tab/><w:t>AT&amp;T.</w:t><w:footnoteReference/></w:r></w:p>
        <w:tbl><w:tr><w:tc><w:p>{run("Cell")}</w:p></w:tc></w:tr></w:tbl>"""
    assert extracted(tmp_path, "a.docx", docx(body)) == "One\n\nShe left\tAT&T.\n\nBox\n\nCell\n"


def test_a_heading_in_word_ends_a_turn_in_any_language(tmp_path):
    styles = '<w:styles><w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style></w:styles>'
    turns = "".join(f"<w:p>{run(text)}</w:p>" for text in ("Al: Are you in?", "Bo: I am.", "Al: Thanks."))
    heading = f'<w:p><w:pPr><w:pStyle w:val="Titre1"/></w:pPr>{run("Later")}</w:p>'
    content = docx(turns + heading, **{"word/styles.xml": styles})
    assert read(tmp_path, "a.docx", content) == "{Al} Are you in ? ¶ {Bo} I am . ¶ {Al} Thanks . ¶ Later"


LOCKED = {"META-INF/encryption.xml": '<e><CipherReference URI="book/t/c%200.xhtml"/></e>'}


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.epub", b"She left.", "cannot be read as an EPUB: it is no whole zip archive"),
        ("a.epub", epub("<p>One")[:-30], "no whole zip archive"),
        ("a.epub", epub("<p>One", **LOCKED), "encrypted"),
        ("a.epub", epub(b"caf\xe9"), "c 0.xhtml is not UTF-8 at byte 3"),
        ("a.epub", epub(" " * 600_000, " " * 600_000), "more than the limit of 1 MB"),
        ("a.docx", zipped({"xl/workbook.xml": ""}), "it has no word/document.xml"),
        ("a.docx", zipped({"word/document.xml": "<a/>"}, zipfile.ZIP_BZIP2), "compressed in a way"),
        ("a.docx", docx("<w:p>"), "word/document.xml, line 1: broken XML"),
        ("a.eml", b"She left.", "no mail headers"),
        ("a.eml", b"Subject: a\n\ncaf\xe9", "cannot be read as utf-8; give --encoding"),
        ("a.txt", b"%PDF-1.7\n", "a PDF file: save it as text"),
        ("a.txt", b"{\\rtf1\\ansi", "an RTF file"),
        ("a.txt", docx(""), "give --from docx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, monkeypatch, name, content, problem):
    monkeypatch.setattr(package, "MAX_SIZE", 1 << 20)
    with pytest.raises(InputError, match=problem):
        read(tmp_path, name, content)


@pytest.mark.parametrize("transfer", ["8bit", "quoted-printable", "base64"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
def test_a_mail_gives_its_subject_and_its_plain_body(tmp_path, transfer, charset):
    body, mail = "We met Marta at the café. " * 5 + "\n", EmailMessage()
    mail["From"], mail["Subject"] = "a@example.org", "Café"
    mail.set_content(body, charset=charset, cte=transfer)
    mail.add_alternative("<p>Other</p>", subtype="html")
    mail.add_attachment("Attached")
    assert extracted(tmp_path, "a.eml", mail.as_bytes()) == f"Café\n\n{body}"


def test_a_mail_in_html_or_in_flowed_lines(tmp_path):
    html = "Subject: Hi\r\nContent-Type: text/html\r\n\r\n<style>p{}</style><p><b>S</b>he left.<p>Bye"
    assert extracted(tmp_path, "a.eml", html) == "Hi\n\nShe left.\n\nBye\n"
    flowed = (
        "Content-Type: text/plain; format=flowed; delsp=yes\n\nAn an \nthem  \nrang.\n> It \n> s so \n-- \nBo"
    )
    assert extracted(tmp_path, "a.eml", flowed) == "An anthem rang.\n> Its so\n-- \nBo"
    assert extracted(tmp_path, "a.eml", b"To: a\n\ncaf\xe9", encoding="cp1252") == "café"
