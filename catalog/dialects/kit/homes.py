"""The folder of a project in which a file has to lie, to be loaded under its name."""

from catalog.dialects.kit.reader import Reader
from catalog.tree.paths import basename

TOP_OF_PROJECT = "./"


def nested_home(home: str, name: str, separator: str = ":") -> str:
    """Where the folders below `home` are part of the name."""
    return home + "".join(f"{folder}/" for folder in name.split(separator)[:-1] if folder.strip("."))


def rule_home(reader: Reader, home: str) -> str:
    """A host's older single file of rules has a name that starts with a dot, and lies at the top."""
    name = basename(reader.path)
    return TOP_OF_PROJECT if name.startswith(".") and name.endswith("rules") else home
