"""Gives a definition another name, with its file, its notes and all that refers to it."""
