"""Mends findings as edits to the original text.

Every `catalog check` that has a finding imports this, so it holds only the promise. The work starts in `loop`.
"""

from catalog.fix.promises import is_fixable

__all__ = ["is_fixable"]
