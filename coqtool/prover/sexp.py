"""S-expressions as OCaml's sexplib writes them.

Lisp readers such as sexpdata do not fit: here `[` and `'` are plain characters,
and `\\195` in a string is a byte, in decimal.
"""

import re
from typing import TypeAlias

Sexp: TypeAlias = "str | list[Sexp]"

_TOKEN = re.compile(rb'[()]|"(?:[^"\\]|\\.)*+"|[^\s()"]+', re.DOTALL)
_ESCAPE = re.compile(rb"\\(\d{3}|\n[ \t]*|.)", re.DOTALL)
_ESCAPED = {b"n": b"\n", b"t": b"\t", b"r": b"\r", b"b": b"\b"}


def _unescape(match: re.Match[bytes]) -> bytes:
    if match[1].isdigit():
        return bytes([int(match[1]) % 256])
    return b"" if match[1].startswith(b"\n") else _ESCAPED.get(match[1], match[1])


def parse(line: bytes) -> Sexp:
    stack: list[list[Sexp]] = [[]]
    for token in _TOKEN.findall(line):
        if token == b"(":
            stack.append([])
        elif token == b")" and len(stack) > 1:
            stack[-2].append(stack.pop())
        else:
            atom = _ESCAPE.sub(_unescape, token[1:-1]) if token.startswith(b'"') else token
            stack[-1].append(atom.decode(errors="replace"))
    if len(stack) != 1 or len(stack[0]) != 1:
        raise ValueError("not one S-expression")
    return stack[0][0]


def quote(text: bytes) -> bytes:
    return b'"%s"' % re.sub(rb"[^ !#-\[\]-~]", lambda byte: b"\\%03d" % byte[0][0], text)


def field(record: Sexp, *names: str) -> Sexp:
    """The value under `names` in nested `((name value) ...)` records; `[]` if there is none."""
    for name in names:
        pairs = (pair for pair in record if isinstance(pair, list) and len(pair) == 2)
        record = next((value for key, value in pairs if key == name), [])
    return record
