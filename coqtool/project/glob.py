"""`.glob` files, which the compiler writes beside its output. They never decide a footprint."""

import codecs
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

_DECLARATION = re.compile(rb"\n(?:def|prf|inst|ax) (\d+):\d+ \S+ (\S+)")


def glob_of(source: str) -> Path:
    return Path(source).with_suffix(".glob")


def glob_is_of_other_text(source: str) -> bool:
    """Whether the last compile read something else than what the source holds now."""
    if not glob_of(source).is_file():
        return False
    with glob_of(source).open("rb") as file:
        recorded = re.match(rb"DIGEST ([0-9a-f]{32})", file.readline(100))
    digest = hashlib.md5(Path(source).read_bytes(), usedforsecurity=False).hexdigest()
    return recorded is not None and recorded[1].decode() != digest


def declared_in_glob(source: str) -> Iterator[tuple[str, int]]:
    """Names with their lines. This is the only record of the names that Coq makes up."""
    if not glob_of(source).is_file():
        return
    text = Path(source).read_bytes().removeprefix(codecs.BOM_UTF8)  # offsets skip it
    found = _DECLARATION.findall(glob_of(source).read_bytes())
    line, position = 1, 0
    for offset, name in sorted((int(offset), name) for offset, name in found):
        line, position = line + text.count(b"\n", position, offset), offset
        yield name.decode(errors="replace"), line
