"""What a change does to a catalogue. Both sides come from the ordinary loader, and models are compared, not text."""

from catalog.diff.changes import compare
from catalog.diff.describing import describe
from catalog.diff.loading import baseline_for, compare_revisions
from catalog.diff.model import Break, Change, FieldChange, PassedOver, Report

__all__ = [
    "Break",
    "Change",
    "FieldChange",
    "PassedOver",
    "Report",
    "baseline_for",
    "compare",
    "compare_revisions",
    "describe",
]
