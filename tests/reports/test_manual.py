"""The report in the manual is the one that its commands print."""

import re
import subprocess

from support import REPOSITORY, snapshot


def test_the_manual_shows_a_real_report(checkout):
    page = (REPOSITORY / "site_src/pull-requests.md").read_text(encoding="utf-8")
    repository = checkout(snapshot(REPOSITORY / "examples"))
    edits = re.search(r"(?s)```sh\n(sed .*?)catalog report", page)[1]
    # BSD's sed needs a suffix after -i.
    script = edits.replace("sed -i ", "sed -i.old ") + "find . -name '*.old' -delete"
    subprocess.run(["sh", "-ec", script], cwd=repository.root, check=True)
    printed = re.sub(r"\[(`[^`]*`)\]\([^)]*\)", r"\1", repository.report().out.partition("<details>")[0])
    shown = "\n".join(re.findall(r"(?m)^>(.*)", page))
    assert shown.split() == re.sub(r"(?m)^### (.*)", r"**\1**", printed).split()
