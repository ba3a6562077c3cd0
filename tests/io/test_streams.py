import gzip
import http.server
import io
import lzma
import os
import tarfile
import threading
import zipfile
from dataclasses import replace

import pytest

from fastcoref.errors import FastcorefError, FastcorefWarning, InputError, UsageError
from fastcoref.io import storage, streams
from fastcoref.io.sources import find_sources

TEXT = "Zoë’s café\r\nclosed.\n" * 30


def read(source):
    with source.open() as stream:
        return stream.read()


def saved(path, data, **options):
    path.write_bytes(data)
    return find_sources(path, **options)[0]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be", "utf-32", "UTF8"])
def test_any_encoding_is_given_as_utf8(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(streams, "_CHUNK_SIZE", 7)
    assert read(saved(tmp_path / "a.txt.gz", gzip.compress(TEXT.encode(encoding)), encoding=encoding)) == (
        TEXT.encode()
    )


@pytest.mark.parametrize(
    ("data", "encoding", "line"), [(b"a\nb\n\x81", "cp1252", 3), ("a\nb".encode("utf-16")[:-1], "utf-16", 2)]
)
def test_a_wrong_encoding_is_named_with_the_line(tmp_path, data, encoding, line):
    with pytest.raises(InputError, match=f"a.txt:{line}: not {encoding}.*--encoding"):
        read(saved(tmp_path / "a.txt", data, encoding=encoding))


@pytest.mark.parametrize("encoding", ["ansi-ish", "base64"])
def test_an_unknown_encoding_is_refused(tmp_path, encoding):
    with pytest.raises(UsageError, match="unknown encoding"):
        saved(tmp_path / "a.txt", b"", encoding=encoding)


@pytest.mark.parametrize("name", ["a.xz", "unmarked"])
def test_xz_streams_may_be_padded(tmp_path, name):
    member = lzma.compress(b"text") + bytes(8)
    assert read(saved(tmp_path / name, member * 2)) == b"texttext"


def test_an_archive_of_files_is_told_for_what_it_is(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.txt", TEXT)
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as archive:
        archive.addfile(tarfile.TarInfo("a.txt"), io.BytesIO())
    for name, advice in (("a.zip", "zip archive.*unzip"), ("a.tar.gz", "tar archive.*tar xf")):
        with pytest.raises(InputError, match=advice):
            read(find_sources(tmp_path / name)[0])


@pytest.mark.parametrize("now", [b"short", b"x" * 100, b"x" * 200, None])
@pytest.mark.parametrize("end", [None, 60])
def test_a_changed_file_is_an_error_that_no_run_skips(tmp_path, now, end):
    source = replace(saved(tmp_path / "a", b"y" * 100), end=end)
    (tmp_path / "a").unlink()
    if now is not None:
        (tmp_path / "a").write_bytes(now)
        os.utime(tmp_path / "a", (1, 1))
    with pytest.raises(FastcorefError, match="changed while") as caught:
        read(source)
    assert not isinstance(caught.value, InputError)


def test_a_new_mode_is_no_change(tmp_path):
    source = saved(tmp_path / "a", b"text")
    (tmp_path / "a").chmod(0o400)
    assert read(source) == b"text"


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_a_dangling_link_in_a_folder_fails_only_when_it_is_opened(tmp_path):
    (tmp_path / "a.txt").symlink_to("gone.txt")
    (source,) = find_sources(tmp_path)
    with pytest.raises(InputError, match=r"a\.txt: a link to gone\.txt"):
        read(source)


def test_markup_and_tables_are_read_from_a_folder_only_if_asked_for_or_alone(tmp_path):
    for name in ("About.md", "a.csv"):
        (tmp_path / name).touch()
    assert [source.format for source in find_sources(tmp_path)] == ["markdown", "csv"]
    (tmp_path / "b.txt").touch()
    with pytest.warns(FastcorefWarning, match="left out"):
        found = [find_sources(tmp_path, format, mixed=True) for format in (None, "csv")]
    assert [[source.relative for source in each] for each in found] == [["b.txt"], ["a.csv"]]


def test_removing_a_url_takes_its_name_literally():
    system = pytest.importorskip("fsspec").filesystem("memory")
    for name in ("a[1]/x", "a[1]/deep/y", "a1/x", "b*", "bb"):
        system.pipe_file(f"/literal/{name}", b"data")
    storage.remove("memory:///literal/a[1]")
    storage.remove("memory:///literal/b*")
    assert system.find("/literal") == ["/literal/a1/x", "/literal/bb"]


class Plain(http.server.SimpleHTTPRequestHandler):
    """Like `python -m http.server`, it ignores requests for a range."""

    def log_message(self, *_):
        pass


class Ranged(Plain):
    def do_GET(self):
        with open(self.translate_path(self.path), "rb") as file:
            data = file.read()
        first, last = map(int, self.headers.get("Range", f"bytes=0-{len(data)}")[6:].split("-"))
        part = data[first : last + 1]
        self.send_response(206)
        self.send_header("Content-Range", f"bytes {first}-{first + len(part) - 1}/{len(data)}")
        self.send_header("Content-Length", str(len(part)))
        self.end_headers()
        self.wfile.write(part)


@pytest.mark.parametrize("handler", [Plain, Ranged])
def test_a_web_server_with_or_without_ranges(tmp_path, monkeypatch, handler):
    pytest.importorskip("fsspec")
    pytest.importorskip("aiohttp")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(streams, "_REQUEST_SIZE", 200)
    (tmp_path / "a.jsonl").write_bytes(TEXT.encode())
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            url = f"http://127.0.0.1:{server.server_port}/a.jsonl?download=true"
            (source,) = find_sources(url)
            assert (source.format, source.base_name, read(source)) == ("jsonl", "a.jsonl", TEXT.encode())
            assert storage.has_ranges(url) == (handler is Ranged)
            os.utime("a.jsonl", (1, 1))
            with pytest.raises(FastcorefError, match="changed while"):
                read(source)
        finally:
            server.shutdown()
