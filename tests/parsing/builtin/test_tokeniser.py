import textwrap
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import accumulate, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fastcoref.corpus.keys import form_keys
from fastcoref.corpus.tags import flag
from fastcoref.languages import get_language
from fastcoref.languages.token_rules import TokenRules
from fastcoref.parsing.builtin.tokeniser import CUT_WINDOW, LONGEST_SENTENCE, PADDING, Tokeniser, find_cut
from recipes.tokeniser.score import score


@cache
def tokeniser(lang):
    return Tokeniser(get_language(lang).rules("tokens", TokenRules()) if lang else TokenRules())


def tokenise(*texts, lang="en", **options):
    texts = [text if isinstance(text, bytes) else text.encode(errors="surrogatepass") for text in texts]
    data = b"".join(texts) + bytes(PADDING)
    bounds = np.array(list(accumulate(map(len, texts), initial=0)), np.uint32)
    return data, tokeniser(lang).tokenise(np.frombuffer(data, np.uint8), bounds, **options)


def cut(text, **options):
    """Words parted by spaces, sentences by " | " and paragraphs by " ¶ ". A speaker stands in braces, "+"
    before a clitic, and "·" for a space in a word."""
    data, tokens = tokenise(text, **options)
    parts = []
    for i, (first, end) in enumerate(pairwise(tokens.sentence_starts)):
        parts.append("¶" if tokens.flags[first] & flag.PARAGRAPH else "|")
        if speaker := data[tokens.speaker_start[i] : tokens.speaker_end[i]].decode():
            parts.append(f"{{{speaker}}}")
        for row in range(first, end):
            form = data[tokens.form_start[row] : tokens.form_end[row]].decode().replace(" ", "·")
            parts.append("+" + form if tokens.flags[row] & flag.JOINED else form)
    return " ".join(parts[1:])


WORDS = {
    "She can't, he shouldn’t've; I cannot.": "She ca n't , he should n’t 've ; I can not .",
    "O'Neil's dogs' bowls, 'tis the '90s": "O'Neil 's dogs ' bowls , 'tis the '90s",
    "a well-known non-profit e-mail": "a well - known non-profit e-mail",
    "Park Ji-woo, Ban Ki-moon and Chiang Kai-shek": "Park Ji-woo , Ban Ki-moon and Chiang Kai-shek",
    "a Rome-based Son-in-law, a Check-in": "a Rome - based Son - in - law , a Check - in",
    "«Go,» he said ‹so›": "« Go , » he said ‹ so ›",
    "$1,200.50 for 5km at 10:30pm in 1990-95": "$ 1,200.50 for 5 km at 10:30 pm in 1990 - 95",
    "call 555-0123 on 2020-03-01, not AT&T or C++": "call 555-0123 on 2020-03-01 , not AT&T or C++",
    "see (https://a.org/it_(x)?q=he), www.b.it or it@c.org.": (
        "see ( https://a.org/it_(x)?q=he ) , www.b.it or it@c.org ."
    ),
    "he/she put notes.txt in /var/it": "he / she put notes.txt in /var/it",
    "Ana_Ruiz met @li_wei, [CLIENT] and <NAME> #today": "Ana_Ruiz met @li_wei , [CLIENT] and <NAME> #today",
    "Tom&#39;s &quot;caf&eacute;&quot;&nbsp;isn&rsquo;t": "Tom &#39;s &quot; caf&eacute; &quot; is n&rsquo;t",
    "Li -LRB-left-RRB- ca n't see Bo 's": "Li -LRB- left -RRB- ca n't see Bo 's",
    "\ufeffa\x00b\ud800c\u200bd\u00a0e": "a b c d e",
}
SENTENCES = {
    'A 5" nail\n\nSo " he went\n\nOh " No . " Why': 'A 5 " nail ¶ So " he went ¶ Oh " No . " | Why',
    "Dr. Li met J. R. Roy, e.g. The Boss. He left.": "Dr. Li met J. R. Roy , e.g. The Boss . | He left .",
    "It is in the U.S. Army of the U.S. She left.": "It is in the U.S. Army of the U.S. | She left .",
    "No. 5 won. No. So did I. Tom had plan B. He won": (
        "No. 5 won . | No . | So did I . | Tom had plan B . | He won"
    ),
    "It was 2019.He left.she stayed.Ann came": "It was 2019 . | He left . | she stayed . | Ann came",
    '"Why?" Tom asked. "Go!" She went. Oh! how odd': (
        '" Why ? " Tom asked . | " Go ! " | She went . | Oh ! how odd'
    ),
    'He said " Well . " She left . " Hi " ': 'He said " Well . " | She left . | " Hi "',
    "Well done Li🎉 He won :) It was fun :tada: ok": "Well done Li | He won :) | It was fun ok",
    "We met Professor He about it": "We met Professor He about it",
    "Early Life She was born": "Early Life | She was born",
    "Ida Moss\tSales\tHer desk is by the door": "Ida Moss | Sales | Her desk is by the door",
    "Then\tIda\tMoss\tleft": "Then Ida Moss left",
    "She\tleft the room": "She left the room",
}
PARAGRAPHS = {
    "Rosa Lind\nRosa Lind was a chemist.": "Rosa Lind ¶ Rosa Lind was a chemist .",
    "Mayor quits\r\nBy Jo Doe\r\nAl Park left his office on Monday.": (
        "Mayor quits ¶ By Jo Doe ¶ Al Park left his office on Monday ."
    ),
    "She gave the keys to her brother\nTom, who lost them.": (
        "She gave the keys to her brother Tom , who lost them ."
    ),
    "Dear Tom,\nI am well.": "Dear Tom , ¶ I am well .",
    "Title\n=====\n- one\n- two\n1. Three\n> Four\n> five": "Title ¶ one ¶ two ¶ Three ¶ Four five",
    "She was born in\n12. It rained": "She was born in 12 . | It rained",
    "| a | b |\n|---|---|\n| It is | c |": "a ¶ b ¶ It is ¶ c",
    "1\n00:00:01,000 --> 00:00:02,500\nThe heron stands in\n\n2\n00:00:03,000 --> 00:00:04,000\nthe pond.": (
        "The heron stands in the pond ."
    ),
    "00:01.000 --> 00:02.500 align:start\r\nIt waits.\r\n\r\n00:03.000 --> 00:04.000\r\n": "It waits .",
    "00:01.000 --> 00:02.500": "",
    "10:30 --> the gates open": "10:30 -- > the gates open",
}
MARKUP = {
    "## Li ##\n**She** _saw_ ~~it~~ 2*3": "Li ¶ She saw it 2 * 3",
    "See [the guide](http://a.b/it) ![it](c.png) and [[Page|this]].": "See the guide and this .",
    "Li won.[3][note 2] She[a] left[citation needed].": "Li won . | She left .",
    "Run `it` or `git add x`, ``she said''": "Run `it` or `git·add·x` , `` she said ''",
    "Run:\n```py\nit = 1\n\nhe\n```\nDone": "Run : ¶ Done",
    '<p><a title="a > it">Li</a>\'s</p><!-- he --><script>it</script>So': "Li 's ¶ So",
    "if a <b and c> d, use <code>f()</code> <code>it</code>": (
        "if a < b and c > d , use <code>f()</code> <code>it</code>"
    ),
    "<script>it</script >Li<sup>1</sup\n> left": "Li left",
    "So {vocalsound} we (laughs) met (n) ========== Then": "So we met ( n ) ¶ Then",
}
TURNS = {
    'Al: I said " go\nBo: " No . " Why ?': '{Al} I said " go ¶ {Bo} " No . " | {Bo} Why ?',
    "Tom: Peter left.\nAnn: He was ill.": "{Tom} Peter left . ¶ {Ann} He was ill .",
    "MARK: Is he coming?": "{MARK} Is he coming ?",
    "1\n0:01.0 --> 0:02.0\nIda Moss: Bo is ill.\n\n2\n0:03.0 --> 0:04.0\nAl Ray: Send him tea.": (
        "{Ida Moss} Bo is ill . ¶ {Al Ray} Send him tea ."
    ),
    "[10:02] ann: hi\n1/2/24, 10:03 PM - Bo Li: hey\nCy (10:04): yo": "{ann} hi ¶ {Bo Li} hey ¶ {Cy} yo",
    "**PhD C:** I do . Yes\n\nMore\n\nProject Manager:\nOK": (
        "{PhD C} I do . | {PhD C} Yes ¶ {PhD C} More ¶ {Project Manager} OK"
    ),
    "Hon. Al d'Arc (Chair (Acting)): I do.\nQ: Why?\n# End\nSo": (
        "{Hon. Al d'Arc} I do . ¶ {Q} Why ? ¶ End ¶ So"
    ),
    "From: Ann\nSubject: my keys\nNote: I am away.": "From : Ann ¶ Subject : my keys ¶ Note : I am away .",
    "Dune: Part Two is a film that I love.": "Dune : Part Two is a film that I love .",
    "Rust: a language\nOak: a tree": "Rust : a language ¶ Oak : a tree",
    "Li: A Long Life\nShe ran a mill.\nLegacy: What We Owe Her\nThe mill is still there and runs daily.": (
        "Li : A Long Life ¶ She ran a mill . ¶ Legacy : What We Owe Her "
        "¶ The mill is still there and runs daily ."
    ),
}
PLAYS = {
    "ACT I\n\nNORA. Are you in?\n\nMRS. LINDE (rising). I am.\n\n"
    "[Exit Nora.]\n\nWait!\n\nACT II\n\nNORA. I go.": (
        "ACT I ¶ {NORA} Are you in ? ¶ {MRS. LINDE} I am . ¶ [ Exit Nora . ] ¶ {MRS. LINDE} Wait ! ¶ ACT II "
        "¶ {NORA} I go ."
    ),
    "FIRST WITCH.\nAre we met?\n\nBANQUO.\nNonsense.\nI go.\n\nFIRST WITCH.\nStay.": (
        "{FIRST WITCH} Are we met ? ¶ {BANQUO} Nonsense . | {BANQUO} I go . ¶ {FIRST WITCH} Stay ."
    ),
    "     ANN\n  Are you in?\n\n     BO (V.O.)\n  I am.": "{ANN} Are you in ? ¶ {BO} I am .",
    "_Nora_. Are you in?\n\n_Rank_ [smiling]. I am.\n\n" * 3: " ¶ ".join(
        ["{Nora} Are you in ? ¶ {Rank} I am ."] * 3
    ),
    "PREFACE.\n\nI wrote it.\n\nSPRING.\n\nIt rained.\n\nSUMMER.\n\nWe left.": (
        "PREFACE . ¶ I wrote it . ¶ SPRING . ¶ It rained . ¶ SUMMER . ¶ We left ."
    ),
    "Nonsense. I was there.\n\nTom. You came.": "Nonsense . | I was there . ¶ Tom . | You came .",
}
EXPORTS = {
    "Ann Lee   0:12\nAre you in?\n\nSpeaker 2   1:00:19\nI am.": (
        "{Ann Lee} Are you in ? ¶ {Speaker 2} I am ."
    ),
    "Ann Lee  10:42 AM\nAre you in?\nbo.li  10:44 AM\nI am.": "{Ann Lee} Are you in ? ¶ {bo.li} I am .",
    "Ann Lee [10:42 AM]\nAre you in?\n\nBo [10:44 AM]\nI am.": "{Ann Lee} Are you in ? ¶ {Bo} I am .",
    "[10:42 AM] Ann Lee\nAre you in?\n\n[10:44 AM] Bo\nI am.": "{Ann Lee} Are you in ? ¶ {Bo} I am .",
    "[Ann Lee] 10:42:01\nAre you in?\n\n[Bo] 10:42:09\nI am.": "{Ann Lee} Are you in ? ¶ {Bo} I am .",
    "0:0:0.0 --> 0:0:3.2\nAnn Lee\nAre you in?\n0:0:3.5 --> 0:0:4.0\nBo\nI am.": (
        "{Ann Lee} Are you in ? ¶ {Bo} I am ."
    ),
    "10:42:01 From Ann Lee to Everyone:\n\tAre you in?\n10:42:09\t From  Bo : I am.": (
        "{Ann Lee} Are you in ? ¶ {Bo} I am ."
    ),
    "Lee, Ann   0:12\nAre you in?\n\nLi, Bo (Guest)   0:19\nI am.": (
        "{Lee, Ann} Are you in ? ¶ {Li, Bo} I am ."
    ),
    "Ann Lee\n  10:42 AM\nAre you in?\n\nBo\n  10:44 AM\nI am.\n10:45\nDone\n10:46\nBye": (
        "{Ann Lee} Are you in ? ¶ {Bo} I am . ¶ {Bo} Done ¶ {Bo} Bye"
    ),
    "March 4, 2024, 10:00AM\n\nAl — Today at 10:42 AM\nAre you in?\nBo — 4/3/2024 10:44\nI am.": (
        "March 4 , 2024 , 10:00 AM ¶ {Al} Are you in ? ¶ {Bo} I am ."
    ),
    "Lunch 12:30\nSoup in the hall\n\nKeynote 14:00\nThe state of the art": (
        "Lunch 12:30 ¶ Soup in the hall ¶ Keynote 14:00 ¶ The state of the art"
    ),
    "John 3:16\nFor I so loved it.": "John 3:16 ¶ For I so loved it .",
}
PERSIAN = {
    "مادرش کتاب\u200cهایشان را دید. خانه\u200cاش کجاست؟": (
        "مادر +ش کتاب\u200cهای +شان را دید . | خانه\u200c +اش کجاست ؟"
    ),
    "خودش دانش و کاهش قیمت را دیدم": "خودش دانش و کاهش قیمت را دیدم",
    "آن ها کتاب ها را نمی خوانند": "آن ها کتاب·ها را نمی·خوانند",
    "«۳٫۵» درصد، يا کتابهايش": "« ۳٫۵ » درصد ، يا کتابهاي +ش",
    "علی: سلام\nمریم: کجایی؟": "{علی} سلام ¶ {مریم} کجایی ؟",
    "وی گفت: ما رفتیم.\n\nاو افزود: من ماندم.": "وی گفت : ما رفتیم . ¶ او افزود : من ماندم .",
}


@pytest.mark.parametrize(
    ("text", "due"), (WORDS | SENTENCES | PARAGRAPHS | MARKUP | TURNS | PLAYS | EXPORTS).items()
)
def test_english(text, due):
    assert cut(text) == due


@pytest.mark.parametrize(("text", "due"), PERSIAN.items())
def test_persian(text, due):
    assert cut(text, lang="fa") == due


def test_every_character_of_the_arabic_block_keeps_its_key():
    words = [f"ب{chr(code)}\u200c" + "ر" * (code % 19) for code in range(0x600, 0x700)]
    data, tokens = tokenise(" ".join(words), lang=None)
    assert (
        tokens.key == form_keys(np.frombuffer(data, np.uint8), tokens.form_start, tokens.form_end)[0]
    ).all()


def test_a_language_with_no_rules():
    assert cut("Élise l'a vu. Ça va?\n\n**Да.**", lang=None) == "Élise l'a vu . | Ça va ? ¶ Да ."


def test_a_readers_prose_has_controls_in_place_of_markup():
    prose = '\x01Ada\n\nUse <b> or \x02`a b`\x03\x05now [3]\vBo came \x04"Go,\x04" he said'
    assert cut(prose, is_prose=True) == 'Ada ¶ Use < b > or `a·b` now ¶ Bo came | " Go , " | he said'


def test_speakers_can_be_turned_off():
    assert cut("Al: Are you in?", speakers=False) == "Al : Are you in ?"


def test_two_headings_in_capitals_make_no_play_of_a_story():
    assert "{" not in cut("MY LIFE\n\nI wrote it.\n\nTHE BEGINNING\n\n" + "I was born.\n\n" * 20)


def test_a_scene_in_a_novel_leaves_the_rest_to_the_narrator():
    story, scene = "The ship sailed.\n\n" * 4, "AL. Are you in?\n\nBO. I am.\n\n" * 2
    assert cut(story + scene + story).endswith("{BO} I am ." + " ¶ The ship sailed ." * 4)


def test_an_exchange_quoted_in_an_article_ends_with_its_last_line():
    prose = "The ship sailed.\n\n" * 4
    due = "{Al} Can you hear ? ¶ {Bo} I can . ¶ The ship sailed ."
    assert due in cut(prose + "Al: Can you hear?\n\nBo: I can.\n\n" + prose)


@pytest.mark.parametrize("width", range(30, 100, 7))
def test_wrapping_changes_nothing(width):
    text = (
        "The Royal Society of Natural History Museum Trustees met Anna Lind in March 1901, and Dr. Lind told "
        'them this: "I saw Mount Kenya. It was white." Nobody believed Anna - not even Lord Grey, Lady Grey '
        "or Tom. She went back in 1902. Her guide was Peter Oloo."
    )
    assert cut(textwrap.fill(text, width)) == cut(text)


def test_a_long_sentence_is_cut_at_its_best_place():
    _, tokens = tokenise("go " * 150 + "; " + "go " * 50 + ", " + "go " * 100)
    assert tokens.sentence_starts.tolist() == [0, 151, 302]


def test_flags_and_empty_texts():
    _, tokens = tokenise("", "Hi, Élan", " <p> ", "دلش. دلش ", lang="fa")
    assert tokens.text_starts.tolist() == [0, 0, 1, 1, 3]
    assert tokens.flags.tolist() == [
        flag.CAPITAL | flag.NO_SPACE | flag.PARAGRAPH, 0, flag.CAPITAL,
        flag.PARAGRAPH, flag.JOINED | flag.NO_SPACE, 0, 0, flag.JOINED,
    ]  # fmt: skip


PIECES = [
    *WORDS,
    *MARKUP,
    *TURNS,
    *PLAYS,
    *EXPORTS,
    *PERSIAN,
    *"\x01\x02\x03\x04\x05\v\n <>[]()`'\"&;.:-*",
    "\n\n",
    "a" * 300,
    "go " * 300,
]
TEXTS = st.lists(
    st.sampled_from([piece.encode(errors="surrogatepass") for piece in PIECES])
    | st.binary(max_size=3)
    | st.text(st.characters(min_codepoint=0x600, max_codepoint=0x6FF), max_size=9).map(str.encode),
    max_size=12,
).map(b"".join)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(TEXTS, TEXTS, st.booleans(), st.sampled_from(["en", "fa"]))
def test_words_are_clean_slices_whatever_stands_beside_the_text(text, other, is_prose, lang):
    data, tokens = tokenise(text, is_prose=is_prose, lang=lang)
    start, end = tokens.form_start, tokens.form_end
    assert (start < end).all()
    assert (end[:-1] <= start[1:]).all()
    assert all(min(data[a:b].decode()) >= " " for a, b in zip(start, end, strict=True))
    keys, capitals = form_keys(np.frombuffer(data, np.uint8), start, end)
    assert (tokens.key == keys).all()
    assert (tokens.flags & flag.CAPITAL == capitals).all()
    assert all(0 < length <= LONGEST_SENTENCE for length in np.diff(tokens.sentence_starts))

    _, among = tokenise(other, text, other, is_prose=is_prose, lang=lang)
    first, last = among.sentence_starts[among.text_starts[1:3]]
    assert (among.form_end[first:last] - len(other)).tolist() == end.tolist()
    assert among.flags[first:last].tolist() == tokens.flags.tolist()


@pytest.mark.parametrize(
    "unit",
    ["=", "<a ", '<a b="', "[a](", "`", "<!--", "<code>", "```a\n", "a.", "A: b\n", "AB.\n(", "A 1:00\n"],
)
def test_a_megabyte_of_one_mark_is_cut(unit):
    """Quadratic time would never finish."""
    _, tokens = tokenise("Go " + unit * (1_000_000 // len(unit)))
    assert tokens.form_end[0] == 2


def test_threads_share_a_tokeniser():
    texts = [text * 50 for text in SENTENCES] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(cut, texts)) == list(map(cut, texts))


@pytest.mark.parametrize(
    ("bounds", "problem"), [([0, 9], "64 bytes"), ([2, 1], "in order"), ([], "in order")]
)
def test_bad_arguments(bounds, problem):
    with pytest.raises(ValueError, match=problem):
        tokeniser("en").tokenise(np.zeros(PADDING + 8, np.uint8), np.array(bounds, np.uint32))


@pytest.mark.parametrize(
    "before",
    [
        "One.\nTwo\r\n\r\n",
        "One\n```\na\n\nb\n```\nTwo\n\n",
        "One <script>a\n\nb</script> <!-- c\n\nd -->\n\n",
        "One. Two\nthree.\n",
        "One. Two\n",
        "One <a b. c> two. ",
        "One ",
    ],
)
def test_find_cut_takes_the_best_place(before):
    assert find_cut(before.encode() + b"x" * 2 * CUT_WINDOW, 1) == len(before)


def test_find_cut_waits_for_data_and_keeps_characters_whole():
    assert find_cut(b"", 0) is None
    assert find_cut(b"One.\nTwo. " * 100, 10) is None
    assert find_cut("é".encode() * CUT_WINDOW, 5) == 6


@pytest.mark.parametrize(
    ("name", "lang", "words", "sentences"),
    [
        ("gum-dev", "en", 99, 90),
        ("treebanks/ewt-dev", "en", 98.5, 85),
        ("persian-ud/perdt-dev", "fa", 99, 99),
    ],
)
def test_agreement_with_the_treebanks(shared_data, name, lang, words, sentences):
    f1 = score(shared_data / f"{name}.conllu.zst", get_language(lang).rules("tokens", TokenRules()))
    assert f1["words"] > words
    assert f1["sentences"] > sentences
