"""What building and scanning share: the project's lock, and the hand-over to the store."""

import fcntl
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from coqtool.build.plan import Unit
from coqtool.files import Fingerprint
from coqtool.project.coqproject import STATE_FOLDER, Project
from coqtool.store.extract import LibraryFiles
from coqtool.store.update import BuiltProject

Folder = str | os.PathLike[str]
LOCK_FILE = "lock"


@contextmanager
def exclusive(root: Path, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
    """The system releases the lock however its holder ends."""
    state = root / STATE_FOLDER
    state.mkdir(exist_ok=True)
    if not (state / ".gitignore").exists():
        (state / ".gitignore").write_text("*\n")
    with (state / LOCK_FILE).open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            on_wait()
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def library_files(unit: Unit, fingerprints: dict[str, Fingerprint]) -> LibraryFiles:
    return LibraryFiles(unit.compiled, unit.source, unit.needs.loads, fingerprints)


def built_project(
    project: Project, files: Iterable[tuple[Unit, dict[str, Fingerprint]]]
) -> BuiltProject:
    return BuiltProject(
        project, {unit.library: library_files(unit, known) for unit, known in files}
    )
