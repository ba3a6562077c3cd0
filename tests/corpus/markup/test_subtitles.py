import pytest

from fastcoref import InputError
from tests.corpus.markup.reading import read


def cues(*texts, gap=0):
    starts = [number * (1 + gap) for number in range(len(texts))]
    return "".join(
        f"{at + 1}\n00:00:{at:02},000 --> 00:00:{at + 1:02},000\n{text}\n\n"
        for at, text in zip(starts, texts, strict=True)
    )


SUBTITLES = {
    cues(
        "Marta <i>met</i>\nTom", "{\\an8}at noon.", "[door slams] She left."
    ): "Marta met Tom at noon . | She left .",
    cues("One.", "Two", "more.", gap=5): "One . ¶ Two more .",
    cues("- Who?\n- Me.", "Remember: go.", "JOHN: I will", "go.", "No."): (
        "Who ? ¶ Me . | Remember : go . ¶ {JOHN} I will go . ¶ No ."
    ),
    cues("One.", "Two.").replace("\n\n", "\n"): "One . | Two .",
    cues("Ann Lee: I think", "Ann Lee: so.", "bo: Why?"): "{Ann Lee} I think so . ¶ {bo} Why ?",
    "WEBVTT\n\nNOTE She left.\n\nSTYLE\n::cue {}\n\nintro\n00:01.000 --> 00:02.000 line:0\n"
    "<v.loud Ann &amp; Bo>We <00:01.500><c>left</c> AT&amp;T.</v> <v Cy>Why?\n": (
        "{Ann & Bo} We left AT&T . ¶ {Cy} Why ?"
    ),
    "WEBVTT\n": "",
}


@pytest.mark.parametrize(("text", "due"), SUBTITLES.items())
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_subtitles(tmp_path, text, due, line_end):
    name = "a.vtt" if text.startswith("WEBVTT") else "a.srt"
    assert read(tmp_path, name, "\ufeff" + text.replace("\n", line_end)) == due


def test_a_file_with_no_cues_is_refused(tmp_path):
    with pytest.raises(InputError, match="no line has a subtitle's times"):
        read(tmp_path, "a.srt", "She left.")
