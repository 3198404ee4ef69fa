"""Our verdict on a file is Gemini CLI's. The table records what the loaders of gemini-cli-core 0.61.0 did with each."""

import json
from pathlib import Path

import pytest
from support import catalog_of, faults

ROWS = [json.loads(line) for line in (Path(__file__).parent / "gemini_verdicts.jsonl").read_text().splitlines()]
WORST = {
    "rejected": "error",
    "dropped": "error",
    "fails": "error",
    "ignored": "warning",
    "misbehaves": "warning",
    "loads": None,
}


@pytest.mark.parametrize(("verdict", "path", "text"), ROWS, ids=[row[1] for row in ROWS])
def test_verdict(verdict, path, text):
    catalog = catalog_of({path: text})
    assert min((severity for _, severity, _ in faults(catalog)), default=None) == WORST[verdict]
    assert any(entry.path == path for entry in catalog.entries)
