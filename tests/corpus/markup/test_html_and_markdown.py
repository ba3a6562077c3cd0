import pyromark
import pytest
import turbohtml
from hypothesis import given, settings
from hypothesis import strategies as st

from fastcoref.corpus.markup.html import read_html
from fastcoref.corpus.markup.markdown import read_markdown
from fastcoref.parsing import parser as parsing
from tests.corpus.markup.reading import blocks_of, read, saved, words_of

HTML = {
    "<h1>Ada\n\nByrne</h1>She\n- left<sup>1</sup><br>Bo came<pre>it</pre><style>it": (
        "Ada Byrne ¶ She - left ¶ Bo came"
    ),
    "<p><span>T</span>he caf&eacute; isn&rsquo;t AT&amp;T&#39;s": "The café is n’t AT&T 's",
    '<p><img alt="T" src="t.png">he oven<img src="x.png">is hot': "The oven is hot",
    "<script>a</script ><p>One</p><code>x</code\n><p>Two": "One ¶ `x` ¶ Two",
    '<img alt="a < b. She left." src="x>y">One<!-- she --> a</>b': "One ab",
    "Use <code>git  <b>add</b>\n&lt;it&gt;</code> or &lt;script&gt; now": (
        "Use `git add <it>` or < script > now"
    ),
    "<p>One<code>it<p>Two<sup>1</div>Three": "One ¶ Two ¶ Three",
    "<svg><svg></svg><text>it</text></svg><svg/>One<math><mi>x</mi></math>": "One",
    "<div hidden><div>it</div><p>it</div><ul><li hidden>it<li>One</ul><p hidden>it<p>Two": "One ¶ Two",
    'She wrote<span class="pagenum">[Pg 2]</span> it<a epub:type="noteref">1</a>.': "She wrote it .",
    "<q>Go,</q> he said": "“ Go , ” he said",
    "<p><b>Al:</b> Are you in?<p><b>Bo:</b> I am": "{Al} Are you in ? ¶ {Bo} I am",
    "an-\r\nthem and moth&shy;er and an-<br>them": "anthem and mother and anthem",
    "<title>Ada</title><table><tr><td>It is<td>c</table>": "Ada ¶ It is ¶ c",
}
MARKDOWN = {
    "---\nlast-seen: it\n---\nSee [this][a].\n\n    it = 1\n\n- One\n\n    Two\n\n[a]: b.md\n```\nit": (
        "See this . ¶ One ¶ Two"
    ),
    '+++\na = "it"\n+++\nOne\n\n---\nTwo\n---\nThree': "One ¶ Two ¶ Three",
    "- ```\n  a\n\n  it\n  ```\n\n1. One\n\n       it\n": "One",
    "# Ada {#ada}\n**T**he `git  add` ran ![it *is*](a.png)\\[so\\][^1]\n\n[^1]: Two": (
        "Ada ¶ The `git add` ran [ so ] ¶ Two"
    ),
    "| a | b |\n|---|---|\n| It is | c \\| d |": "a ¶ b ¶ It is ¶ c | d",
    "> <div\n> title='it'>One\n\nUse <kbd>it</kbd> &amp; <script> it\n\nTwo": "One ¶ Use `it` & ¶ Two",
    "It is $5/$6.\n\n$$\nit = 1\n$$": "It is $ 5 / $ 6 .",
    "**Al:** Are you in?\n**Bo:** I am.": "{Al} Are you in ? ¶ {Bo} I am .",
    "See <https://a.org/it> and [[Page|this]]": "See https://a.org/it and this",
}


@pytest.mark.parametrize(("text", "due"), HTML.items())
def test_html(tmp_path, text, due):
    assert read(tmp_path, "a.html", text) == due


@pytest.mark.parametrize(("text", "due"), MARKDOWN.items())
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_markdown(tmp_path, text, due, line_end):
    assert read(tmp_path, "a.md", text.replace("\n", line_end)) == due


def letters(text):
    return "".join(filter(str.isalpha, text))


def shown(html):
    """The letters of the library's own tree, less what is no prose."""
    tree = turbohtml.parse(html)
    for element in tree.select("script, style, pre, sup, svg, textarea, [hidden]"):
        element.decompose()
    return letters(tree.select_one("body").text)


def elements(inner, *tags):
    attributes = st.sampled_from(["", ' title="a > b <c>"', " id=x\n", " hidden"])
    parts = st.tuples(
        st.sampled_from(tags), attributes, st.lists(inner, max_size=4), st.sampled_from(["", " \n"])
    )
    return parts.map(lambda each: f"<{each[0]}{each[1]}>{''.join(each[2])}</{each[0]}{each[3]}>")


WORDS = [
    "She ",
    "lost ",
    "her",
    " keys. ",
    "é",
    "&eacute;",
    "&#x41;",
    " &amp; ",
    "\r\n",
    "\n\n",
    "<br>",
    "a < b",
]
RAW = ["<script>if (a<b) '</p>\n\nit'</script>", "<!-- it\n\n<p> -->", "<style>\n\nit{}</style >"]
PHRASES = st.recursive(
    st.sampled_from(WORDS + RAW), lambda inner: elements(inner, "b", "span", "sup"), max_leaves=6
)
PAGES = st.recursive(
    elements(PHRASES, "p", "h2", "pre"), lambda inner: elements(inner, "div", "blockquote"), max_leaves=8
)
LINES = [
    "She lost *her* keys.",
    "**T**he [book](a.md 'it') &eacute;",
    "",
    "",
    "```",
    "~~~",
    "[it]: a.md",
    "[it]",
]
LINES += ["`it` \\*", "<b>So</b> <!-- it -->", "===", "![it](a.png)"]
MARKDOWNS = st.lists(
    st.tuples(st.sampled_from(["", "", "> ", "- ", "1. ", "  ", "    ", "# "]), st.sampled_from(LINES)).map(
        "".join
    ),
    max_size=14,
).map("\n".join)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(PAGES)
def test_the_prose_of_html_is_what_the_librarys_tree_shows(page):
    assert letters(read_html(page.encode()).text.decode()) == shown(page)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(MARKDOWNS)
def test_the_prose_of_markdown_is_what_the_library_renders(text):
    assert letters(read_markdown(text.encode()).text.decode()) == shown(pyromark.html(text))


STRADDLING = {
    "a.html": "<p>Tom <b>l</b>ost it.</p><script>\n\nshe\n\nshe</script>\n\n"
    "<!--\n\nshe\n\n--><pre>she\n\nshe</pre>",
    "a.md": "Tom **l**ost it.\n\n- ```\n  she\n\n  she\n  ```\n\n"
    "<!--\n\nshe\n\n-->\n\n~~~~\n~~~\n\nshe\n~~~~\n\n",
}


@pytest.mark.parametrize("name", STRADDLING)
@pytest.mark.parametrize("size", [1, 37, 200])
def test_an_element_that_straddles_a_cut_stays_whole(tmp_path, monkeypatch, name, size):
    monkeypatch.setattr(parsing, "PIECE_SIZE", size)
    monkeypatch.setattr(parsing, "STRETCH_SIZE", size)
    blocks = blocks_of(saved(tmp_path, name, STRADDLING[name] * 100))
    assert len(blocks) > 5
    assert b"".join(block.text for block in blocks).decode() == STRADDLING[name] * 100
    assert [word for block in blocks for word in words_of(block)] == ["Tom", "lost", "it", "."] * 100
