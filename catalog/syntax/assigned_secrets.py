"""Whether a file that would be published byte for byte sets a password or a key. Masking it would break it."""

import re
from collections.abc import Iterator

from catalog.model import KeyPath
from catalog.syntax import header, quotable, secrets
from catalog.syntax.excerpts import is_prose_file
from catalog.syntax.files import DATA_ENDINGS, Files

_SECRET_FILE = re.compile(
    r"(?:\.(?:pem|key|p12|pfx|jks|keystore|kdbx|env)|(?:^|/)(?:id_(?:rsa|dsa|ecdsa|ed25519)|(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml|txt))?))$",
    re.IGNORECASE,
)
_NAME = (
    r"(?:token|secret|passw(?:or)?d|passphrase|pwd|pass|(?:api|access|private|secret|_)[_-]?key|authorization|cookie)"
)
_VALUE = r"[\w+/=.~!@#%^&*-]{6,200}+"
_SCHEME = r"(?:(?:bearer|basic|token) )?"
_NAMED = re.compile(
    rf"""{_NAME}["']?\]?(?:: ?\w{{1,9}})? *+(?::=|=>|:-|[:=,]|\|\||\?\?) *+[bfr]?(["']?){_SCHEME}({_VALUE})(?![(\[{{$<])"""
    rf"""|(?:-{_NAME}[ =]|\bbearer |(?:\s-u|--user) [^\s:]{{1,99}}:|://[^\s/:@]{{1,99}}:(?=[^\s/@]++@))(["']?)([\w+/=.~!#%^&*-]{{6,200}}+)""",
    re.IGNORECASE,
)
_STAND_IN = re.compile(
    r"example|sample|placeholder|redacted|changeme|(?<![^\W_])(?:dummy|fake|your|change|replace|test|here)(?![^\W_])|xxxx|\*\*\*|\.\.\.|123456|abc123"
    r"|^(?:my|some|the|new|old|secure|super)?[_-]?(?:secret|pass(?:word)?|token)\d*$|^(?-i:[A-Z][A-Z\d]*_[A-Z\d_]+)$",
    re.IGNORECASE,
)
_VARIABLE = re.compile(
    r"\$\{\{[^}]*+\}\}|\$\{(?:\w++:)?\w[\w.-]*+\}|\{env:\w++\}|\$[A-Z_][A-Z\d_]*+\b|^[A-Z]++(?:_[A-Z]++)++$"
)
_DOUBTFUL_ARGUMENT = re.compile(rf"{_NAME}\b|\w=\S|(?<![\w@/.-])(?!python)[a-z]{{4,}}+\d", re.IGNORECASE)
_WORD = re.compile(r"[^\s\"',:=\[\]{}]+")


def holds_a_secret(path: str, text: str) -> bool:
    """Prose is published as a page anyway, so only its header counts."""
    if _SECRET_FILE.search(path):
        return True
    is_settings = path.lower().endswith(DATA_ENDINGS)
    if is_prose_file(path):
        top = header.split(text)
        text, is_settings = text[: top.end] if top else "", True
    values = (*_named_values(text), *(_values_under_secret_keys(text) if is_settings else ()))
    return any(not _STAND_IN.search(value) for value in values)


def may_hide_a_secret(files: Files, path: str) -> bool:
    """Stricter, for a definition: a setting that is not known to be safe must be plain words, under a plain key."""
    document, text = files.document(path), files.source(path).text
    top = header.split(text)
    if is_prose_file(path) and not (top and top.opened and top.closed):
        may_be_meant = top or header.is_displaced(text) or text.lstrip().startswith(("```", "~~~"))
        return bool(may_be_meant) and quotable.prose(text) != text
    if document.problem or any(value is None and _may_be_assignment(keys) for keys, value in document.walk()):
        return True
    return any(
        not (quotable.is_safe(keys) and quotable.without_url_secrets(value) == value) and _is_doubtful(keys, value)
        for keys, value in ((keys, str(value)) for keys, value in document.walk() if isinstance(value, str | int))
        if value not in ("True", "False")
    )


def _may_be_assignment(keys: KeyPath) -> bool:
    """YAML reads `env: {KEY=value}` as a key without a value."""
    return any(str(key).lower() in secrets.SECRET_KEYS for key in keys[:-1])


def _is_doubtful(keys: KeyPath, value: str) -> bool:
    names = [key.lower() for key in keys if isinstance(key, str)]
    literal = _VARIABLE.sub("", value).strip()
    if not set(names).isdisjoint(secrets.SECRET_KEYS) or re.search(f"{_NAME}$", "".join(names[-1:])):
        return literal.lower() not in ("", "bearer", "basic", "token", "oauth", "application/json")
    if quotable.without_url_secrets(value) != value:
        return True
    if not set(names).isdisjoint(("args", "command")):
        return _is_opaque(literal) or _DOUBTFUL_ARGUMENT.search(literal) is not None
    is_prose = len(literal.split()) > 5 or "metadata" in names
    return not is_prose and _is_opaque(literal)


def _named_values(text: str) -> Iterator[str]:
    for match in _NAMED.finditer(text):
        quote, value = match.group(1, 2) if match[2] else match.group(3, 4)
        # Unquoted, a value may be a variable's name. Quoted, it may be a word that names a kind of token.
        if _is_opaque(value) or (quote and "pass" in match[0].removesuffix(value).lower()):
            yield value


def _values_under_secret_keys(text: str) -> Iterator[str]:
    masked = secrets.mask(text)
    for word in _WORD.finditer(text) if masked != text else ():
        if masked[word.start()] == "*" and "$" not in word[0] and "//" not in word[0] and _is_opaque(word[0]):
            yield word[0]


def _is_opaque(value: str) -> bool:
    """Letters and digits run together, as they rarely do in a name or a version."""
    runs = re.findall(r"[^\W_]{6,}", value)
    return any(not run.isalpha() and not run.isdigit() and not re.fullmatch(r"[a-zA-Z]+\d{1,3}", run) for run in runs)
