"""Rocq 9 split the library `Coq` into `Corelib` and `Stdlib`. Users may write any of the three."""

STANDARD_ROOTS = "Coq", "Stdlib", "Corelib"


def spellings(name: str) -> list[str]:
    root, dot, rest = name.partition(".")
    return [other + dot + rest for other in STANDARD_ROOTS] if root in STANDARD_ROOTS else [name]


def under_one_root(name: str) -> str:
    return spellings(name)[0]
