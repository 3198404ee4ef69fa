"""`catalog check` for CI systems, and for single files."""

import pytest
from support import agent, run, write

from catalog.model import Fault, Finding
from catalog.reports import github, sarif
from catalog.rules import RULES

TIDES, CALLER = ".claude/agents/tides.md", ".claude/agents/caller.md"
CALL = 'Use subagent_type: "absent".\n'
BROKEN = "---\nname: tides\n---\nIt has no description.\n"

PAGES = {rule.id: rule.page for rule in RULES.values()}


def finding(message, path="a.md", severity="error"):
    return Finding.of(Fault("missing-reference", "trial", message, "Add it."), path, severity=severity)


def test_annotations_count_paths_from_the_repository_and_put_errors_first(checkout):
    root = checkout({f"team/{CALLER}": agent("caller", body=CALL), f"team/{TIDES}": BROKEN}).root
    result = run(root / "team", "check", "--format", "github")
    error, warning = result.out.splitlines()
    assert error.startswith(f"::error file=team/{TIDES},line=")
    assert warning.startswith(f"::warning file=team/{CALLER},line=5,col=21,title=missing-reference::The agent `absent`")
    assert result.code == 1


def test_annotations_are_escaped():
    assert list(github.annotations([finding("100%0A\n::stop-commands::x", "a,b:c%\n.md", "note")])) == [
        "::notice file=a%2Cb%3Ac%25%0A.md,line=1,col=1,title=missing-reference::100%250A ::stop-commands::x%0AAdd it."
    ]


def test_sarif_has_what_code_scanning_requires(checkout):
    root = checkout({f"a b/{TIDES}": agent(body=CALL)}).root
    log = run(root, "check", "a b", "--format", "sarif").json
    (scan,) = log["runs"]
    (result,) = scan["results"]
    rule = scan["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert (log["version"], result["level"], result["ruleId"], rule["id"]) == (
        "2.1.0",
        "warning",
        *["missing-reference"] * 2,
    )
    assert rule["shortDescription"]["text"] in rule["fullDescription"]["text"]
    assert len(rule["help"]["text"]) > len(rule["shortDescription"]["text"])
    place = result["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == f"a%20b/{TIDES}"
    assert place["region"] == {"startLine": 5, "startColumn": 21, "endLine": 5, "endColumn": 27}


@pytest.mark.parametrize(("message", "text"), [("{0} [a]", "{{0}} [a]"), ("\\[a](1)", "\\\\\\[a\\](1)")])
def test_a_sarif_message_holds_no_placeholder_or_link(message, text):
    assert sarif.log([finding(message)], PAGES)["runs"][0]["results"][0]["message"]["text"] == f"{text}. Add it."


def test_sarif_keeps_the_worst_of_too_many_results(monkeypatch):
    monkeypatch.setattr(sarif, "MAX_RESULTS", 1)
    (scan,) = sarif.log([finding("a", severity="note"), finding("b", severity="note"), finding("c")], PAGES)["runs"]
    assert [result["level"] for result in scan["results"]] == ["error"]
    assert "The 2 least severe" in scan["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_code_quality_has_what_gitlab_requires(checkout):
    (issue,) = run(checkout({f"team/{TIDES}": agent(body=CALL)}).root, "check", "team", "--format", "gitlab").json
    assert issue.keys() == {"description", "check_name", "fingerprint", "severity", "location"}
    assert (issue["severity"], issue["location"]) == ("minor", {"path": f"team/{TIDES}", "lines": {"begin": 5}})


@pytest.mark.parametrize(
    ("output", "read"),
    [
        ("gitlab", lambda issues: [issue["fingerprint"] for issue in issues]),
        (
            "sarif",
            lambda log: [result["partialFingerprints"]["catalogFinding/v1"] for result in log["runs"][0]["results"]],
        ),
    ],
)
def test_fingerprints_are_unique_and_survive_a_move_down_the_file(tmp_path, output, read):
    def fingerprints(body):
        return read(run(write(tmp_path, {TIDES: agent(body=body)}), "check", "--format", output).json)

    assert fingerprints("Fine.\n") == []
    assert len(set(fingerprints(CALL * 2))) == 2
    assert fingerprints(CALL * 2) == fingerprints("Hello.\n\n" + CALL * 2)


def test_files_are_resolved_against_the_whole_tree_and_reported_alone(tmp_path):
    caller = agent("caller", body=CALL, description="Calls the others.")
    write(tmp_path, {TIDES: BROKEN, ".claude/agents/absent.md": agent("absent"), CALLER: caller})
    write(tmp_path, {"README.md": "Hello"})
    assert run(tmp_path, "check", CALLER, "README.md", "--strict").code == 0
    result = run(tmp_path, "check", CALLER, tmp_path / TIDES, "--format", "json")
    assert result.code == 1 and {found["path"] for found in result.json["findings"]} == {TIDES}


def test_a_file_elsewhere_is_checked_in_its_own_repository(checkout, tmp_path):
    root = checkout({TIDES: BROKEN}).root
    (tmp_path / "elsewhere").mkdir()
    assert run(tmp_path / "elsewhere", "check", root / TIDES, "--format", "json").json["findings"][0]["path"] == TIDES


@pytest.mark.parametrize(
    ("arguments", "said"), [(["absent.md"], "does not exist"), (["--root", "one", TIDES], "is outside")]
)
def test_a_file_that_cannot_be_checked(tmp_path, arguments, said):
    result = run(write(tmp_path, {TIDES: agent(), f"one/{TIDES}": agent()}), "check", *arguments)
    assert result.code == 2 and said in result.err
