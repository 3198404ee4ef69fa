"""Damaged samples, from fixed seeds: nothing crashes, and every span lies inside its file."""

import json
import random
import re
import tomllib

import pytest
from core.samples import SAMPLES, tree_with
from hypothesis import given, settings
from hypothesis import strategies as st
from support import catalog_of

from catalog.levels import Context
from catalog.reports import json_output, text
from catalog.syntax import markdown
from catalog.syntax.files import Files
from catalog.syntax.source import Source
from catalog.tree.overlay import MemoryTree

SEEDED = settings(derandomize=True, database=None, deadline=None)
NOISE = [
    *"[]{}()<>\"'`\\:,#&*!|=-?@%/\t\n\r \0\x85\xa0\u2028\ufeffİ😀",
    *("\n---\n", "```", '"""', "&a ", "*a", "<<: ", "? ", "- ", "!!binary ", "\\ud83d", "0x", "1e999", "//", "/*"),
    *("../", "${", "!{", "@{", "[a](b.md)", "env: "),
]
VALUES = [None, True, 0, 1.5, "", " ", "a b", "..", [], [None], ["a"], [[1]], [{"a": 1}], {}, {"a": None}, {"a": [1]}]
VALUE = re.compile(r'(?<=[:=] )(?:"[^"\n]*"|[^\n]*)')
LINES = [line for sample in SAMPLES.values() for line in sample.splitlines(keepends=True)]


def damaged(sample, dice):
    at = dice.randint(0, len(sample))
    value = dice.choice([*VALUE.finditer(sample)] or [None])
    line = sample.rfind("\n", 0, at) + 1
    return dice.choice(
        [
            sample[:at] + dice.choice(NOISE) + sample[at:],
            sample[:at] + dice.choice(NOISE) + sample[at + 1 :],
            sample[:at] + sample[at + dice.choice([1, 5, 30, 1000]) :],
            sample[:line] + dice.choice(LINES) + sample[line:],
            sample[: value.start()] + json.dumps(dice.choice(VALUES)) + sample[value.end() :] if value else sample,
        ]
    )


def lies_inside(span, content):
    line, column = content.count("\n", 0, span.start) + 1, span.start - content.rfind("\n", 0, span.start)
    return 0 <= span.start <= span.end <= len(content) and (span.line, span.column) == (line, column)


@pytest.mark.parametrize("path", SAMPLES)
def test_a_damaged_file_is_read_and_reported(path):
    dice = random.Random(path)
    for _ in range(40):
        content = SAMPLES[path]
        for _ in range(dice.choice([1, 2, 5])):
            content = damaged(content, dice)
        files = tree_with(path, content)
        catalog = catalog_of(files)
        assert "internal-error" not in [finding.rule for finding in catalog.findings], content
        spans = [(finding.path, finding.span) for finding in catalog.findings]
        for entry in filter(lambda entry: entry.path, catalog.entries):
            spans += [(entry.path, entry.span), *((one.path or entry.path, one.span) for one in entry.references)]
        texts = {name: Source(name, written.removeprefix("\ufeff")).text for name, written in files.items()}
        assert all(lies_inside(span, texts[name]) for name, span in spans), content
        assert "\n".join(
            [*text.findings(catalog.findings, verbose=True), *text.listing(catalog, catalog.entries), "."]
        ).encode()
        assert json_output.dumps(json_output.listing(Context(catalog))).encode()


def parsed(extension, content):
    return Files(MemoryTree({f"a.{extension}": content})).document(f"a.{extension}")


@pytest.mark.parametrize("extension", ["md", "yaml", "json", "jsonc", "toml"])
@SEEDED
@given(st.binary() | st.lists(st.sampled_from([*NOISE, "a", "a: ", "a = ", "1"])).map("".join).map(str.encode))
def test_any_bytes_give_a_document(extension, content):
    document = parsed(extension, b"---\n" * (extension == "md") + content)
    offsets = [at for place in document.places.values() for at in place]
    offsets += [document.problem.offset] if document.problem else []
    assert all(0 <= at <= len(document.source.text) for at in offsets)


WORDS = st.text("ab.é😀 \"'\\#[]{},:=\n", max_size=5)
DATA = st.recursive(
    st.booleans() | st.integers() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_toml(key)} = {as_toml(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)


FORMATS = {
    "json": (lambda value: json.dumps({"top": value}, indent=1), json.loads),
    "yaml": (lambda value: f"top: {json.dumps(value, ensure_ascii=False)}", json.loads),
    "toml": (lambda value: f"top = {as_toml(value)}", lambda written: tomllib.loads(f"a = {written}")["a"]),
}


@pytest.mark.parametrize("extension", FORMATS)
@SEEDED
@given(DATA)
def test_the_span_of_a_value_holds_that_value(extension, data):
    write, read = FORMATS[extension]
    document = parsed(extension, write(data).encode())
    assert document.data == {"top": data}
    for keys, value in document.walk("top"):
        span = document.span(*keys)
        assert read(document.source.text[span.start : span.end]) == value


@SEEDED
@given(st.text("a\n", min_size=1, max_size=300), st.lists(st.integers(0, 310), max_size=40))
def test_lines_are_counted_alike_in_any_order(content, offsets):
    source = Source("a", content)
    assert all(lies_inside(source.span(offset, offset + 3), content) for offset in offsets)


def test_code_is_found_part_by_part_as_in_the_whole(monkeypatch):
    dice = random.Random(0)
    lines = ["", "", "a", "a `b", "c` d", "# a", "```", "````", "``` a", "```a`", "~~~", "<!--", "-->", "<p>", "[a]:"]
    leads = ["", "", "", "", "", "", "  ", "    ", "\t", "- ", "> "]

    def code_in(content):
        code = markdown.CodeMap(content)
        return [at for at, letter in enumerate(content) if at in code and not letter.isspace()]

    texts = ["\n".join(dice.choice(leads) + dice.choice(lines) for _ in range(10)) for _ in range(1000)]
    by_parts = {content: code_in(content) for content in texts}
    monkeypatch.setattr(markdown, "_fresh_starts", lambda content, at: [at])
    assert [content for content in texts if by_parts[content] != code_in(content)] == []
