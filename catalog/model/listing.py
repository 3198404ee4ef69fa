"""How much room a host gives to the list of what a model may choose from."""

from typing import NamedTuple


class ListingBudget(NamedTuple):
    kinds: tuple[str, ...]  # of the entries in that list
    characters: int
    basis: str  # where that number comes from, and what it assumes
    longest_description: int  # in characters; the rest is not counted
    line: str = "- {name}: {description}\n"  # what one entry adds; it may also hold `{path}`
    share: float = 1  # of the model's context, that `characters` stands for
    share_setting: str = ""  # the key of a project's settings that replaces `share`
    longest_setting: str = ""  # and the one that replaces `longest_description`
