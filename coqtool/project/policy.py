"""`coqtool.toml`: what a project's declarations may rest on. Nothing, unless it is listed."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from coqtool.errors import did_you_mean
from coqtool.project.config import Table, read_config
from coqtool.project.roots import under_one_root

THEORY_OPTIONS = "impredicative-set", "rewrite-rules"
_CHECKS = "guard", "positivity", "universes", "uip"
_LISTS = "axioms", "admitted", "unsafe", "theory"


@dataclass(frozen=True)
class Allowance:
    axioms: tuple[str, ...]  # globs; the other three lists hold exact names
    admitted: tuple[str, ...]
    unsafe: tuple[str, ...]
    theory: tuple[str, ...]
    scope: tuple[str, ...] | None
    reason: str

    def allows_axiom(self, name: str, admitted: bool | None) -> bool:
        """`admitted` is None if the source does not tell. Then no glob is trusted with it."""
        name = under_one_root(name)
        if admitted is None:
            return name in self.axioms or name in self.admitted
        if admitted:
            return name in self.admitted
        return any(fnmatchcase(name, pattern) for pattern in self.axioms)

    def allows_unsafe(self, check: str, name: str) -> bool:
        return f"{check}:{under_one_root(name)}" in self.unsafe

    def covers(self, user: str) -> bool:
        user = under_one_root(user)
        return self.scope is None or any(fnmatchcase(user, pattern) for pattern in self.scope)


def read_policy(root: Path) -> list[Allowance]:
    return list(map(_allowance, read_config(root).tables("allow", [*_LISTS, "in", "reason"])))


def _allowance(table: Table) -> Allowance:
    if not any(table.texts(key) for key in _LISTS):
        table.fail(f"this table allows nothing. Give it one of: {', '.join(_LISTS)}.")
    for name in (*table.texts("admitted"), *table.texts("unsafe")):
        if not set(name).isdisjoint("*?["):
            table.fail(f"{name!r} is a pattern. List admitted and unsafe names one by one.")
    unsafe = [entry.partition(":") for entry in table.texts("unsafe")]
    for check, _, name in unsafe:
        if check not in _CHECKS or not name:
            table.fail(f"write an unsafe entry as CHECK:NAME, with one of {', '.join(_CHECKS)}.")
    for option in table.texts("theory"):
        if option not in THEORY_OPTIONS:
            table.fail(f"unknown theory option {option!r}.{did_you_mean(option, THEORY_OPTIONS)}")
    return Allowance(
        axioms=tuple(map(under_one_root, table.texts("axioms"))),
        admitted=tuple(map(under_one_root, table.texts("admitted"))),
        unsafe=tuple(f"{check}:{under_one_root(name)}" for check, _, name in unsafe),
        theory=table.texts("theory"),
        scope=tuple(map(under_one_root, table.texts("in"))) if "in" in table.values else None,
        reason=table.text("reason"),
    )
