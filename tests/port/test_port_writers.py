"""Each host loads what its writer makes, with the capabilities that were foretold."""

import pytest
from support import catalog_of

from catalog.port.definition import KINDS, Definition, Piece, ToolGrant
from catalog.port.host_files import TARGETS, files_of
from catalog.port.host_fit import fit

PROMPT = (
    Piece("text", 'Match \\d+ and """x""" in '),
    Piece("arguments"),
    Piece("text", " after "),
    Piece("shell", "ls"),
)


@pytest.mark.parametrize(
    ("host", "kind"), [(host, kind) for host in TARGETS for kind in KINDS if host != "kiro" or kind == "agent"]
)
def test_a_host_loads_what_is_written_for_it(host, kind):
    tools = (ToolGrant(("read",)), ToolGrant(("shell",))) if kind == "agent" else None
    definition = Definition(kind=kind, name="Tide tables", description="Reads: tides", prompt=PROMPT, tools=tools)
    fitted = fit(definition, TARGETS[host])
    files = files_of(fitted)
    catalog = catalog_of({path: data.decode() for path, data in files.items()})
    (entry,) = [entry for entry in catalog.entries if entry.path == fitted.path]
    assert [finding.message for finding in catalog.findings if finding.severity != "note"] == []
    assert host in entry.placement.hosts
    assert entry.abilities.capabilities == fitted.capabilities
    assert 'Match \\d+ and """x""" in ' in entry.prompt.text
