"""Writes a new definition from structured requirements, with no model.

What differs between hosts is data in `dialects/starters/`, and what differs between languages is data in `texts/`.
"""
