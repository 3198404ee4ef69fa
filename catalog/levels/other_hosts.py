"""A verdict for every host: it loads the entry as it is, or what `catalog port` would make of it."""

from collections.abc import Sequence

from catalog.dialects.detection import DIALECTS
from catalog.dialects.kit.host import Host
from catalog.levels.blocks import Block, Text, code, table
from catalog.levels.context import Context
from catalog.model import Entry
from catalog.port.needs import is_portable
from catalog.port.verdicts import Callee, Verdicts
from catalog.text import shell
from catalog.text.wording import series, series_of_first

_MOST_NAMED = 6
_HOSTS = sorted(
    (host for host in DIALECTS.hosts.values() if host.is_program and host.tools), key=lambda host: host.label
)


def verdict_table(entry: Entry, context: Context) -> tuple[Block, ...]:
    if not is_portable(entry):
        return ()
    verdicts = Verdicts(context.catalog)
    callees = _all_callees(entry, verdicts.needs(entry).callees, context)
    target = shell.operand(entry.id)
    # Hosts that share a verdict and need no command share a row.
    rows: dict[tuple[str, str], list[str]] = {}
    for host in _HOSTS:
        verdict, options = _verdict(entry, callees, host, verdicts)
        command = "" if options is None else f"`catalog port --to {host.name}{options} {target}`"
        rows.setdefault((verdict, command), []).append(host.label)
    cells: list[tuple[Text, ...]] = [
        ((", ".join(labels),), (verdict.removesuffix("."),), (command,)) for (verdict, command), labels in rows.items()
    ]
    return table(("Host", "Verdict", "Command"), cells)


def _all_callees(entry: Entry, direct: Sequence[str], context: Context) -> list[Callee]:
    found, waiting = {}, list(direct)
    for key in waiting:
        if key not in found and key != entry.id:
            found[key] = context.callees[key]
            waiting += found[key].calls
    return list(found.values())


def _verdict(entry: Entry, callees: Sequence[Callee], host: Host, verdicts: Verdicts) -> tuple[str, str | None]:
    """In words, with the options of the command if there is one to give."""
    if host.name in entry.placement.hosts:
        form = host.writing.forms.get(entry.kind)
        ignores_list = form and form.tools == "modes" and entry.abilities.tools is not None
        return "Loads as it is, but without its tool list." if ignores_list else "Loads as it is.", None
    verdict = verdicts.of(entry, host)
    if verdict.how == "cannot":
        return f"Cannot go: {verdict.obstacle}.", None
    if stuck := next((callee for callee in callees if host.name in callee.cannot_go_to), None):
        return f"Cannot go: it needs {code(stuck.name)}, which cannot.", None
    wider = [callee.name for callee in callees if host.name in callee.is_wider_in]
    sentences = (
        f"Would gain {series(verdict.gains)}." if verdict.gains else "",
        f"Would lose the limits of {_named([one.what for one in verdict.wider])}." if verdict.wider else "",
        f"Loses {_named([one.what for one in verdict.losses])}." if verdict.losses else "",
        f"It needs {_named(wider)}, which would be wider." if wider else "",
    )
    return " ".join(filter(None, sentences)) or "Ports cleanly.", " --allow-wider" if verdict.is_wider or wider else ""


def _named(things: list[str]) -> str:
    things = list(dict.fromkeys(things))
    shown = [code(thing if len(thing) <= 40 else thing[:39] + "…") for thing in things[:_MOST_NAMED]]
    return series_of_first(shown, len(things))
