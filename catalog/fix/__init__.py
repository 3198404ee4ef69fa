"""Mends findings as edits to the original text."""

from catalog.model import Finding


def is_fixable(finding: Finding) -> bool:
    """Whether `check --fix` mends it."""
    return False
