"""Code to HTML, in a handful of classes."""

import keyword
from functools import cache
from html import escape

from pygments.lexer import Lexer, inherit
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Generic, Keyword, Literal, Name, Operator, String, Text, _TokenType
from pygments.util import ClassNotFound

from catalog import limits

# Lexers are patterns, and some take quadratic time. Only these, which are in wide use, meet untrusted text.
_LANGUAGES = frozenset(
    "bash bicep c c# c++ clojure console cpp cs csharp css dart diff docker dockerfile elixir go graphql groovy hcl "  # noqa: SIM905
    "html http ini java javascript js json jsx julia kotlin lua make makefile nginx perl php powershell properties "
    "protobuf ps1 py python r rb ruby rust scala scss sh shell solidity sql swift terraform toml ts tsx typescript "
    "xml yaml zsh markdown md".split()
)
_ALIASES = {"yml": "yaml", "jsonc": "json", "json5": "json", "pwsh": "powershell", "tf": "terraform", "vue": "html"}
_CLASSES = {
    Comment: "c",
    Keyword: "k",
    Operator.Word: "k",
    Generic.Heading: "k",
    Generic.Subheading: "k",
    Generic.Deleted: "d",
    Generic.Inserted: "s",
    String: "s",
    Literal.Scalar: "",
    Literal: "n",
    Name.Tag: "f",
    Name.Function: "f",
    Name.Class: "f",
    Name.Decorator: "f",
    Name.Attribute: "n",
    Name.Variable: "n",
}


def highlight(code: str, language: str) -> str:
    language = _ALIASES.get(language.lower(), language.lower())
    fits = len(code) <= limits.HIGHLIGHTED_BLOCK and max(map(len, code.split("\n"))) <= limits.HIGHLIGHTED_LINE
    lexer = _lexer(language) if fits and language in _LANGUAGES else None
    if not lexer:
        return escape(code, quote=False)
    runs: list[tuple[str, list[str]]] = [("", [])]
    current, texts = runs[0]
    for _, token, text in lexer.get_tokens_unprocessed(code + "\n"):
        if (name := _class_of(token)) != current and not text.isspace():
            current, texts = name, []
            runs.append((current, texts))
        texts.append(text)
    if "".join(["".join(texts) for _, texts in runs]) != code + "\n":  # a few lexers drop what they do not know
        return escape(code, quote=False)
    texts[-1] = texts[-1].removesuffix("\n")
    return "".join(
        [
            f'<i class="{name}">{escape("".join(texts), False)}</i>' if name else escape("".join(texts), False)
            for name, texts in runs
        ]
    )


@cache
def _lexer(language: str) -> Lexer | None:
    if language in ("python", "py"):
        return _python_lexer()
    # Markdown would hand its own fences to any lexer that they name; PHP samples rarely have an opening tag.
    try:
        return get_lexer_by_name(language, handlecodeblocks=False, startinline=True)
    except ClassNotFound:  # newer than the Pygments that is installed
        return None


def _python_lexer() -> Lexer:
    """A third of all code in prompts. What gets no colour is taken in one step, and not word by word."""
    from pygments.lexers.python import PythonLexer

    name = rf"(?!(?:{'|'.join(keyword.kwlist)}|match|case)\b)[A-Za-z_]\w*+(?![\"'])"
    uncoloured = rf"(?:[ \t\n()\[\]{{}},:=+*/<>-]++|\.(?!\d)|{name})++"

    class Python(PythonLexer):
        tokens = {"root": [(uncoloured, Text), inherit]}  # noqa: RUF012

    return Python()


@cache
def _class_of(token: _TokenType) -> str:
    return next((_CLASSES[kind] for kind in reversed(token.split()) if kind in _CLASSES), "")
