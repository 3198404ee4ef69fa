"""The rules, and the grading of what they find."""

from catalog.rules import collection, reading, references
from catalog.rules.registry import RULES, Graph, Rule

__all__ = ["RULES", "Graph", "Rule", "collection", "reading", "references"]
