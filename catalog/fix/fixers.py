"""Which function mends which rule, and in what order."""

from catalog.fix.edits import Fix
from catalog.model import Finding
from catalog.syntax.files import Files

MARKERS, SYNTAX, MEANING = range(3)


def stage(finding: Finding) -> int:
    return MEANING


def propose(finding: Finding, files: Files) -> Fix | None:
    if finding.rule == "byte-order-mark":
        return Fix("removed the byte order mark", as_utf8=True)
    return None
