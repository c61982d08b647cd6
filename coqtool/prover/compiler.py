"""Runs `coqc`, and reads its error messages."""

import os
import re
import signal
import subprocess
import threading
from dataclasses import dataclass
from pathlib import Path

from coqtool.project.coqproject import Project
from coqtool.prover.installation import Prover

_ERROR = re.compile(
    r'^(?:File "(?P<path>.*)", lines? (?P<line>\d+)(?:-\d+)?, '
    r"characters (?P<start>-?\d+)-(?P<end>\d+):\n)?Error:\s*",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Diagnostic:
    """`columns` count bytes, as Coq does."""

    path: str
    message: str
    line: int | None = None
    columns: tuple[int, int] | None = None


@dataclass(frozen=True)
class Compilation:
    output: str  # what the prover printed before any error, warnings included
    error: Diagnostic | None


def outputs_of(source: str) -> list[str]:
    """The files that compiling writes, the `.vo` first."""
    folder, name = os.path.split(source.removesuffix(".v"))
    beside = [os.path.join(folder, name + suffix) for suffix in (".vo", ".glob", ".vos", ".vok")]
    return [*beside, os.path.join(folder, f".{name}.aux")]


class Compiler:
    """Safe to call from several threads."""

    def __init__(self, prover: Prover, project: Project) -> None:
        self._command = [*prover.command("coqc"), "-q", *project.arguments]
        self._root = project.root
        self._running: set[subprocess.Popen[bytes]] = set()
        self._lock = threading.Lock()
        self._stopped = False

    def compile(self, source: str) -> Compilation:
        with self._lock:
            if self._stopped:
                return Compilation("", Diagnostic(source, "The build was stopped."))
            process = subprocess.Popen(
                [*self._command, os.path.join(os.curdir, os.path.relpath(source, self._root))],
                cwd=self._root,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
            self._running.add(process)
        output = process.communicate()[0].decode(errors="replace")
        with self._lock:
            self._running.discard(process)
        return read_outcome(output, process.returncode, source, self._root)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for process in self._running:
                process.kill()


def read_outcome(output: str, status: int, source: str, root: Path) -> Compilation:
    if status == 0:
        return Compilation(output.strip(), None)
    if status < 0:
        ending = f"The prover was ended by a signal: {signal.strsignal(-status)}."
        return Compilation(output.strip(), Diagnostic(source, ending))
    errors = list(_ERROR.finditer(output))
    if not errors:
        message = output.strip() or f"The prover failed with exit status {status}."
        return Compilation("", Diagnostic(source, message))
    error = errors[-1]
    before, message = output[: error.start()].strip(), output[error.end() :].strip()
    if error["path"] is None:
        return Compilation(before, Diagnostic(source, message))
    path, columns = os.path.normpath(root / error["path"]), (int(error["start"]), int(error["end"]))
    return Compilation(before, Diagnostic(path, message, int(error["line"]), columns))
