import pytest
from core.samples import SAMPLES, tree_with
from support import catalog_of

from catalog.syntax.secrets import mask

SECRET = "hunter2"


@pytest.mark.parametrize(
    "text",
    [
        "env:\n  KEY: hunter2\nkept: 1",
        "s:\n- env:\n  - KEY=hunter2\n  kept: 1",
        "env: {KEY: 'a}', B: hunter2}\nkept: 1",
        "env: {A: a}b, B: hunter2}\nkept: 1",
        "auth: hunter2\nkept: 1",
        "Headers:\n\n# remark\n\tKEY: |\n\t\thunter2\nkept: 1",
        "env:\nKEY: hunter2\nkept: 1",
        "s:\n  headers:\n  X-Key: hunter2\n  kept: 1",
        "shared: &common\n  KEY: hunter2\nkept: 1\nenv: *common",
        "token: &t hunter2\nkept: 1\nenv: {KEY: *t}",
        "kept: İİİİİİİİ\nenv: hunter2",
        '{"kept": 1, "env": {"KEY": "hunter2"}}',
        '"env":\n{\n"a": "\\"}",\n"b": "hunter2"\n},\n"kept": 1',
        '"env": {"a": "b"}, "headers": {\n"b": "hunter2"\n},\n"kept": 1',
        '"auth": "a", "env": {\n"b": "hunter2"\n},\n"kept": 1',
        '"kept": 1, "env": {"a": "open,\n"b": "hunter2"',
        '[s.env]\nKEY = "hunter2"\n[next] # remark\nkept = 1',
        '[ s."env" ]\nA = """\n[x]\nhunter2\n"""\n[[next]]\nkept = 1',
        '[env]\nA = [\n["hunter2"]\n]\nB = "hunter2"\n[next]\nkept = 1',
        'kept = 1\n[s.http_headers\nKEY = "hunter2"',
        'env."A B" = "hunter2"\nkept = 1',
        'env.KEY = """\nhunter2\n"""\nkept = 1',
        "[auth](login.md) is kept\nmy-env: kept\nauthor: kept",
    ],
)
def test_a_mask_hides_secrets_and_keeps_the_rest_in_place(text):
    masked = mask(text)
    assert SECRET not in masked
    assert masked.count("kept") == text.count("kept")
    assert all(new == old or (new == "*" and old != "\n") for old, new in zip(text, masked, strict=True))


def test_prose_keeps_words_that_only_look_like_keys():
    text = "Sets the environment: fast\nEnvironment: production\n"
    assert mask(text + "env:\n  KEY: abc", prose=True) == text + "env:\n  KEY: ***"


YAML = ["env:\n  KEY: hunter2", "headers: {KEY: hunter2}", "auth: hunter2", "mcp_servers: {s: {env: {KEY=hunter2}}}"]
BLOCKS = {
    "json": ['"env": {"KEY": "hunter2"},', '"headers": ["hunter2"]', '"mcpServers": {"s": {"auth": "hunter2"}},'],
    "toml": ['env = { KEY = "hunter2" }', '[mcp_servers.s.env]\nKEY = "hunter2"', "env.KEY = hunter2"],
}
DAMAGE = {
    "none": lambda text: text,
    "an open quote": lambda text: text.replace(": Checks", ': "Checks').replace("KEY: hunter2", 'A: hunter2\n  B: "x"'),
    "a colon": lambda text: text.replace("Checks", "Use: checks"),
    "no closing marker": lambda text: "\n\n".join(text.rsplit("\n---\n", 1)).replace("\nenv", "\n\nWords.\nenv"),
    "text before the header": lambda text: "<!-- Licence -->\n" + text,
    "an open string": lambda text: text.replace('\n"""\n', "\n"),
}


def places_for_settings(path, lines):
    """After each line of a file's data. What an author writes in a prompt is there to be published."""
    if path.endswith(".toml"):
        return [1, len(lines)]
    if lines[0] == "---":
        return range(1, lines.index("---", 1) + 1)
    if "```yaml" in lines:
        return range(lines.index("```yaml") + 1, lines.index("```") + 1)
    return () if path.endswith((".md", ".catalog.yaml")) else range(1, len(lines))


@pytest.mark.parametrize("damage", DAMAGE)
def test_no_secret_reaches_the_catalogue_of_any_dialect(damage):
    leaks = []
    for path, text in SAMPLES.items():
        lines = text.split("\n")
        for at in places_for_settings(path, lines):
            indent = lines[at - 1].removesuffix(lines[at - 1].lstrip())
            for block in BLOCKS.get(path.rpartition(".")[2].removesuffix("c"), YAML):
                sound = "\n".join([*lines[:at], indent + block.replace("\n", "\n" + indent), *lines[at:]])
                damaged = DAMAGE[damage](sound)
                if (damaged != sound or damage == "none") and SECRET in repr(catalog_of(tree_with(path, damaged))):
                    leaks.append((path, damaged))
    assert not leaks
