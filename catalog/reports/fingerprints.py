"""An identity for each finding that survives edits elsewhere in its file."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator

from catalog.diff.findings import gist
from catalog.model import Finding


def fingerprinted(findings: Iterable[Finding], prefix: str) -> Iterator[tuple[Finding, str]]:
    """Like faults in one file are told apart by their order, not by their lines."""
    seen: Counter[str] = Counter()
    for finding in findings:
        identity = "\0".join([prefix + finding.path, finding.rule, gist(finding.message)])
        seen[identity] += 1
        yield finding, hashlib.sha256(f"{identity}\0{seen[identity]}".encode(errors="surrogatepass")).hexdigest()[:32]
