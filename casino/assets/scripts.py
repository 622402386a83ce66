"""A script without its comments and layout. Every other token stays as it was written."""

from typing import Final

from pygments.lexer import inherit
from pygments.lexers.javascript import JavascriptLexer
from pygments.token import Comment, Name, Operator, Punctuation, Whitespace

NEEDS_NO_SPACE: Final = frozenset("{}()[],;:=?&|")
# Anywhere else, the end of a line may be the end of a statement.
GOES_ON_AFTER: Final = frozenset("{([,;")
GOES_ON_BEFORE: Final = frozenset("})]")


class _Lexer(JavascriptLexer):  # type: ignore[misc]
    """Where Pygments takes a regular expression for a division, or loses count of braces."""

    tokens = {
        "root": [
            (r"=>", Punctuation, "slashstartsregex"),
            (r"\+\+|--", Operator),
            (r"(?<!\.)\.[a-z]\w*", Name),
            inherit,
        ],
        "interp-inside": [(r"\{", Punctuation, "#push"), inherit],
    }


def stripped(source: str) -> str:
    kept: list[str] = []
    gap = ""
    for kind, text in _Lexer().get_tokens(source):
        if kind in Comment or kind is Whitespace:
            gap += text
        elif text:
            if gap and kept:
                kept.append(_least(gap, kept[-1][-1], text[0]))
            kept.append(text)
            gap = ""
    return "".join(kept)


def _least(gap: str, before: str, after: str) -> str:
    if "\n" in gap:
        return "" if before in GOES_ON_AFTER or after in GOES_ON_BEFORE else "\n"
    return "" if before in NEEDS_NO_SPACE or after in NEEDS_NO_SPACE else " "
