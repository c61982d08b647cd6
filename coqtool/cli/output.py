"""Printing. Text from users' files is never read as markup or as terminal control."""

import json
import os
import re
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, TextIO

import typer

if TYPE_CHECKING:
    from coqtool.store.snapshot import Declaration

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def emit(document: object) -> None:
    print(json.dumps(document))


def say(text: str = "", colour: str | None = None, *, to: TextIO | None = None) -> None:
    """`colour` is a colour's name, or "bold"."""
    stream = to or sys.stdout
    text = _CONTROL.sub("\ufffd", text)
    if colour and stream.isatty() and not os.environ.get("NO_COLOR"):
        text = typer.style(text, bold=True) if colour == "bold" else typer.style(text, fg=colour)
    print(text, file=stream)


def show_error(message: str, as_json: bool) -> None:
    say(f"error: {message}", to=sys.stderr)
    if as_json:
        emit({"error": message})


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def say_list(lines: Sequence[str], limit: int | None = None, colour: str | None = None) -> None:
    shown = lines if limit is None or len(lines) <= limit + 1 else lines[:limit]
    if shown:
        say("\n".join(f"  {line}" for line in shown), colour)
    if len(shown) < len(lines):
        say(f"  and {len(lines) - len(shown):,} more")


def place(file: str | None, line: int | None) -> str:
    return f"{file}:{line}" if file and line else file or ""


def say_chain(chain: Sequence["Declaration"]) -> None:
    width = max((len(step.name) for step in chain), default=0)
    for number, step in enumerate(chain):
        arrow = "->" if number else "  "
        say(f"  {arrow} {step.name:{width}}  {place(step.file, step.line)}".rstrip())


def chain_json(chain: Sequence["Declaration"]) -> dict[str, object]:
    steps = [{"name": d.name, "kind": d.kind, "file": d.file, "line": d.line} for d in chain]
    return {"path": [step.name for step in chain], "steps": steps}
