"""A small collection in which each level carries a word of its own, so that a leak between levels shows."""

import json

import pytest
from jsonschema import Draft202012Validator
from support import REPOSITORY, agent, write

HARBOUR = {
    "code/desk.catalog.yaml": """\
kind: agent
name: desk
basic: Takes bookings for pilots.
main: true
advanced: LEVELTWO runs in the booking service.
troubleshooting: LEVELTHREE check the clock.
tools: [tide-height, ping]
sub_agents: [planner, auditor]
prompt: You are the desk. LEVELTWO
""",
    "code/planner.catalog.yaml": """\
kind: agent
name: planner
basic: Finds safe boarding times.
advanced: LEVELTWO keeps a tenth of the draught clear.
troubleshooting:
  - {symptom: LEVELTHREE no window, fix: Wait for spring tides.}
""",
    "code/tide-height.catalog.yaml": """\
kind: tool
name: tide-height
basic: Gives the water height at a station
advanced: LEVELTWO metres above chart datum.
troubleshooting:
  - {symptom: LEVELTHREE unknown station, fix: Use the five-letter code.}
parameters:
  - {name: station, type: string, required: true, description: Station code}
  - {name: hours, type: array}
""",
    "code/ping.catalog.yaml": "kind: tool\nname: ping\nbasic: Tests the radio link.\n",
    ".claude/agents/auditor.md": agent("auditor", body="LEVELTWO list every gap.\n"),
    ".claude/agents/auditor.catalog.yaml": "troubleshooting: LEVELTHREE set the token.\naliases: [gap-finder]\n",
    ".claude/agents/lookout.md": agent("lookout", description="Watches the radar."),
    ".gemini/agents/lookout.md": agent("lookout", description="Watches the horizon."),
}


@pytest.fixture
def harbour(tmp_path):
    return write(tmp_path / "harbour", HARBOUR)


@pytest.fixture(scope="session")
def validator():
    def named(name):
        schema = json.loads((REPOSITORY / "schemas" / f"{name}.json").read_text(encoding="utf-8"))
        Draft202012Validator.check_schema(schema)
        return Draft202012Validator(schema)

    return named
