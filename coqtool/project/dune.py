"""The Coq theories that a dune project declares."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from coqtool.project.loadpath import Mapping
from coqtool.project.text import read_text

DUNE_PROJECT = "dune-project"
DUNE_OUTPUT = "_build/default"

_COMMENT = re.compile(r'("(?:[^"\\]|\\.)*+")|;.*')
_THEORY = re.compile(r"\(\s*(?:coq|rocq)\.theory\b.*?\(\s*name\s+\"?([^\s()\"]+)", re.DOTALL)


def theories(root: Path) -> Iterator[Mapping]:
    for folder, subfolders, files in os.walk(root):
        subfolders[:] = sorted(name for name in subfolders if name[0] not in "._")  # as dune does
        if "dune" in files:
            text = _COMMENT.sub(r"\1", read_text(Path(folder, "dune")))
            yield from (Mapping(folder, name, implicit=True) for name in _THEORY.findall(text))
