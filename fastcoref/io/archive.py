"""The container of model files: a zip of a JSON header and NumPy arrays, which `numpy.load` opens too."""

import io
import json
import math
import os
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from fastcoref.errors import InputError
from fastcoref.io.atomic import atomic_output

VERSION = 1

_HEADER = "header.json"
_FORMAT = "fastcoref"
_ZIP_MAGIC = b"PK\x03\x04"
_SIZE_LIMIT = 1 << 30  # unpacked; real models take a few megabytes
# What zipfile, zlib, json and NumPy raise between them on bytes that they cannot make sense of.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)


def write_archive(
    path: str | os.PathLike[str], kind: str, header: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
) -> None:
    """Write a file whole or not at all. `kind` names it in messages, such as "resolver model"."""
    envelope = {
        "format": _FORMAT,
        "version": VERSION,
        "kind": kind,
        "header": header,
        "arrays": sorted(arrays),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        _add(archive, _HEADER, json.dumps(envelope, sort_keys=True, indent=1).encode())
        for name in sorted(arrays):
            member = io.BytesIO()
            np.lib.format.write_array(member, np.asarray(arrays[name], order="C"), (1, 0), allow_pickle=False)
            _add(archive, f"{name}.npy", member.getvalue())
    with atomic_output(Path(path)) as output:
        output.write(packed.getvalue())


def read_archive(path: str | os.PathLike[str], kind: str) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The header and arrays of a file of this kind, or an InputError that says what it is instead."""
    source = os.fspath(path)
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(source, f"cannot read the {kind}: {error.strerror}") from None
    if not data.startswith(_ZIP_MAGIC):
        raise InputError(source, f"not a fastcoref {kind}" + ("" if data else ": the file is empty"))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _SIZE_LIMIT:
                raise InputError(source, f"not a fastcoref {kind}: it unpacks to more than 1 GiB")
            envelope = _read_envelope(archive, source, kind)
            names = [name for name in archive.namelist() if name != _HEADER]
            arrays = {name.removesuffix(".npy"): _to_array(archive.read(name)) for name in names}
            # A zip's directory has no checksum, so damage there could hide a member.
            if list(arrays) != envelope.get("arrays"):
                raise ValueError("its arrays are not those that its header lists")
            return envelope["header"], arrays
    except _DAMAGE as error:
        raise InputError(source, f"the {kind} is truncated or damaged ({error})") from None


def checked(arrays: Mapping[str, np.ndarray], name: str, dtype: type, *shape: int | None) -> np.ndarray:
    """The named array, or a ValueError unless it is finite and of this type and shape (None: any length)."""
    if name not in arrays:
        raise ValueError(f"the array {name!r} is missing")
    array = arrays[name]
    if array.dtype != dtype or array.ndim != len(shape):
        raise ValueError(f"the array {name!r} has the wrong type")
    if any(wanted not in (None, length) for wanted, length in zip(shape, array.shape, strict=True)):
        raise ValueError(f"the array {name!r} has the wrong shape")
    if not np.isfinite(array).all():
        raise ValueError(f"the array {name!r} holds values that are not finite")
    return np.require(array, requirements="C")  # kernels read it row by row


def _add(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    # No clock and no platform in the entry, so that equal models are equal files.
    entry = zipfile.ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
    entry.create_system = 3
    entry.external_attr = 0o644 << 16
    archive.writestr(entry, data, zipfile.ZIP_DEFLATED)


def _read_envelope(archive: zipfile.ZipFile, source: str, kind: str) -> dict[str, Any]:
    envelope = json.loads(archive.read(_HEADER)) if _HEADER in archive.namelist() else None
    if not isinstance(envelope, dict) or envelope.get("format") != _FORMAT:
        raise InputError(source, f"not a fastcoref {kind}")
    version = envelope.get("version")
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            source, f"format version {version} is newer than this fastcoref reads ({VERSION}): upgrade it"
        )
    if version != VERSION or not isinstance(envelope.get("header"), dict):
        raise ValueError("bad header")
    if envelope.get("kind") != kind:
        raise InputError(source, f"this is a {envelope.get('kind')}, not a {kind}")
    return envelope


def _to_array(data: bytes) -> np.ndarray:
    # `read_array` would allocate whatever the shape claims before it finds the data missing.
    stream = io.BytesIO(data)
    np.lib.format.read_magic(stream)
    shape, fortran_order, dtype = np.lib.format.read_array_header_1_0(stream)
    if fortran_order or dtype.hasobject or math.prod(shape) * dtype.itemsize != len(data) - stream.tell():
        raise ValueError("an array is not plain data of its stated size")
    return np.frombuffer(data, dtype, offset=stream.tell()).reshape(shape).copy()
