"""The Changes page: what differs from a base revision, with prompts and files side by side."""

from collections.abc import Iterator
from typing import NamedTuple

from catalog.diff import Change, Report, describe, summary
from catalog.diff.lines import LinePair, side_by_side
from catalog.diff.texts import file_texts, prompt_text
from catalog.levels import Context
from catalog.levels.blocks import Link, Text, code
from catalog.levels.grouping import grouped
from catalog.site.entries import Mark
from catalog.site.health import cause
from catalog.site.pages import CHANGES, Page, paginated
from catalog.text.slugs import digest

_EACH = 50
_MOST_ROWS = 400
_MOST_LINKS = 60
_MOST_FINDINGS = 200


class Diff(NamedTuple):
    path: str  # empty for the prompt
    type: str
    withheld: str
    hunks: list[list[LinePair]]
    cut: bool


class Item(NamedTuple):
    anchor: str
    type: str
    link: Link
    kind: str
    path: str
    basic: str
    gains: tuple[Text, ...]
    fields: tuple[str, ...]
    breaks: tuple[Text, ...]
    affects: tuple[Link, ...]
    more_affected: int
    diffs: list[Diff]


def cards(report: Report) -> dict[tuple[str, str], str]:
    """Where each change is told, by its type and its entry's id."""
    return {
        (change.type, change.entry.id): f"{url}#{anchor(change)}"
        for url, part, _ in paginated(CHANGES, report.changes, _EACH)
        for change in part
    }


def marks(report: Report) -> dict[str, Mark]:
    return {entry: Mark(kind, url) for (kind, entry), url in cards(report).items() if kind != "removed"}


def changes_pages(report: Report, context: Context) -> Iterator[Page]:
    new = grouped(report.new_findings, report.head)[:_MOST_FINDINGS]
    fixed = grouped(report.fixed_findings)[:_MOST_FINDINGS]
    urls, wider, costs = cards(report), summary.widened(report), summary.cost_lines(report)
    shared = {
        "base": report.base_commit[:10],
        "types": summary.entry_counts(report),
        "alarms": summary.alarms(report),
        "limits": summary.LIMITS,
        "config_changed": summary.CONFIG_CHANGED if report.config_changed else "",
        "widened": [
            (Link(change.entry.name, urls[change.type, change.entry.id]), change.entry.kind, item)
            for change, item in wider[:_MOST_FINDINGS]
        ],
        "widened_total": len(wider),
        "silenced": [
            (
                one.finding.severity,
                context.source(one.finding.path, one.finding.span.line),
                summary.means(one),
                one.finding.message,
                one.finding.rule,
            )
            for one in report.silenced[:_MOST_FINDINGS]
        ],
        "silenced_total": len(report.silenced),
        "passed_over": report.passed_over[:_MOST_FINDINGS],
        "passed_over_total": len(report.passed_over),
        "handovers": [
            (context.link(one.entry.id), one.example, one.old and one.old.name, one.new and one.new.name)
            for one in report.handovers[:_MOST_FINDINGS]
        ],
        "handovers_total": len(report.handovers),
        "costs": costs[:_MOST_FINDINGS],
        "costs_total": len(costs),
        "new": [cause(group, context) for group in new],
        "fixed": [
            (group.rule, group.message, [(f.path, group.own_words(f)[0]) for f in group.findings]) for group in fixed
        ],
        "listed": [sum(len(group.findings) for group in groups) for groups in (new, fixed)],
        "totals": (len(report.new_findings), len(report.fixed_findings)),
    }
    for url, part, pager in paginated(CHANGES, report.changes, _EACH):
        data = {"changes": [_item(change, report, context) for change in part], "pager": pager, **shared}
        yield Page(url, "Changes", "changes", data, CHANGES)


def anchor(change: Change) -> str:
    return f"{change.type}-{digest(change.entry.id)}"


def diffs(change: Change, report: Report, most_rows: int) -> list[Diff]:
    texts = filter(None, [prompt_text(change), *file_texts(change, report.sources)])
    return [Diff(text.path, text.type, text.withheld, *side_by_side(text.old, text.new, most_rows)) for text in texts]


def _item(change: Change, report: Report, context: Context) -> Item:
    entry = change.entry
    through = {way.capability: (" through ", context.link(way.chain[0])) for way in change.delegated}
    return Item(
        anchor(change),
        change.type if change.is_edited else "affected",
        Link(entry.name, entry.url if change.new else ""),
        entry.kind,
        entry.path or "",
        entry.basic,
        tuple((capability, *through.get(capability, ())) for capability in change.gains),
        tuple(describe(field, code, most=40) for field in change.fields),
        tuple(
            (context.link(line.entry), f" still names {code(line.text)} at ", context.source(line.path, line.line))
            for line in change.breaks[:_MOST_LINKS]
        ),
        tuple(map(context.link, change.affects[:_MOST_LINKS])),
        len(change.affects[_MOST_LINKS:]),
        diffs(change, report, _MOST_ROWS),
    )
