"""Each target makes one input from its dice, gives it to the product in memory, and asserts what must always hold.

It returns True if the input got as far as the work in question, so that a run which only meets refusals shows as one.
"""

import re
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from core.samples import SAMPLES
from core.test_secrets import SECRET
from fuzzing import inputs
from port.test_there_and_back import generated

from catalog import config
from catalog.dialects.access.running import Runs
from catalog.fix import diffs, loop
from catalog.fixers.edits import splice
from catalog.levels import LEVELS, Context, level_markdown
from catalog.levels.context import Published
from catalog.model import TOP, CatalogError
from catalog.port import planning
from catalog.port.host_files import TARGETS as HOSTS
from catalog.port.needs import is_portable
from catalog.rename import plan as renaming
from catalog.reports import json_output, ported, text
from catalog.scan.publishable import _facts
from catalog.session import analyze
from catalog.syntax import secrets
from catalog.syntax.files import Files
from catalog.syntax.source import decode
from catalog.tree.overlay import MemoryTree

DEFAULTS = config.parse({})
NOWHERE = Path(__file__).parent / "absent"  # a plan is never carried out
_SINGLE_FILES = list((SAMPLES | inputs.BUNDLED).items())
_TEAM = {path: content.encode() for path, content in inputs.TEAM.items()}
_LINE_END = re.compile(r"\r\n?|\n")


def no_secret(*outputs):
    for output in outputs:
        shown = output.replace(b"\0", b"").decode("latin-1") if isinstance(output, bytes) else str(output)
        assert inputs.TOKEN_BODY not in shown, "the token is in an output"
        assert SECRET not in shown, "the password is in an output"


def sound(catalog):
    crashes = [finding.message for finding in catalog.findings if finding.rule == "internal-error"]
    assert not crashes, crashes[0]
    no_secret("\n".join(text.findings(catalog.findings, verbose=True)).encode())
    return catalog


def shell(dice):
    runs = Runs(Files(MemoryTree({})), [""])
    return bool(list(runs.line(inputs.command_line(dice), "hooks.json", TOP)))


def parsers(dice):
    path, content = dice.choice(_SINGLE_FILES)
    document = Files(MemoryTree({path: inputs.saved(content, dice)})).recovered(path)
    assert all(0 <= at <= len(document.source.text) for place in document.places.values() for at in place)
    no_secret(document.data, document.source.text)
    return bool(document.data)


def file_facts(dice):
    path, content = dice.choice(_SINGLE_FILES)
    data = inputs.saved(content, dice)
    facts = _facts(Files(MemoryTree({path: data})), path)
    if not facts.withheld:
        assert facts.size == len(data)
        no_secret(data)
    return not facts.withheld


def configuration(dice):
    try:
        read = config.read(inputs.saved(inputs.CONFIGURATION, dice), Path("mkdocs.yml"))
        sound(analyze(MemoryTree(_TEAM), replace(read, sources=())))
    except CatalogError as refusal:
        no_secret(refusal)
        return False
    return bool(read.policy)


def readers(dice):
    catalog = sound(analyze(MemoryTree(inputs.tree(dice)), DEFAULTS))
    no_secret(catalog.entries, catalog.skipped)
    return bool(catalog.entries)


def publishing(dice):
    catalog = sound(analyze(MemoryTree(inputs.tree(dice)), DEFAULTS))
    context = Context(catalog, published=Published(bundled_files=True, downloads=True))
    no_secret(json_output.dumps(json_output.listing(context)).encode())
    no_secret(*(level_markdown(entry, level, context).encode() for entry in catalog.entries for level in LEVELS))
    whole = [*context.bundles.image_files().values()]
    for shown in context.bundles.files.values():
        no_secret(shown.document)
        whole += [shown.path] if shown.page and not shown.document else []
    for identifier, download in context.downloads.by_id.items():
        whole += (download.files.values() or [catalog.by_id[identifier].path]) if download.url else []
    no_secret(*map(catalog.contents.read, whole))
    return bool(whole)


@contextmanager
def watched_splices(module):
    """Holds each splice to its edits, and gives what was made from what."""
    made = []

    def watched(data, edits, *, as_utf8=False):
        result = splice(data, edits, as_utf8=as_utf8)
        if result is not None:
            _only_edits_differ(data, edits, result, as_utf8)
            made.append((data, result))
        return result

    with patch.object(module, "splice", watched):
        yield made


def _only_edits_differ(before, edits, after, as_utf8):
    raw, encoding = decode(before, "surrogateescape")
    letters = re.findall(r"\r\n|.", raw, re.DOTALL)  # an offset counts a line end as one
    expected, at = "", 0
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        assert at <= edit.start <= edit.end <= len(letters), "edits overlap, or lie outside the file"
        expected += re.escape("".join(letters[at : edit.start]))
        expected += f"(?:{_LINE_END.pattern})".join(map(re.escape, edit.text.split("\n")))
        at = edit.end
    expected += re.escape("".join(letters[at:]))
    if as_utf8:
        expected = re.sub("[\udc80-\udcff]", ".", expected)
    written = after.decode("utf-8" if as_utf8 else encoding, "surrogateescape")
    assert re.fullmatch(expected, written), "a byte outside the edits changed"


def _descends(after, before, made):
    reached = {before}
    for source, result in made:
        reached |= {result} if source in reached else set()
    return after in reached


def fix(dice):
    files = inputs.tree(dice, *[inputs.FAULTY] * 8)
    with watched_splices(loop) as made:
        outcome = loop.mend(MemoryTree(files), DEFAULTS, unsafe=dice.random() < 0.7)
    sound(outcome.catalog)
    no_secret(*(repair.fix.summary for repair in outcome.mended))
    for path, data in outcome.edits.items():
        assert _descends(data, files[path], made), "a file changed by something other than its edits"
        token = inputs.TOKEN_BODY
        assert token not in decode(files[path])[0] or token in decode(data)[0], "the user's token was lost"
        no_secret(diffs.unified(path, files[path], data)[0])
    return bool(outcome.edits)


def rename(dice):
    files = inputs.tree(dice)
    tree = loop.ReadOnceTree(MemoryTree(files))
    catalog = sound(analyze(tree, DEFAULTS))
    if not catalog.entries:
        return False
    try:
        with watched_splices(renaming) as made:
            plan = renaming.plan(dice.choice(catalog.entries), "zephyr", catalog, tree, DEFAULTS)
    except CatalogError as refusal:
        no_secret(refusal)
        return False
    sound(plan.catalog)
    no_secret(plan.remarks, plan.mentions)
    for former, write in plan.rewrites:
        before = files.get(former, b"")
        assert (before, write.data) in made, "a file changed by something other than its edits"
        no_secret(diffs.unified(write.path, before, write.data)[0])
        if not former.endswith(".catalog.yaml"):
            old, new = (set(_LINE_END.split(decode(data)[0])) for data in (before, write.data))
            assert all("zephyr" in line for line in new - old), "a line changed that does not hold the name"
    return True


def port(dice):
    files = inputs.tree(dice, *([dict([generated(dice, "pilot")])] for _ in range(2)))
    catalog = sound(analyze(MemoryTree(files), DEFAULTS))
    host = dice.choice(list(HOSTS.values()))
    request = planning.Request(host, NOWHERE / "in", NOWHERE / "out", allow_wider=True)
    plan = planning.plan(catalog, list(filter(is_portable, catalog.entries)), request)
    no_secret(ported.as_json(plan.parcels), "\n".join(ported.as_text(plan.parcels, host.label, dry_run=True)).encode())
    no_secret(*(write.data for write in plan.writes))
    result = sound(analyze(MemoryTree({write.path: write.data for write in plan.writes}), DEFAULTS))
    for parcel in (parcel for parcel in plan.parcels if not parcel.refusal):
        arrived = " ".join(entry.prompt.text for entry in result.entries if entry.path == parcel.path)
        words = iter(re.findall(r"\w+", arrived))
        prompt = parcel.entry.prompt.text
        if "a credential" in (loss.what for loss in parcel.verdict.losses):  # it has said that values stay behind
            prompt = secrets.mask(prompt, prose=True)
        assert all(word in words for word in _plain_words(prompt)), "the prompt did not arrive"
    return bool(plan.writes)


def _plain_words(prompt):
    """Placeholders and paths are rewritten for the other host, so only the words that stand alone must stay."""
    return [word for word in prompt.split() if word.isalpha()]


# With how many of each 1,000 inputs are theirs. The quick ones get most.
TARGETS = {
    shell: 100,
    parsers: 330,
    file_facts: 520,
    readers: 15,
    fix: 16,
    configuration: 6,
    publishing: 5,
    port: 4,
    rename: 4,
}
