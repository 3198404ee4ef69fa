"""The published shape of `catalog report --format json`; see `schemas/output-report.json`."""

from typing import Any

from catalog.diff import Change, Report
from catalog.diff.model import CostChange, Handover, Sources
from catalog.diff.texts import TextDiff, file_texts
from catalog.reports.json_output import access, finding, reach
from catalog.routing.session_cost import SessionCost


def report(found: Report) -> dict[str, Any]:
    return {
        "version": 1,
        "base": found.base_commit,
        "head": found.head_commit or None,
        "config_changed": found.config_changed,
        "changes": [_change(change, found.sources) for change in found.changes],
        "passed_over": [item._asdict() for item in found.passed_over],
        "examples": list(map(_handover, found.handovers)),
        "session_costs": list(map(_cost_change, found.costs)),
        "findings": {
            "new": list(map(finding, found.new_findings)),
            "fixed": list(map(finding, found.fixed_findings)),
            "silenced": [finding(one.finding) | {"by": one.by, "now": one.now} for one in found.silenced],
        },
    }


def _handover(item: Handover) -> dict[str, Any]:
    return {
        "entry": item.entry.id,
        "example": item.example,
        "old": item.old.id if item.old else None,
        "new": item.new.id if item.new else None,
    }


def _cost_change(change: CostChange) -> dict[str, Any]:
    offer = change.offer
    return {
        "source": offer.place.source,
        "folder": offer.place.scope,
        "plugin": offer.plugin.id if offer.plugin else None,
        "host": offer.host,
        "old": _session_cost(change.old),
        "new": _session_cost(change.new),
    }


def _session_cost(paid: SessionCost) -> dict[str, Any]:
    return {
        "description_tokens": paid.descriptions,
        "instruction_tokens": paid.instructions,
        "listing": paid.listing._asdict() if paid.listing else None,
    }


def _file(text: TextDiff) -> dict[str, Any]:
    return {
        "path": text.path,
        "type": text.type,
        "old": None if text.withheld or text.type == "added" else text.old.shown,
        "new": None if text.withheld or text.type == "removed" else text.new.shown,
        "withheld": text.withheld or None,
    }


def _change(change: Change, sources: Sources) -> dict[str, Any]:
    entry = change.entry
    return {
        "type": change.type,
        "entry": entry.id,
        "old_entry": change.old.id if change.old else None,
        "kind": entry.kind,
        "name": entry.name,
        "path": entry.path,
        "url": change.new.url if change.new else None,
        "fields": [field._asdict() for field in change.fields],
        "gains": list(change.gains),
        "widens": [
            access(one.access) | {"how": one.how, "before": one.before, "after": one.after} for one in change.widens
        ],
        "files": list(map(_file, file_texts(change, sources))),
        "delegated": list(map(reach, change.delegated)),
        "affects": list(change.affects),
        "breaks": [line._asdict() for line in change.breaks],
    }
