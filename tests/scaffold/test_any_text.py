"""Whatever the user writes, every starter gives a file that loads, keeps the description, and runs nothing."""

import re
import tomllib

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import catalog_of

from catalog.scaffold.drafting import draft
from catalog.scaffold.requirements import gather
from catalog.scaffold.starters import starters
from catalog.tree.overlay import MemoryTree

FORMS = [pytest.param(s, form, id=f"{s.dialect}-{form.type}") for s in starters().values() for form in s.types.values()]
AWKWARD = [
    *"\"'\\:#{}[]!@$`-*&|>%,\n\r\t\0\x1b\x85\u2028\ufeff\ud800 ",
    *['"""', "'''", ": ", " #", '" - ', "\n---\n", "```", "\n```yaml\n", "```!\n", "\\u", "\\d+", "{{", "{% x %}"],
    *["${X}", "${", "$1", "$ARGUMENTS", "{{args}}", "{{ args }}", "${input:request}", "!{ls}", "@{a}", " !`ls`"],
    *["null", "no", "1e3", "2025-01-02", "Sửa lỗi tiếng Việt", "e\u0301", "🚢", "run ", "read ", "use edit_file"],
]
# An invisible letter inside a word is kept, and rightly warned of.
letters = st.characters(exclude_categories=("Cf", "Cs"))
texts = st.lists(st.sampled_from(AWKWARD) | st.text(letters, max_size=4), max_size=8).map("".join)
descriptions = texts.filter(lambda text: any(letter.isprintable() and not letter.isspace() for letter in text))
names = st.sampled_from(["tides", "42", "true", "no", "2025-01-02", "1e3", "0x1f", "build"])
EVERYTHING = " ".join(AWKWARD)


def header(form, text):
    """Read by parsers other than the product's own."""
    if form.syntax == "TOML":
        return tomllib.loads(text)
    if form.syntax == "YAML":
        return {"description": yaml.safe_load(text.split("```")[1].removeprefix("yaml"))["agent"]["whenToUse"]}
    return yaml.safe_load(text.split("---")[1])


def load(starter, form, **flags):
    wanted = gather(flags)
    text = draft(wanted, starter, form, MemoryTree({})).text
    catalog = catalog_of({form.path.format(name=wanted.name): text})
    assert [(f.rule, f.message) for f in catalog.findings if f.severity != "note"] == []
    [entry] = [entry for entry in catalog.entries if entry.path]
    assert (entry.kind, entry.name) == (form.type, wanted.name)
    assert entry.dialect in (starter.dialect, "skill")  # some hosts read just the open standard
    if form.syntax == "text":  # its host reads no header
        assert not text.startswith("---")
    else:
        assert header(form, text)["description"] == wanted.description
    return entry


@pytest.mark.parametrize(("starter", "form"), FORMS)
@settings(derandomize=True, database=None, deadline=None, max_examples=20)
@example(name="tides", description=EVERYTHING, others=[EVERYTHING] * 5)
@given(name=names, description=descriptions, others=st.lists(texts, min_size=5, max_size=5))
def test_any_prose_gives_a_valid_file(starter, form, name, description, others):
    keys = ("input", "actions", "output", "special_requirements", "original_request")
    flags = dict(zip(keys, others, strict=True))
    flags["actions"] = ["say hello", flags["actions"]]
    entry = load(starter, form, name=name, description=description, **flags)
    assert entry.abilities.shell_commands == ()
    for other in starters().values():
        if other.input_pattern and form.syntax != "YAML":
            assert set(re.findall(other.input_pattern, entry.prompt.text)) <= {form.placeholders.get("input")}


@pytest.mark.parametrize(("starter", "form"), FORMS)
@settings(derandomize=True, database=None, deadline=None, max_examples=15)
@given(command=texts, tool=texts)
def test_any_shell_text_or_tool_name_gives_a_valid_file(starter, form, command, tool):
    entry = load(starter, form, name="tides", description="Lists tides.", shell=[command], tools=[tool])
    assert len(entry.abilities.shell_commands) <= 1
