"""Reads one library's files into a cache entry. This is what worker processes run."""

import marshal
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from coqtool.errors import CannotJudge
from coqtool.files import ABSENT, Fingerprint, is_unchanged, write_atomically
from coqtool.project.outline import Outline, outline
from coqtool.project.sentences import read_source
from coqtool.vo.container import open_container, reading
from coqtool.vo.skeleton import NameSets, Skeleton


class LibraryFiles(NamedTuple):
    compiled: str
    loads: dict[str, str]  # the name in each `Load` of the source, and its file
    fingerprints: dict[str, Fingerprint]  # of the compiled file and of all its sources

    @property
    def source(self) -> str:
        return self.compiled.removesuffix("o")

    @property
    def has_source(self) -> bool:
        return self.fingerprints[self.source].digest != ABSENT


class Extract(NamedTuple):
    skeleton: Skeleton
    outline: Outline


def extract(files: LibraryFiles, entry: Path) -> bytes:
    from coqtool.vo.decode import decode

    text: Outline = {}, []
    may_include = True
    if files.has_source:
        source = read_source(files.source)
        text = outline(source, files.loads)
        may_include = any(word in source.code for word in ("Include", "<+", "Load"))
    with reading(files.compiled):
        *plain, terms, proofs = decode(open_container(files.compiled), may_include=may_include)
    for path, known in files.fingerprints.items():
        if not is_unchanged(path, known):
            raise CannotJudge(f"{path} changed while it was being read. Try again.")
    content = marshal.dumps((plain, tuple(terms), tuple(proofs), text))
    content += _checksum(content)
    with suppress(OSError):  # a cache that cannot be written only costs time
        write_atomically(entry, content)
    return content


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(4)


def read_entry(entry: Path) -> bytes | None:
    try:
        content = entry.read_bytes()
    except OSError:
        return None
    return content if len(content) > 4 and _checksum(content[:-4]) == content[-4:] else None


def unpack(content: bytes) -> Extract:
    plain, terms, proofs, text = marshal.loads(content)
    return Extract(Skeleton._make([*plain, NameSets(*terms), NameSets(*proofs)]), text)
