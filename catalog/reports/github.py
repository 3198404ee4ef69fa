"""Findings as GitHub Actions workflow commands, which the runner turns into annotations.

https://docs.github.com/en/actions/reference/workflows-and-actions/workflow-commands
"""

from collections.abc import Iterable, Iterator

from catalog.model import Finding, Severity, worst_first
from catalog.reports.text import printable

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _DATA | str.maketrans({":": "%3A", ",": "%2C"})


def annotations(findings: Iterable[Finding], prefix: str = "") -> Iterator[str]:
    """Errors come first, because GitHub shows only the first few annotations of a step."""
    for finding in worst_first(findings):
        path = "\n".join(map(printable, (prefix + finding.path).split("\n"))).translate(_PROPERTY)
        place = f"file={path},line={finding.span.line},col={finding.span.column}"
        message = "\n".join(printable(text) for text in (finding.message, finding.remedy) if text)
        yield f"::{_COMMANDS[finding.severity]} {place},title={finding.rule}::{message.translate(_DATA)}"


def remark(severity: Severity, text: str) -> str:
    """An annotation about the run itself."""
    message = "\n".join(map(printable, text.split("\n")))
    return f"::{_COMMANDS[severity]} title=catalog::{message.translate(_DATA)}"
