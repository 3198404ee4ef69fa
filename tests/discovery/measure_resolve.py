"""Scores `resolve` on requests.txt. Give it the folder that holds the collections, each under its name."""

import re
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import catalog


def outcome(matches, expected):
    if expected == "-":
        return "nothing fits: a guess" if matches else "nothing fits: no match"
    texts = (" ".join([match.command or "", *match.paths]) for match in matches)
    right = [all(re.search(pattern, text) for pattern in expected.split(" & ")) for text in texts]
    return "no match" if not right else "first" if right[0] else "further down" if any(right) else "wrong"


def main(collections):
    load = cache(catalog.load)
    counts = Counter()
    for line in Path(__file__).with_name("requests.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            name, request, expected = line.split(" | ")
            result = outcome(load(collections / name).resolve(request), expected)
            counts[result] += 1
            print(f"{result:22} {name}: {request}")
    print(dict(counts))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
