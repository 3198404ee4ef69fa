"""What porting an entry to a host would come to. `planning` starts from the same verdicts."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from catalog.dialects.kit.host import Host
from catalog.model import Catalog, Entry
from catalog.port.definition import Definition, Remark
from catalog.port.host_files import TARGETS
from catalog.port.host_fit import fit, kind_in
from catalog.port.imports import marked
from catalog.port.needs import PortNeeds, is_path, needs_of, rewritten
from catalog.port.reading import read
from catalog.text.wording import noun
from catalog.tree.paths import parent


class Verdict(NamedTuple):
    how: Literal["copied", "written", "cannot"]
    gains: tuple[str, ...] = ()
    wider: tuple[Remark, ...] = ()
    losses: tuple[Remark, ...] = ()
    obstacle: str = ""  # why it cannot go

    @property
    def is_wider(self) -> bool:
        return bool(self.gains or self.wider)


_UNKNOWN_FORMAT = Verdict("cannot", obstacle="catalog does not know the format well enough")


class Verdicts:
    """Of one catalogue. Each entry is read once for all hosts."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._needs: dict[str, PortNeeds] = {}
        self._definitions: dict[str, Definition] = {}
        self._verdicts: dict[tuple[str, str], Verdict] = {}

    def needs(self, entry: Entry) -> PortNeeds:
        if entry.id not in self._needs:
            self._needs[entry.id] = needs_of(entry, self.catalog)
        return self._needs[entry.id]

    def with_callees(self, entry: Entry) -> list[Entry]:
        """The entry, and then every definition that comes with it."""
        found, seen = [entry], {entry.id}
        for one in found:
            new = [callee for callee in self.needs(one).callees if callee not in seen]
            seen.update(new)
            found += map(self.catalog.by_id.__getitem__, new)
        return found

    def definition(self, entry: Entry) -> Definition:
        """Its references are not yet those of any one host."""
        if entry.id not in self._definitions:
            needs = self.needs(entry)
            imports = {written: marked(one.answer.target_path or "") for written, one in needs.imports.items()}
            prompt = rewritten(entry.prompt.text, {}, {}, imports)
            for reference in (*needs.calls, *needs.named):
                if reference.text.startswith("$") and is_path(reference):  # the port spells such a path out
                    prompt = prompt.replace(reference.text, "path")
            names = {one.text: self.catalog.by_id[one.answer.target or ""].name for one in needs.calls}
            self._definitions[entry.id] = read(entry, self.catalog, prompt, names, imports.values())
        return self._definitions[entry.id]

    def of(self, entry: Entry, host: Host) -> Verdict:
        if not host.writing.forms:
            return _UNKNOWN_FORMAT
        if (key := (entry.id, host.name)) not in self._verdicts:
            self._verdicts[key] = self._judge(entry, host)
        return self._verdicts[key]

    def are_same(self, entry: Entry, other: Entry, host: Host) -> bool:
        """Whether the host would get the same from both: settings, prompt, limits lost, and files."""
        return self._substance(entry, host) == self._substance(other, host)

    def _substance(self, entry: Entry, host: Host) -> tuple[object, ...]:
        fitted, needs = fit(self.definition(entry), host), self.needs(entry)
        folder, read_file = f"{parent(entry.path or '')}/", self.catalog.contents.read
        bundled = {path.removeprefix(folder): read_file(path) for path in needs.bundled}
        prompt = fitted.prompt.replace("\r\n", "\n").strip()
        limits = {remark.what for remark in fitted.wider}
        return fitted.fields, prompt, fitted.manual, limits, bundled, sorted(map(read_file, needs.resources))

    def _judge(self, entry: Entry, host: Host) -> Verdict:
        if self._can_be_copied(entry, host):
            return Verdict(
                "copied", wider=tuple(_settings_that_take_effect(entry, host)), losses=self.needs(entry).losses
            )
        definition = self.definition(entry)
        if not (definition.agent or entry.prompt.text.strip()):
            return Verdict("cannot", obstacle="it has no prompt of its own")
        if not kind_in(definition, host):
            return Verdict("cannot", obstacle=f"catalog does not know {host.label}'s format for {noun(entry.kind, 2)}")
        fitted = fit(definition, host)
        return Verdict("written", fitted.gains, fitted.wider, (*fitted.losses, *self.needs(entry).losses))

    def _can_be_copied(self, entry: Entry, host: Host) -> bool:
        form, path = host.writing.forms.get(entry.kind), entry.path or ""
        if entry.dialect != host.name or not form or entry.placement.keys or not entry.placement.home:
            return False
        is_fit = path.endswith(form.path[form.path.rfind(".") :]) and not entry.placement.is_misplaced
        return is_fit and not self.catalog.contents.facts(path, is_definition=True).withheld


class Callee(NamedTuple):
    """All that its callers' verdicts need to know of a definition."""

    name: str
    calls: tuple[str, ...]
    cannot_go_to: tuple[str, ...]
    is_wider_in: tuple[str, ...]


class Callees(Mapping[str, Callee]):
    """By id. Each is judged when it is first asked for, and once for all its callers."""

    def __init__(self, catalog: Catalog) -> None:
        self._verdicts, self._entries = Verdicts(catalog), catalog.by_id
        self._known: dict[str, Callee] = {}

    def __getitem__(self, key: str) -> Callee:
        if key not in self._known:
            entry = self._entries[key]
            verdicts = {name: self._verdicts.of(entry, host) for name, host in TARGETS.items()}
            self._known[key] = Callee(
                entry.name,
                self._verdicts.needs(entry).callees,
                tuple(name for name, verdict in verdicts.items() if verdict.how == "cannot"),
                tuple(name for name, verdict in verdicts.items() if verdict.is_wider),
            )
        return self._known[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


def _settings_that_take_effect(entry: Entry, host: Host) -> Iterator[Remark]:
    for setting in entry.settings if entry.group and entry.kind == "agent" else ():
        if setting.key in host.plugins.ignored_in_agents:
            yield Remark(setting.key, "is ignored in a plugin, and takes effect in a project")
