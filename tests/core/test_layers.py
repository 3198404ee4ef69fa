"""Data flows one way, and only the dialects know the hosts."""

import ast
import graphlib
import re
import subprocess
import sys

import pytest
from support import REPOSITORY, agent, write

from catalog.dialects.detection import DIALECTS
from catalog.dialects.kit.reader import SKILL_FILE

LAYERS = (
    "model limits resources version",
    "tree text",
    "syntax config",
    "search",
    "fixers routing",
    "rules",
    "dialects",
    "scan graph",
    "session stored_session project sources watching",
    "levels diff fix rename port scaffold discovery",
    "site",
    "reports",
    "api plugin server cli __init__ __main__",
)
LAYER = {name: number for number, names in enumerate(LAYERS) for name in names.split()}
# Each module, as its path, the part of the package that it belongs to, and its syntax tree.
MODULES = [
    (path, path.parts[1].removesuffix(".py"), ast.parse((REPOSITORY / path).read_bytes()))
    for path in sorted(path.relative_to(REPOSITORY) for path in (REPOSITORY / "catalog").rglob("*.py"))
]


def imports(module):
    for node in ast.walk(module):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import would escape these tests"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_every_part_has_a_layer():
    assert {part for _, part, _ in MODULES} == LAYER.keys()


def test_a_layer_imports_only_from_itself_and_those_below():
    upward = [
        f"{path}: {'.'.join(name)}"
        for path, part, module in MODULES
        for name in imports(module)
        if name[0] == "catalog" and LAYER.get("".join(name[1:2]), LAYER["__init__"]) > LAYER[part]
    ]
    assert upward == []


def module_imports():
    """Each pair of a module and one that it imports, even inside a function or only for types."""
    trees = {path.with_suffix("").parts: module for path, _, module in MODULES}
    for importer, module in trees.items():
        for name in imports(module):
            candidates = ((*name[:end], *last) for end in (len(name), -1) for last in ((), ("__init__",)))
            if imported := next((candidate for candidate in candidates if candidate in trees), None):
                yield importer, imported


def siblings(importer, imported):
    """The modules or packages that hold the two, in the folder where their paths part."""
    depth = next(at for at, (one, other) in enumerate(zip(importer, imported, strict=False), 1) if one != other)
    return "/".join(importer[:depth]), "/".join(imported[:depth])


def test_no_modules_or_packages_import_each_other():
    pairs = {siblings(*pair) for pair in module_imports()}
    order = graphlib.TopologicalSorter()
    for importer, imported in pairs:
        order.add(importer, imported)
    try:
        order.prepare()
    except graphlib.CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))


def test_only_the_adapters_import_mkdocs_or_the_mcp_sdk():
    users = {part for _, part, module in MODULES if any(name[0] in ("mkdocs", "mcp") for name in imports(module))}
    assert {LAYER[part] for part in users} == {len(LAYERS) - 1}


def host_words():
    """Each host's name and folders, and the files and settings that only hosts have."""
    hosts = DIALECTS.hosts.values()
    names = DIALECTS.hosts.keys() - {"native", "generic", "skill"}  # no hosts, and `skill` is a kind too
    marks = [mark for host in hosts for mark in (*host.folders, host.instructions_file, host.plugin_variable) if mark]
    exact = "|".join(map(re.escape, [*marks, SKILL_FILE, "disable-model-invocation", ".agent.md"]))
    return re.compile(rf"(?i:(?<![a-z])(?:{'|'.join(names)})(?![a-z]))|(?:{exact})(?!\w)")


def hosts_named(module):
    """In imports, and in strings that are no sentences: a rule's page or a help text may give a host as its example."""
    constants = (node.value for node in ast.walk(module) if isinstance(node, ast.Constant))
    words = [*constants, *(word for name in imports(module) for word in name)]
    return [word for word in words if isinstance(word, str) and " " not in word and HOST_WORDS.search(word)]


HOST_WORDS = host_words()


def test_nothing_outside_the_dialects_names_a_host():
    named = {path.as_posix(): hosts_named(module) for path, part, module in MODULES if part != "dialects"}
    # GitHub's own workflows and CODEOWNERS share `.github` with Copilot.
    del named["catalog/cli/ci/workflows.py"], named["catalog/scan/owners.py"]
    assert {path: words for path, words in named.items() if words} == {}


@pytest.mark.parametrize("word", ["CLAUDE.md", "AGENTS.md", "/SKILL.md", "a/.gemini/b", "disable-model-invocation"])
def test_a_hosts_word_would_be_noticed(word):
    assert hosts_named(ast.parse(f"name = {word!r}")) == [word]


def test_check_loads_no_library_that_it_does_not_need(tmp_path):
    write(tmp_path, {".claude/agents/tides.md": agent(extra="colour: red\n")})
    script = "import sys; from catalog.cli import run; run(['check']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "[unknown-key]" in done.stdout
    assert {"mkdocs", "mcp", "jinja2", "markdown_it", "pygments", "rich", "Stemmer"}.isdisjoint(done.stdout.split())
