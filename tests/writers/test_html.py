import json
import re
import shutil
import subprocess
from html import unescape

import pytest

from fastcoref.writers.document import Document, Entity, Link
from tests.writers.stated_links import story, write
from tests.writers.stated_speech import BOOK, write_all

MARKUP = story("""
    # newdoc id = <i>id
    <b>"Bo"&amp;/NNP/2/nsubj left/VBD/0/root <script>x/X/2/dep
    His/PRON/2/nmod:poss/To=<b>"Bo"&amp;|P=0.75 dog/NN/0/root
    It/PRON/2/nsubj/To=dog ate/VBD/0/root
""")
PERSIAN = story("علی/NNP/2/nsubj آمد/VBD/0/root\nاو/PRON/2/nsubj/To=علی رفت/VBD/0/root")
CAST_TAGS = ["form", "label", "input", "fieldset", "legend", "span", "sub", "b", "svg", "path"]

# Nothing matches :focus until the window has the focus, which can come late. The DOM is dumped once the page
# has loaded, so the probe waits by keeping an image loading.
PROBE = """<script>
const pronoun = document.querySelector("[data-note]"), text = document.querySelector("article div");
const note = () => getComputedStyle(pronoun, "::before").content, hidden = note();
const report = () => document.title = JSON.stringify({
  hidden, note: note(), text: text.textContent, direction: getComputedStyle(text).direction,
  tags: [...new Set([...document.querySelectorAll("article *")].map(element => element.localName))],
  numbers: [...text.querySelectorAll("mark")].map(mark => getComputedStyle(mark, "::after").content),
});
function probe() {
  pronoun.focus();
  if (pronoun.matches(":focus")) return report();
  Object.assign(new Image(), {onerror: probe, src: `missing-${Math.random()}.png`});
}
probe();
</script>"""

PICK = """<script>
const marks = [...document.querySelectorAll("mark")], labels = [...document.querySelectorAll("label")];
const shown = () => marks.filter(mark => !getComputedStyle(mark).backgroundColor.endsWith("/ 0)"));
const pick = label => (label.click(), shown().map(mark => mark.textContent));
document.title = JSON.stringify({
  cast: labels.map(label => label.textContent), picked: [labels[2], labels[0]].map(pick),
});
</script>"""

SPEECH = """<script>
const all = selector => [...document.querySelectorAll(selector)];
document.title = JSON.stringify({
  speakers: all("q").map(q => [getComputedStyle(q, "::before").content, q.title, q.textContent]),
  chapters: all("details a").map(a => [a.textContent, document.querySelector(a.hash).localName]),
  characters: all("fieldset:first-of-type span").map(span => span.textContent),
});
</script>"""

# The layout that the first screen needs is forced, so the time is that until the page can be read.
OPENING = """<script>
const marks = [...document.querySelectorAll("mark")], height = document.body.offsetHeight;
const milliseconds = performance.now();
const laidOut = marks.filter(mark => mark.checkVisibility({contentVisibilityAuto: true})).length;
const styles = document.styleSheets.length;
document.title = JSON.stringify({milliseconds, laidOut, marks: marks.length, styles});
</script>"""


def in_browser(page, folder, probe=PROBE):
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if browser is None:
        pytest.skip("Chromium is not installed")
    (folder / "page.html").write_text(page.replace("</body>", probe + "</body>"), encoding="utf-8")
    options = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
    command = [
        browser,
        *options,
        f"--user-data-dir={folder}/profile",
        "--dump-dom",
        (folder / "page.html").as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, check=True, encoding="utf-8", timeout=120).stdout
    return json.loads(unescape(re.search("<title>(.*)</title>", dom)[1]))


def test_text_stays_text_and_focus_shows_the_antecedent(tmp_path):
    assert in_browser(write(MARKUP, "html"), tmp_path) == {
        "hidden": "none",
        "note": r'"<b>\"Bo\"&amp; · 75%"',
        "text": '<b>"Bo"&amp; left <script>x His dog It ate',
        "direction": "ltr",
        "tags": ["h2", "bdi", "div", "section", "p", "mark", *CAST_TAGS],
        "numbers": ['"1"', '"2"', '"1"', '"2"'],
    }


def test_one_entity_can_be_picked_from_the_cast(tmp_path):
    assert in_browser(write(MARKUP, "html"), tmp_path, PICK) == {
        "cast": ["Everyone", '<b>"Bo"&amp;12', "His dog22"],
        "picked": [["His dog", "It"], ['<b>"Bo"&amp;', "His dog", "His", "It"]],
    }


def test_persian_runs_right_to_left(tmp_path):
    assert in_browser(write(PERSIAN, "html", "fa"), tmp_path)["direction"] == "rtl"


def test_a_notebook_shows_what_the_page_shows():
    clusters, links = [[(0, 3), (8, 10)]], [Link((8, 10), (0, 3), 1)]
    entities = [Entity("علی", [], "person", None, 0)]
    document = Document(None, "علی آمد او رفت", clusters, links, "", [], lang="fa", entities=entities)
    style, _, article = document._repr_html_().partition("<article")
    page = write(PERSIAN, "html", "fa")
    assert style in page
    assert article in page


def test_speakers_chapters_and_characters(tmp_path):
    assert in_browser(write_all(BOOK, "html"), tmp_path, SPEECH) == {
        "speakers": [['"Ada"', "Ada to Bo · 75%", "“Don't go”"], ['"Bo"', "Bo · 75%", "“Stay.”"]],
        "chapters": [["Chapter I", "h3"], ["Chapter II", "h3"]],
        "characters": ["Ada1", "Bo2", "Cy3"],
    }


def test_a_speaker_and_a_heading_stay_text():
    name = '"><i>x'
    page = write_all(BOOK.replace(b"Ada", name.encode()).replace(b"\tII\t", b"\t2.<i\t"), "html")
    assert "<i>" not in page
    assert "2.<i" not in page
    assert 'data-speaker="&quot;&gt;&lt;i&gt;x"' in page


def test_of_a_long_novel_only_the_first_screens_are_laid_out(tmp_path, record_property):
    """That is what makes it open at once. The time is recorded; `benchmarks.page` has the target."""
    body = BOOK.partition(b"\n")[2]
    opened = in_browser(write_all(body * 900, "html"), tmp_path, OPENING)
    record_property("milliseconds", opened["milliseconds"])
    assert opened["marks"] > 5000
    assert opened["laidOut"] < opened["marks"] / 10
    assert opened["styles"] == 2  # rules for each entity would be matched against every mark
