"""Coq text as HTML."""

from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name

_LEXER = get_lexer_by_name("coq", stripnl=False)
_FORMATTER = HtmlFormatter[str](nowrap=True)


def highlight_lines(text: str) -> list[Markup]:
    """One escaped piece of HTML for each line."""
    return [Markup(line) for line in highlight(text, _LEXER, _FORMATTER).split("\n")[:-1]]
