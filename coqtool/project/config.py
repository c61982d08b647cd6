"""What `coqtool.toml` and `claims.toml` share: arrays of tables, checked key by key."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from coqtool.errors import CannotJudge, did_you_mean
from coqtool.project.text import read_text


@dataclass(frozen=True)
class Table:
    path: Path
    line: int
    values: dict[str, object]

    def fail(self, problem: str) -> NoReturn:
        raise CannotJudge(f"{self.path}:{self.line}: {problem}")

    def text(self, key: str, default: str | None = None) -> str:
        value = self.values.get(key, default)
        if value is None or (default is None and not str(value).strip()):
            self.fail(f"this table needs `{key}`.")
        if not isinstance(value, str):
            self.fail(f"`{key}` must be text in quotes.")
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        value = self.values.get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            self.fail(f'`{key}` must be a list of names, such as ["A.b"].')
        return tuple(item.strip() for item in value)


def read_tables(path: Path, name: str, keys: Collection[str]) -> list[Table]:
    """The `[[name]]` tables of a file; none if the file does not exist."""
    if not path.exists():
        return []
    text = read_text(path)
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise CannotJudge(f"{path}: {error}") from None
    except RecursionError:
        raise CannotJudge(f"{path}: values are nested too deeply.") from None

    def lines_matching(pattern: str) -> list[int]:
        regex = re.compile(pattern)
        return [n for n, line in enumerate(text.split("\n"), 1) if regex.match(line)]

    def reject_unknown(key: str, known: Collection[str], first_line: int) -> None:
        if key not in known:
            lines = lines_matching(rf"[\s\[\"']*{re.escape(key)}\b")
            line = next((line for line in lines if line >= first_line), first_line)
            raise CannotJudge(f"{path}:{line}: unknown key `{key}`.{did_you_mean(key, known)}")

    for key in document:
        reject_unknown(key, [name], 1)
    tables = document.get(name, [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        line = min(lines_matching(rf"[\s\[]*{name}\b"), default=1)
        raise CannotJudge(f"{path}:{line}: write each entry as a [[{name}]] table.")
    lines = iter(lines_matching(rf"\s*\[\[\s*{name}\s*\]\]"))
    found = [Table(path, next(lines, 1), values) for values in tables]
    for table in found:
        for key in table.values:
            reject_unknown(key, keys, table.line)
    return found
