"""The zip archive of an EPUB or a Word file. Nothing is unpacked to disk."""

import zipfile
import zlib
from typing import BinaryIO

from fastcoref.corpus.markup.xml import Attributes, elements_of
from fastcoref.errors import InputError

MAX_SIZE = 256 << 20  # bytes of markup in one document, unpacked

_MAX_LIST_SIZE = 16 << 20
_ENCRYPTED = 1  # a bit of a member's flags


class Package:
    def __init__(self, stream: BinaryIO, source: str, kind: str) -> None:
        """`kind` is what the file should be, for messages: "an EPUB"."""
        self.source, self._kind, self._room = source, kind, MAX_SIZE
        try:
            self._archive = zipfile.ZipFile(stream)
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
            raise self.refusal("it is no whole zip archive, or it has a password") from None
        self._members = {each.filename.lower(): each for each in self._archive.infolist()}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def refusal(self, reason: str) -> InputError:
        return InputError(self.source, f"cannot be read as {self._kind}: {reason}")

    def elements(self, name: str) -> list[tuple[str, Attributes]]:
        """Those of a small XML file, such as a list of the others."""
        if name in self and self._members[name.lower()].file_size > _MAX_LIST_SIZE:
            raise self.refusal(f"{name} is over the limit of {_MAX_LIST_SIZE >> 20} MB")
        return elements_of(self.read(name), self.source, name)

    def read(self, name: str) -> bytes:
        if name not in self:
            raise self.refusal(f"it has no {name}")
        member = self._members[name.lower()]
        if member.flag_bits & _ENCRYPTED:
            raise self.refusal("it has a password")
        # Both formats allow only these two, and zipfile does not bound what the others unpack to.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self.refusal(f"{name} is compressed in a way that the format does not allow")
        self._room -= member.file_size
        if self._room < 0:
            raise self.refusal(f"it unpacks to more than the limit of {MAX_SIZE >> 20} MB")
        try:
            with self._archive.open(member) as stream:
                return stream.read(member.file_size + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError) as error:
            raise self.refusal(f"{name} is damaged ({error})") from None
