"""The hooks' command lines, as pre-commit puts them together: the entry, the user's `args`, and the files."""

import pytest
import yaml
from support import REPOSITORY, agent, git, run, write

HOOKS = {hook["id"]: hook for hook in yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_bytes())}
WARNED = ".claude/agents/tides.md"
FILES = {WARNED: agent(extra="tools: Read, Grpe\n")}


def hook(folder, name, *arguments):
    return run(folder, *HOOKS[name]["entry"].split()[1:], *arguments)


@pytest.mark.parametrize("options", [[], ["--fix"], ["--diff"], ["--format", "json"]], ids=" ".join)
def test_named_files_pass_before_there_is_a_definition(tmp_path, options):
    write(tmp_path, {"README.md": "# Soon\n"})
    assert (run(tmp_path, "check", *options, "README.md").code, run(tmp_path, "check", *options).code) == (0, 2)


@pytest.mark.parametrize("name", HOOKS)
def test_every_hook_passes_before_there_is_a_definition(tmp_path, name):
    files = ["README.md"] if HOOKS[name].get("pass_filenames", True) else []
    git(tmp_path, "init", "-q")
    assert hook(write(tmp_path, {"README.md": "# Soon\n"}), name, *files).code == 0


@pytest.mark.parametrize("name", ["catalog-check", "catalog-fix"])
@pytest.mark.parametrize("file", ["-notes.md", "-h", "--unsafe-fixes", "--", "-old/notes.md"])
def test_a_name_may_start_with_a_dash(tmp_path, name, file):
    write(tmp_path, {file: "Notes\n", ".claude/agents/broken.md": "---\nname: broken\n---\nHi\n"})
    assert hook(tmp_path, name, file).code == 0
    result = hook(tmp_path, name, file, ".claude/agents/broken.md")
    assert result.code == 1 and "Reported on 2 files only" in result.out


@pytest.mark.parametrize(
    ("options", "code"),
    [([], 0), (["--strict"], 1), (["--strict", "--"], 1), (["--root", ".", "--strict"], 1), (["--stirct"], 2)],
    ids=str,
)
def test_the_users_args_are_still_options(tmp_path, options, code):
    assert hook(write(tmp_path, FILES | {"-notes.md": ""}), "catalog-check", *options, "-notes.md", WARNED).code == code
