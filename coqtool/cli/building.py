"""Shows a build as it runs, on standard error, and its outcome."""

import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Self

from coqtool.build.report import BuildListener, BuildReport
from coqtool.cli.output import counted, emit, place, say
from coqtool.graph.workspace import ScanReport, project_root
from coqtool.project.text import read_text
from coqtool.prover.compiler import Compilation, Diagnostic
from coqtool.store.database import stored_path

if TYPE_CHECKING:
    import rich.progress

_EXCERPT_LINES = 6
_EXCERPT_WIDTH = 200


class Progress(BuildListener):
    """A bar on a terminal; elsewhere, a line for each file."""

    def __init__(self, folder: Path) -> None:
        self._root = project_root(folder)
        self._is_live = sys.stderr.isatty() and not os.environ.get("CI")
        self._bar: rich.progress.Progress | None = None
        self._running: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def started(self, source: str, done: int, total: int) -> None:
        if self._is_live:
            self._running.append(source)
            bar = self._bar = self._bar or _start_bar()
            bar.update(bar.task_ids[0], completed=done, total=total, files=" ".join(self._running))

    def finished(self, source: str, outcome: Compilation, seconds: float) -> None:
        if self._bar and source in self._running:
            self._running.remove(source)
            self._bar.update(self._bar.task_ids[0], advance=1, files=" ".join(self._running))
        # The bar is taken down meanwhile, so that it does not end up inside a message.
        is_interrupted = self._bar and (outcome.output or outcome.error)
        if self._bar and is_interrupted:
            self._bar.stop()
        if not self._is_live and not outcome.error:
            say(f"compiled {source} ({seconds:.1f} s)", to=sys.stderr)
        if outcome.output:
            say(outcome.output, to=sys.stderr)
        if error := outcome.error:
            where = place(stored_path(self._root, error.path), error.line)
            say(f"error: {where}", "red", to=sys.stderr)
            say("\n".join([*excerpt(error), error.message, ""]), to=sys.stderr)
        if self._bar and is_interrupted:
            self._bar.start()


def _start_bar() -> "rich.progress.Progress":
    from rich import progress
    from rich.console import Console
    from rich.table import Column

    bar = progress.Progress(
        progress.BarColumn(20),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn(
            "{task.fields[files]}", markup=False, table_column=Column(no_wrap=True, ratio=1)
        ),
        console=Console(stderr=True),
        transient=True,
        expand=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", files="")
    bar.start()
    return bar


def excerpt(error: Diagnostic) -> list[str]:
    """The source lines of an error, with the part at fault underlined."""
    if error.line is None or not os.path.isfile(error.path):
        return []
    lines = read_text(Path(error.path), errors="replace").split("\n")
    start, end = error.columns or (0, 0)
    shown = []
    for number, line in enumerate(lines[error.line - 1 :][:_EXCERPT_LINES], error.line):
        raw = line.encode()
        before, through = (
            raw[: max(n, 0)].decode(errors="ignore").expandtabs(4) for n in (start, end)
        )
        left = max(0, len(before) - _EXCERPT_WIDTH // 2)
        window = slice(left, left + _EXCERPT_WIDTH)
        shown.append(f"{number:5} | {line.expandtabs(4)[window]}")
        if len(through) > len(before):
            shown.append(f"      | {(' ' * len(before)).ljust(len(through), '^')[window]}")
        start, end = 0, end - len(raw) - 1
        if end <= 1:
            break
    return shown


def build_summary(report: BuildReport) -> str:
    parts = [f"{counted(len(report.compiled), 'file')} compiled"]
    for files, what in (
        (report.unchanged, "up to date"),
        (report.failed, "failed"),
        (report.skipped, "not reached"),
    ):
        if files:
            parts.append(f"{len(files):,} {what}")
    return ", ".join(parts) + "."


def show_build(report: BuildReport, as_json: bool) -> None:
    if as_json:
        emit(asdict(report))
    else:
        say(build_summary(report), "green" if report.succeeded else "red")


def show_scan(report: ScanReport, as_json: bool) -> None:
    if as_json:
        return emit(asdict(report))
    libraries = counted(report.libraries, "library", "libraries")
    say(f"The graph covers {counted(report.declarations, 'declaration')} in {libraries}.")
