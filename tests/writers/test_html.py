import json
import re
import shutil
import subprocess
from html import unescape

import pytest

from fastcoref.writers.document import Document, Entity, Link
from tests.writers.stated_links import story, write

MARKUP = story("""
    # newdoc id = <i>id
    <b>"Bo"&amp;/NNP/2/nsubj left/VBD/0/root <script>x/X/2/dep
    His/PRON/2/nmod:poss/To=<b>"Bo"&amp;|P=0.75 dog/NN/0/root
    It/PRON/2/nsubj/To=dog ate/VBD/0/root
""")
PERSIAN = story("علی/NNP/2/nsubj آمد/VBD/0/root\nاو/PRON/2/nsubj/To=علی رفت/VBD/0/root")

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
        "tags": ["h2", "bdi", "div", "mark", "form", "label", "input", "b", "style"],
        "numbers": ['"1"', '"2"', '"1"', '"2"'],
    }


def test_one_entity_can_be_picked_from_the_cast(tmp_path):
    assert in_browser(write(MARKUP, "html"), tmp_path, PICK) == {
        "cast": ["Everyone", '<b>"Bo"&amp;2', "His dog2"],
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
