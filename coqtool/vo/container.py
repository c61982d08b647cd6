"""The outer format of a compiled file: a header, segments, and a table of their checksums."""

import hashlib
import mmap
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from coqtool.errors import CannotJudge
from coqtool.vo.layout import LAYOUTS, release_name

MAX_FILE_BYTES = 1 << 30
_MAX_SEGMENTS = 64
# How such an object is tagged: the 32-bit integer `Hashtbl.hash "ML-MODULE"`.
_PLUGIN_OBJECT = bytes.fromhex("022d857a81")
_HEADER = struct.Struct(">4sIQ")
_COUNT = struct.Struct(">I")
_ENTRY = struct.Struct(">QQ16s")


class Malformed(Exception):
    """The bytes are not what the prover writes. `reading` adds the file's name."""


@contextmanager
def reading(path: str, advice: str = "Compile it again.") -> Iterator[None]:
    try:
        yield
    except Malformed as error:
        raise CannotJudge(f"{path}: {error}. {advice}") from None


class Segment(NamedTuple):
    start: int
    length: int
    md5: bytes


class Container:
    def __init__(self, data: bytes | mmap.mmap) -> None:
        self._data = data
        self._segments: dict[bytes, Segment] = {}
        try:
            magic, version, position = _HEADER.unpack_from(data)
            if magic != b"Coq!":
                raise Malformed("not a compiled Coq file")
            self.version: int = version
            if version not in LAYOUTS:
                known = ", ".join(sorted({layout.release for layout in LAYOUTS.values()}))
                raise Malformed(f"has {release_name(version)}, and coqtool reads only {known}")
            self.layout = LAYOUTS[version]
            self._read_table(position)
        except (struct.error, OverflowError):
            raise Malformed("truncated or corrupt") from None

    def _read_table(self, position: int) -> None:
        (count,) = _COUNT.unpack_from(self._data, position)
        position += _COUNT.size
        for _ in range(min(count, _MAX_SEGMENTS)):
            (length,) = _COUNT.unpack_from(self._data, position)
            entry = position + _COUNT.size + length
            segment = Segment(*_ENTRY.unpack_from(self._data, entry))
            self._segments[self._data[entry - length : entry]] = segment
            position = entry + _ENTRY.size
        if position != len(self._data) or count != len(self._segments):
            raise Malformed("corrupt segment table")

    def _segment(self, name: str) -> Segment:
        if name.encode() not in self._segments:
            raise Malformed(f"has no {name} segment")
        return self._segments[name.encode()]

    @property
    def interface(self) -> bytes:
        """The digest that Coq checks when another library requires this one."""
        return self._segment("library").md5

    def declares_plugin(self) -> bool:
        """Whether the library has a `Declare ML Module`. It may err towards yes."""
        start, length, _ = self._segment("library")
        return self._data.find(_PLUGIN_OBJECT, start, start + length) >= 0

    def verify(self) -> None:
        for name, (start, length, md5) in self._segments.items():
            end = start + length
            content = memoryview(self._data)[start:end]
            found = hashlib.md5(content, usedforsecurity=False).digest()
            if not md5 == found == self._data[end : end + len(md5)]:
                raise Malformed(f"corrupt: segment {name.decode(errors='replace')!r} is damaged")

    def content(self, name: str) -> memoryview:
        """A segment, followed by its checksum."""
        start, length, md5 = self._segment(name)
        return memoryview(self._data)[start : start + length + len(md5)]


def open_container(path: str) -> Container:
    """Map a file into memory, so that only the parts which are used get read."""
    with open(path, "rb") as file:
        size = os.fstat(file.fileno()).st_size
        if size == 0:
            raise Malformed("empty, as a .vos or .vok file is")
        if size > MAX_FILE_BYTES:
            raise CannotJudge(f"{path}: larger than the limit of {MAX_FILE_BYTES >> 20} MiB.")
        return Container(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
