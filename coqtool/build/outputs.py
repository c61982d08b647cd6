"""The cache of compiled files, keyed by recipe and shared between checkouts."""

import io
import json
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from coqtool.build.ledger import Recipe
from coqtool.cache import user_cache
from coqtool.files import content_digest, write_atomically
from coqtool.prover.compiler import SentenceTime


class Entry(NamedTuple):
    files: dict[str, bytes]  # by suffix
    externals: dict[str, str]  # valid only with libraries from elsewhere of these interfaces
    printed: str
    seconds: float
    megabytes: int
    sentences: list[SentenceTime]


def _path(recipe: Recipe) -> Path:
    return user_cache() / "outputs" / content_digest(json.dumps(recipe, sort_keys=True).encode())


def store(recipe: Recipe, entry: Entry) -> None:
    digests = {suffix: content_digest(content) for suffix, content in entry.files.items()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("entry.json", json.dumps([recipe, digests, *entry[1:]]))
        for suffix, content in entry.files.items():
            archive.writestr(suffix, content)
    with suppress(OSError):  # a cache that cannot be written only costs time
        write_atomically(_path(recipe), packed.getvalue())


def fetch(recipe: Recipe) -> Entry | None:
    """None also for an entry that is damaged, or filed under the wrong key."""
    path = _path(recipe)
    damage = zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, KeyError, ValueError, TypeError
    with suppress(OSError, *damage), zipfile.ZipFile(path) as archive:
        made_from, digests, *rest = json.loads(archive.read("entry.json"))
        files = {suffix: archive.read(suffix) for suffix in digests}
        if made_from == recipe and digests == {s: content_digest(c) for s, c in files.items()}:
            with suppress(OSError):
                path.touch()  # for the cache's limit, which drops the least recently used
            return Entry(files, *rest)
    return None
