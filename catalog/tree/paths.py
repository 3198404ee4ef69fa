"""Paths from the root, always with `/`. The root itself is the empty string."""

import posixpath
from bisect import bisect_left
from collections.abc import Iterable, Sequence


def join(*parts: str) -> str:
    """A normalised path from the root. It starts with `..` or `/` if it leaves the root."""
    path = posixpath.normpath("/".join(filter(None, parts)))
    return "" if path == "." else path


def leaves_root(path: str) -> bool:
    return path == ".." or path.startswith(("../", "/"))


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def basename(path: str) -> str:
    return path.rpartition("/")[2]


def stem(path: str) -> str:
    return posixpath.splitext(basename(path))[0]


def relative(target: str, source: str) -> str:
    """The way to a path from the folder of a file."""
    return posixpath.relpath(f"/{target}", f"/{parent(source)}")


def paths_under(folder: str, paths: Sequence[str]) -> Sequence[str]:
    """`paths` must be sorted."""
    if not folder:
        return paths
    # "0" is the character after "/".
    return paths[bisect_left(paths, folder + "/") : bisect_left(paths, folder + "0")]


def ancestors(path: str) -> Iterable[str]:
    """The folders above a path, nearest first, ending with the root."""
    while path:
        path = path.rpartition("/")[0]
        yield path
