"""Whether a file that something else compiled still matches its source."""

import hashlib
import os
import re
from pathlib import Path


def _glob_is_of_other_text(compiled: str, source: str) -> bool:
    """Whether the last compile read something else than what the source holds now."""
    glob = Path(compiled).with_suffix(".glob")
    if not glob.is_file():
        return False
    with glob.open("rb") as file:
        recorded = re.match(rb"DIGEST ([0-9a-f]{32})", file.readline(100))
    digest = hashlib.md5(Path(source).read_bytes(), usedforsecurity=False).hexdigest()
    return recorded is not None and recorded[1].decode() != digest


def is_older_than_source(compiled: str, source: str, *, trust_times: bool = True) -> bool:
    """For a file that coqtool did not compile. A failed compile also writes the `.glob`."""
    is_later = trust_times and os.stat(source).st_mtime_ns > os.stat(compiled).st_mtime_ns
    return is_later or _glob_is_of_other_text(compiled, source)
