"""Coq text as HTML."""

import re

from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name

_QUOTED_CODE = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]")
_BREAK = re.compile(r"\n(?=\n|- )")
_LEXER = get_lexer_by_name("coq", stripnl=False)
_FORMATTER = HtmlFormatter[str](nowrap=True)


def highlight_lines(text: str) -> list[Markup]:
    """One escaped piece of HTML for each line."""
    return [Markup(line) for line in highlight(text, _LEXER, _FORMATTER).split("\n")[:-1]]


def prose(doc: str) -> Markup:
    """A doc comment, with coqdoc's `[code]`, paragraphs and list items."""
    html = _QUOTED_CODE.sub(r"<code>\1</code>", str(escape(doc)))
    return Markup(_BREAK.sub("<br>", html))
