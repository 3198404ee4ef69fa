"""Findings as a GitLab Code Quality report.

https://docs.gitlab.com/ci/testing/code_quality/#code-quality-report-format
"""

from collections.abc import Iterable
from typing import Any

from catalog.model import Finding
from catalog.reports.fingerprints import fingerprinted

_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}


def issues(findings: Iterable[Finding], prefix: str = "") -> list[dict[str, Any]]:
    return [
        {
            "description": f"{finding.message}. {finding.remedy}".strip(),
            "check_name": finding.rule,
            "fingerprint": fingerprint,
            "severity": _SEVERITIES[finding.severity],
            "location": {"path": prefix + finding.path, "lines": {"begin": finding.span.line}},
        }
        for finding, fingerprint in fingerprinted(findings, prefix)
    ]
