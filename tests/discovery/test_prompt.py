import pytest
from support import REPOSITORY, agent, run, write


def test_the_block_holds_an_agents_own_sub_agents(harbour):
    assert run(harbour, "prompt", "desk") == (
        0,
        "=== SUB AGENTS ===\n📌 planner: Finds safe boarding times.\n📌 auditor: Checks tide tables for gaps.\n",
        "",
    )


def test_every_agent_gets_one_line_and_a_name_that_show_takes(harbour):
    _, *lines = run(harbour, "prompt").out.splitlines()
    assert len(lines) == 5
    for line in lines:
        name, basic = line.removeprefix("📌 ").split(": ", 1)
        assert basic in run(harbour, "show", name).out


def test_tools_become_function_definitions(harbour):
    assert run(harbour, "prompt", "desk", "--format", "openai").json == [
        {
            "type": "function",
            "function": {
                "name": "tide-height",
                "description": "Gives the water height at a station",
                "parameters": {
                    "type": "object",
                    "properties": {
                        "station": {"type": "string", "description": "Station code"},
                        "hours": {"type": "array", "items": {}},
                    },
                    "required": ["station"],
                },
            },
        },
        {
            "type": "function",
            "function": {
                "name": "ping",
                "description": "Tests the radio link.",
                "parameters": {"type": "object", "properties": {}},
            },
        },
    ]


@pytest.mark.parametrize("name", [(), ("desk",)])
@pytest.mark.parametrize(("output", "basic"), [("text", "safe boarding times"), ("openai", "water height")])
def test_nothing_of_the_other_levels_gets_in(harbour, name, output, basic):
    printed = run(harbour, "prompt", *name, "--format", output).out
    assert basic in printed
    assert "LEVEL" not in printed


def test_a_long_description_is_cut_to_one_line(tmp_path):
    description = "|\n  Checks tide\n  tables.\n  <example>LEVELTWO</example>"
    write(tmp_path, {".claude/agents/tides.md": agent(description=description)})
    assert run(tmp_path, "prompt").out == "=== SUB AGENTS ===\n📌 tides: Checks tide tables.\n"


def test_without_sub_agents_there_is_no_block(harbour):
    assert run(harbour, "prompt", "planner") == (0, "", "`planner` names no sub-agents.\n")


def test_what_is_left_out_is_said(harbour):
    write(harbour, {"x.catalog.yaml": "kind: agent\nname: x\nbasic: Does x.\nsub_agents: [planner, ghost]\n"})
    result = run(harbour, "prompt", "x")
    assert "planner" in result.out and "ghost" not in result.out
    assert "ghost" in result.err


def test_function_names_are_unique_and_acceptable(tmp_path, validator):
    names = ["tide height", "tide.height", "潮汐", "x" * 80]
    write(tmp_path, {f"{n}.catalog.yaml": f"kind: tool\nname: {name}\nbasic: Does.\n" for n, name in enumerate(names)})
    functions = run(tmp_path, "prompt", "--format", "openai").json
    validator("output-prompt").validate(functions)
    assert len({function["function"]["name"] for function in functions}) == len(names)


def test_the_tools_of_every_dialect_fit_the_schema(validator):
    functions = run(REPOSITORY / "examples", "prompt", "--format", "openai").json
    validator("output-prompt").validate(functions)
    assert {"Read", "read_file", "book-pilot"} <= {function["function"]["name"] for function in functions}
