"""The layers between stored bytes and a reader: pipes, remote ranges, xz streams, and other encodings."""

import codecs
import io
import lzma
import os
import select
from typing import Any, BinaryIO

from fastcoref.errors import InputError, UsageError

_CHUNK_SIZE = 256 << 10
_REQUEST_SIZE = 8 << 20
_WAKE_SECONDS = 0.2


class Layer(io.RawIOBase):
    """A stream over another, which it closes. `_next` gives its bytes, and b"" at the end."""

    def __init__(self, below: Any) -> None:
        self._below = below
        self._rest = memoryview(b"")

    def _next(self) -> bytes:
        return self._below.read(_CHUNK_SIZE)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(self._next())
        count = min(len(buffer), len(self._rest))
        buffer[:count], self._rest = self._rest[:count], self._rest[count:]
        return count

    def close(self) -> None:
        self._below.close()
        super().close()


class Pipe(io.RawIOBase):
    """One read at a time. A loop of them in C would sleep on a quiet pipe with Ctrl-C still unhandled."""

    def __init__(self, stream: Any, *, owned: bool) -> None:
        self._stream, self._owned = stream, owned
        self._read = getattr(stream, "readinto1", stream.readinto)
        try:
            self._waited_for = [stream.fileno()] if os.name == "posix" else []
        except (OSError, ValueError):
            self._waited_for = []

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._waited_for:
            # A signal that comes just before the wait, or goes to another thread, does not end it.
            poll = select.poll()
            poll.register(self._waited_for[0], select.POLLIN)
            while not poll.poll(_WAKE_SECONDS * 1000):
                pass
        return self._read(buffer)

    def close(self) -> None:
        if self._owned:
            self._stream.close()
        super().close()


class Ranges(Layer):
    """Bytes `start` to `end` of a remote file, in big requests that fetch nothing beyond."""

    def __init__(self, file: Any, start: int, end: int) -> None:
        super().__init__(file)
        file.seek(start)
        self._end = end

    def _next(self) -> bytes:
        size = min(_REQUEST_SIZE, self._end - self._below.tell())
        return self._below.read(size) if size > 0 else b""


class XzStreams(Layer):
    """The format allows null bytes after each stream, which `lzma.open` takes for the start of another."""

    def __init__(self, stored: BinaryIO) -> None:
        super().__init__(stored)
        self._decoder = lzma.LZMADecompressor()

    def _next(self) -> bytes:
        while True:
            data = b""
            if self._decoder.eof:
                data = self._decoder.unused_data
                while not (data := data.lstrip(b"\0")):
                    if not (data := self._below.read(_CHUNK_SIZE)):
                        return b""
                self._decoder = lzma.LZMADecompressor(lzma.FORMAT_XZ)
            elif self._decoder.needs_input and not (data := self._below.read(_CHUNK_SIZE)):
                raise EOFError
            if text := self._decoder.decompress(data, _CHUNK_SIZE):
                return text


class Recoded(Layer):
    """Text in another encoding, as UTF-8."""

    def __init__(self, stream: Any, encoding: str, source: str) -> None:
        super().__init__(stream)
        self._encoding, self._source, self._line = encoding, source, 1
        self._decoder = codecs.getincrementaldecoder(encoding)()

    def _next(self) -> bytes:
        while True:
            data, state = self._below.read(_CHUNK_SIZE), self._decoder.getstate()
            try:
                text = self._decoder.decode(data, final=not data).encode()
            except UnicodeError as error:
                raise self._explained(error, data, state) from None
            self._line += text.count(b"\n")
            if text or not data:
                return text

    def _explained(self, error: UnicodeError, data: bytes, state: tuple[bytes, int]) -> InputError:
        line, reason = self._line, str(error)
        if isinstance(error, UnicodeDecodeError):
            self._decoder.setstate(state)
            good = data[: max(len(data) - len(error.object) + error.start, 0)]
            line += self._decoder.decode(good).count("\n") if good else 0
            reason = f"byte 0x{error.object[error.start]:02X}: {error.reason}"
        return InputError(self._source, f"not {self._encoding} ({reason}); give another --encoding", line)


def codec_name(encoding: str | None) -> str | None:
    """Python's name for an encoding, or None for UTF-8, which needs no recoding."""
    if encoding is None:
        return None
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)  # refuses codecs such as base64, too
        name = codecs.lookup(encoding).name
    except (LookupError, ValueError):
        raise UsageError(f"unknown encoding {encoding!r}; name one such as cp1252 or utf-16") from None
    return None if name in ("utf-8", "utf-8-sig") else name
