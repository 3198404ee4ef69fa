"""Whether `catalog new` grants what the descriptions of real agents call for. The manual's page on it has the method.

    python benchmarks/new/measure.py CHECKOUTS... [--set fresh|tuning] [--misses]

A CHECKOUTS folder holds collections of `labels.tsv`, each in a folder named `owner+name`.
The rules were tuned on the set `tuning`, and not on `fresh`.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from catalog.cli.roots import open_project
from catalog.project import Project
from catalog.scaffold import generation
from catalog.scaffold.requirements import gather

POWERS = {"write", "shell"}
DOUBTS = {"vague", "not_understood", "unsure"}


def generated(empty: Project, description: str) -> generation.NewDefinition:
    return generation.make(
        empty, gather({"name": "trial", "type": "agent", "host": "claude", "description": description})
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="+", type=Path)
    parser.add_argument("--set", default="fresh", choices=("tuning", "fresh"))
    parser.add_argument("--misses", action="store_true", help="print each description that got the wrong tools")
    options = parser.parse_args()
    with Path(__file__).with_name("labels.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["set"] == options.set]
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    with TemporaryDirectory() as folder:
        empty = open_project(Path(folder))
        for row in rows:
            root = next(path for base in options.checkouts if (path := base / row["collection"]).is_dir())
            text = (root / row["path"]).read_text(encoding="utf-8-sig")
            # Unlike the loader in Python, libyaml takes the tabs that some headers have.
            description = yaml.load(text[3:].partition("\n---")[0], yaml.CSafeLoader)["description"]
            made = generated(empty, description)
            assert made.entry
            held = POWERS & set(made.entry.abilities.capabilities)
            results = verdicts(held, row["calls_for"], row["declared"])
            if row["calls_for"] != "unclear":
                enough = results.get("got the write and shell that it calls for", True)
                told = any(note.key in DOUBTS for note in made.notes)
                results[f"of those that {'lacked nothing' if enough else 'fell short'}, told of a doubt"] = told
            for question, answer in results.items():
                total[question] += 1
                right[question] += answer
            if options.misses and not all(list(results.values())[:1] if row["calls_for"] != "unclear" else []):
                print(f"{row['calls_for']}, got {sorted(held)}: {description[:300]!r}")
    print(f"{len(rows)} agents of {len({row['collection'] for row in rows})} collections")
    for question in sorted(total):
        print(f"{right[question]:4} of {total[question]:3}  {right[question] / total[question]:4.0%}  {question}")


def verdicts(held: set[str], calls_for: str, declared: str) -> dict[str, bool]:
    """The first is against the label, where there is one."""
    found = {}
    if calls_for == "read-only":
        found["stayed read-only"] = not held
    elif calls_for != "unclear":
        found["got the write and shell that it calls for"] = set(calls_for.split()) <= held
        found["got just those"] = set(calls_for.split()) == held
    listed = POWERS & set(declared.split())
    found["declared list: the same write and shell"] = held == listed
    if listed:
        found["declared list: got all its write and shell"] = listed <= held
    else:
        found["declared list: has neither, and got neither"] = not held
    return found


if __name__ == "__main__":
    main()
