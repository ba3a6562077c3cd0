"""Writing results: to standard output, a file or a URL, compressed if the name says so."""

import io
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from fastcoref.errors import FastcorefError
from fastcoref.io.atomic import atomic_output
from fastcoref.io.formats import split_compression
from fastcoref.io.storage import as_name, describe, file_system, is_url

STDOUT = "-"
_CHUNK_SIZE = 1 << 20


@contextmanager
def open_output(path: str | os.PathLike[str] | None, staging: str | None = None) -> Iterator[BinaryIO]:
    """A stream whose file appears whole or not at all. None and `-` mean standard output."""
    name = STDOUT if path is None else as_name(path)
    compression = split_compression(name)[1]
    with open_plain_output(name, staging) as stored:
        if compression is None:
            yield stored
            return
        from xopen import xopen

        with xopen(stored, "wb", threads=0, format=compression) as codec:
            chunks = _EvenChunks(codec)
            yield chunks  # type: ignore[misc]
            codec.write(chunks.rest)


def open_plain_output(name: str, staging: str | None = None) -> AbstractContextManager[BinaryIO]:
    if name == STDOUT:
        return _standard_output()
    if is_url(name):
        return _upload(name)
    return atomic_output(name, None if staging is None else Path(staging))


@contextmanager
def _standard_output() -> Iterator[BinaryIO]:
    stream = sys.stdout.buffer
    if isinstance(stream, io.FileIO):  # PYTHONUNBUFFERED: a write may then take only a part, without an error
        stream = open(stream.fileno(), "wb", closefd=False)  # noqa: SIM115
    try:
        yield stream
        stream.flush()
    except OSError as error:
        with suppress(OSError):
            stream.close()  # or Python tries the buffered bytes again as it exits, and complains
        if isinstance(error, BrokenPipeError):
            raise
        raise FastcorefError(f"standard output: cannot write: {describe(error)}") from error


@contextmanager
def _upload(url: str) -> Iterator[BinaryIO]:
    """An object store shows an upload only once it is complete."""
    system, path = file_system(url)
    with tempfile.TemporaryDirectory(prefix="fastcoref-") as folder:
        local = os.path.join(folder, "upload")
        with open(local, "wb") as stream:
            yield stream
        try:
            system.put_file(local, path)
        except Exception as error:  # each storage back end has exceptions of its own
            raise FastcorefError(f"{url}: cannot write: {describe(error)}") from error


class _EvenChunks(io.RawIOBase):
    """Feeds a compressor in chunks of one size: its bytes depend on where the writes end."""

    def __init__(self, codec: BinaryIO) -> None:
        self._codec = codec
        self.rest = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.rest += memoryview(data)
        while len(self.rest) >= _CHUNK_SIZE:
            self._codec.write(self.rest[:_CHUNK_SIZE])
            del self.rest[:_CHUNK_SIZE]
        return len(data)
