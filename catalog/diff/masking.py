"""A bundled file as a diff may show it. Code must stay readable, so only what looks like a secret is hidden in it."""

import re

from catalog.syntax import quotable, secrets
from catalog.syntax.excerpts import quotable_text
from catalog.syntax.files import Files

_CODE_FILE = re.compile(
    r"\.(?:(?:ba|z|k|fi)?sh|ps[dm]?1|bat|cmd|py|[cm]?[jt]sx?|rb|pl|php|lua|go|rs|java|kt|swift|c|h|cpp|cs|r|sql|awk"
    r"|html?|css|svg|vue|svelte|j2|jinja2?|tex|rst|dot)$|(?:^|/)(?:make|just|docker)file$",
    re.IGNORECASE,
)
_STRING = re.compile(r"""(?:"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')(?P<key> *+:)?""")
# The mask runs on to the end of the line, over what `post(url, headers={...}, data=open("file"))` sends.
_CALL_AFTER_MAP = re.compile(r"\}, *+(?!auth)\w++=[^\n=]*\(\Z")
_SECRET_NAME = r"(?:token|secret|passw(?:or)?d|passphrase|pwd|pass|credentials?|key|auth|authorization|cookie|webhook)"
_SCHEME = r"(?:(?:bearer|basic|token) )?"
# What starts with `$` or holds `$(` is a variable or a command, which a reviewer must see.
_QUOTED = rf"""(?<=["'`]){_SCHEME}(?P<quoted>(?:[^"'`\n$]|(?<!["'`])\$(?![({{]))++)(?=["'`])"""
_BARE = r"""(?P<bare>[^\s"'`$;|&<>(){}\[\],]++)(?![(\[])"""
_SECRETS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"""{_SECRET_NAME}(?:_\w{{1,20}})?["']?\]?(?:: ?\w{{1,9}})? *+(?::=|=>|:-|[:=,]) *+[bfr]?["'`]{_QUOTED}""",
        rf"{_SECRET_NAME}(?:_\w{{1,20}})?(?:=|:-){_BARE}",
        rf"""(?:-{_SECRET_NAME} ++["']?|(?:-key|-token|authorization|cookie): *+{_SCHEME}+|\bbearer ){_BARE}""",
        rf"""(?:\s-u|--user)[ =]["']?[^\s:"']{{1,99}}:{_BARE}""",
        rf"(?-i:[A-Z]_(?:TOKEN|SECRET|PASSWORD|KEY)): ++(?!str\b){_BARE}",
        rf"""{_SECRET_NAME}["']?[\])]? *+(?:\|\||\?\?|\bor\b) *+["'`]{_QUOTED}""",  # a variable's fallback
        rf"\b(?:mysql|mariadb|sshpass)\w*+ (?:\S++ ){{0,9}}?-p ?{_BARE}",
        r"PRIVATE KEY-----(?P<key>[^-]++)",
        # A long run of letters and digits together is a key more often than a name.
        r"(?<![a-z\d])(?=[a-z]*+\d)(?=\d*+[a-z])(?P<run>[a-z\d]{24,}+)",
    )
)


def is_code(path: str, text: str) -> bool:
    return bool(_CODE_FILE.search(path)) or text.startswith("#!")


def shown_text(files: Files, path: str) -> str:
    """It has the lines of the file. Whatever is not known to be code or prose is taken for settings."""
    text = files.source(path).text
    if not is_code(path, text):
        return quotable_text(files, path)
    shown = quotable.without_url_secrets(_without_secret_strings(text))
    for pattern in _SECRETS:
        shown = pattern.sub(_hidden, shown)
    return shown


def _without_secret_strings(text: str) -> str:
    """Under `env`, `headers` and the like, only plain strings go. To mask all there would let a name hide code."""
    masked = secrets.mask(text)

    def shown(string: re.Match[str]) -> str:
        is_secret = masked[string.start() : string.end()] != string[0]
        is_plain = not (string["key"] or re.search(r"\$|\{\w|://", string[0]))
        if not (is_secret and is_plain) or _CALL_AFTER_MAP.search(text, max(0, string.start() - 80), string.start()):
            return string[0]
        return re.sub(r"[^\s\"']", "*", string[0])

    return _STRING.sub(shown, text) if masked != text else text


def _hidden(match: re.Match[str]) -> str:
    start, end = match.span(match.lastgroup or 0)
    return match.string[match.start() : start] + re.sub(r"\S", "*", match.string[start:end])
