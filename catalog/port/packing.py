"""The files of some entries in one host, with names that do not clash and references that lead to the new places."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from urllib.parse import quote

from catalog.dialects.detection import DIALECTS
from catalog.dialects.kit.host import Host
from catalog.model import Entry, Reference
from catalog.port.definition import Definition, Remark
from catalog.port.host_files import files_of
from catalog.port.host_fit import fit, kind_in
from catalog.port.imports import marked
from catalog.port.naming import name_for, placed
from catalog.port.needs import is_path, rewritten
from catalog.port.reading import read
from catalog.port.tool_mapping import roles_of, tool_for
from catalog.port.verdicts import Verdict, Verdicts
from catalog.text.wording import noun, series
from catalog.tree.base import Tree
from catalog.tree.paths import basename, join, parent, relative


@dataclass
class Parcel:
    """One entry on its way."""

    entry: Entry
    verdict: Verdict
    name: str = ""
    path: str = ""
    stays: bool = False  # the host loads it where it lies
    same_as: str = ""  # the id of a copy for another host, which stands for it
    shares_file: bool = False  # with the other standing instructions
    files: dict[str, bytes] = field(default_factory=dict)
    origins: dict[str, str] = field(default_factory=dict)  # of the files that are copies
    notes: list[str] = field(default_factory=list)
    refusal: str = ""
    is_there: bool = False  # its files are already as they would be written


class Packer:
    def __init__(self, verdicts: Verdicts, host: Host, tree: Tree, *, in_place: bool) -> None:
        """`tree` is the one that the files go into."""
        self._verdicts, self._host, self._tree, self._in_place = verdicts, host, tree, in_place
        self._catalog = verdicts.catalog
        self._guards = [
            one
            for one in self._catalog.entries
            if one.kind == "hook" or (one.kind == "settings" and any(item.level < 0 for item in one.abilities.access))
        ]
        self._parcels: dict[str, Parcel] = {}
        self._taken: dict[str, Entry] = {}  # by the path, in lower case
        self._staying: dict[str, Entry] = {}  # likewise

    def pack(self, entries: Sequence[Entry]) -> dict[str, Parcel]:
        """`entries` include all that they call."""
        for entry in sorted(entries, key=lambda entry: (entry.dialect != self._host.name, not self._stays(entry))):
            self._parcels[entry.id] = self._addressed(entry)
        for parcel in self._parcels.values():
            if (kept := self._staying.get(parcel.path.lower())) and not (parcel.stays or parcel.same_as):
                parcel.refusal = f"It would replace {kept.id}, which is in use there. To allow that, port only this one, with --force."
            if not (parcel.stays or parcel.refusal or parcel.same_as):
                self._fill(parcel)
        return {entry.id: self._parcels[entry.id] for entry in entries}

    def _stays(self, entry: Entry) -> bool:
        name = self._host.name
        return self._in_place and name in entry.placement.hosts and (entry.dialect == name or entry.kind != "agent")

    def _addressed(self, entry: Entry) -> Parcel:
        host = self._host
        if self._stays(entry):
            self._staying[(entry.path or "").lower()] = entry
            return Parcel(entry, Verdict("copied"), entry.name, entry.path or "", stays=True)
        parcel = Parcel(entry, self._verdicts.of(entry, host))
        if parcel.verdict.how == "cannot":
            parcel.refusal = f"It cannot be ported: {parcel.verdict.obstacle}."
            return parcel
        if parcel.verdict.how == "copied":
            own = entry.path or ""
            tail = join(entry.name, basename(own)) if entry.placement.stands_for_folder else basename(own)
            parcel.name, parcel.path = entry.name, placed(join(entry.placement.home, tail), host, self._tree)
            is_plain = not entry.placement.stands_for_folder or entry.name == name_for(entry.name, entry.kind, host)
            if is_plain and parcel.path.lower() not in self._taken:
                self._taken[parcel.path.lower()] = entry
                return parcel
        kind = kind_in(self._verdicts.definition(entry), host)
        form = host.writing.forms[kind]
        parcel.verdict, parcel.shares_file = parcel.verdict._replace(how="written"), "{name}" not in form.path
        for candidate in _candidate_names(entry):
            parcel.name = name_for(candidate, kind, host)
            parcel.path = placed(form.path.format(name=parcel.name.replace(":", "/")), host, self._tree)
            there = None if parcel.shares_file else self._staying.get(parcel.path.lower())
            if there and self._verdicts.are_same(entry, there, host):
                return replace(parcel, same_as=there.id)
            holder = self._taken.setdefault(parcel.path.lower(), entry)
            if parcel.shares_file or holder is entry:
                break
            # Teams keep one copy for each host, and the new host needs only one of them.
            if holder.dialect != entry.dialect and (holder.scope, holder.group) == (entry.scope, entry.group):
                if self._verdicts.are_same(entry, holder, host):
                    return replace(parcel, same_as=holder.id)
                parcel.refusal = f"{holder.id} has the same name and is ported first, but differs. To port this one, give only its id."
                return parcel
        if kind != entry.kind:
            parcel.notes.append(f"It becomes a {noun(kind)}.")
        if parcel.name != entry.name and not parcel.shares_file:
            parcel.notes.append(f"Its name in {host.label} is `{parcel.name}`.")
        return parcel

    def _fill(self, parcel: Parcel) -> None:
        entry, needs, contents = parcel.entry, self._verdicts.needs(parcel.entry), self._catalog.contents
        folder = parent(parcel.path)
        parcel.origins = {join(folder, relative(path, entry.path or "")): path for path in needs.bundled}
        parcel.origins |= {self._resource_path(path, parcel): path for path in needs.resources}
        parcel.files = {new: contents.read(old) for new, old in parcel.origins.items()}
        links, words, names = self._new_references(parcel)
        imports, unbrought = self._new_imports(parcel)
        if parcel.verdict.how == "copied":
            text = contents.read(entry.path or "").decode(errors="surrogateescape")
            parcel.files[parcel.path] = rewritten(text, links, words, imports).encode(errors="surrogateescape")
        else:
            prompt = rewritten(entry.prompt.text, links, words, imports)
            if entry.prompt.language != "markdown":
                prompt = f"````{entry.prompt.language}\n{prompt.strip(chr(10))}\n````\n"
            definition = replace(
                read(entry, self._catalog, prompt + self._file_list(parcel), names, imports.values()), name=parcel.name
            )
            fitted = fit(definition, self._host)
            parcel.verdict = Verdict("written", fitted.gains, fitted.wider, (*fitted.losses, *needs.losses))
            for path, data in files_of(fitted).items():
                parcel.files[placed(path, self._host, self._tree)] = data
            parcel.notes += self._notes(entry, definition)
        parcel.verdict = parcel.verdict._replace(losses=(*parcel.verdict.losses, *unbrought))
        imported = {one.answer.target_path for one in needs.imports.values()}
        paths = (one.answer.target_path for one in needs.left if one.answer.target_path not in imported)
        if guards := self._guards_left_behind(entry):
            parcel.notes.append(f"The restrictions and hooks in {series(guards)} are not ported with it.")
        if not self._in_place and (left := list(dict.fromkeys(f"`{path}`" for path in paths))):
            parcel.notes.append(f"It refers to files of its own project, which are not copied: {series(left)}.")

    def _new_imports(self, parcel: Parcel) -> tuple[dict[str, str], list[Remark]]:
        """By the old text, each import as it is to be; and the files that will not be there."""
        needs, folder = self._verdicts.needs(parcel.entry), parent(parcel.path)
        imports: dict[str, str] = {}
        unbrought: list[Remark] = []
        for written, reference in needs.imports.items():
            path, other = reference.answer.target_path or "", self._parcels.get(reference.answer.target or "")
            if other and other.path == parcel.path and not other.refusal:  # the two are joined
                imports[written] = ""
                continue
            if reference in needs.named:
                path = self._resource_path(path, parcel)
            elif other and not (other.refusal or self._in_place):
                path = other.path
            elif not (self._in_place or self._tree.is_file(path)):
                unbrought.append(Remark(path, "is imported, but stays in its own project: copy it to the same place"))
            form = self._host.writing.forms["instructions"]
            if form.placeholders.file and self._verdicts.definition(parcel.entry).applies in form.applies:
                is_right = join(folder, reference.text) == path
                path = reference.text if is_right else relative(path, parcel.path)
            imports[written] = marked(path)
        return imports, unbrought

    def _guards_left_behind(self, entry: Entry) -> list[str]:
        if self._in_place and entry.dialect == self._host.name:
            return []
        guards = (one for one in self._guards if one.dialect == entry.dialect and one.scope in (entry.scope, ""))
        return list(dict.fromkeys(f"`{one.path}`" for one in guards))

    def _resource_path(self, path: str, parcel: Parcel) -> str:
        folder = self._host.folders[0]
        if parcel.verdict.how == "copied" and not parcel.entry.group and f"/{folder}/" in f"/{path}":
            return placed(path[f"/{path}".index(f"/{folder}/") :], self._host, self._tree)
        # With a host's folder in its path, it would be taken for one of that host's files.
        return placed(
            join(folder, "resources", *(part.lstrip(".") for part in path.split("/"))), self._host, self._tree
        )

    def _new_references(self, parcel: Parcel) -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
        """By the old text: the addresses of links, other words of the prompt, and the names of what it calls."""
        needs = self._verdicts.needs(parcel.entry)
        places: list[tuple[Reference, str]] = [
            (one, self._resource_path(one.answer.target_path or "", parcel)) for one in needs.named if is_path(one)
        ]
        places += [
            (one, one.answer.target_path or "") for one in needs.left if self._in_place and one.relation == "link"
        ]
        names = {}
        for reference in needs.calls:
            callee = self._parcels[reference.answer.target or ""]
            if is_path(reference):
                is_folder = not reference.text.partition("#")[0].endswith(basename(callee.entry.path or ""))
                places.append((reference, parent(callee.path) if is_folder else callee.path))
            elif callee.name:
                names[reference.text] = callee.name
        # A bare word may stand in the prompt for other things too.
        words = {old: new for old, new in names.items() if old != new and (":" in old or "-" in old) and " " not in old}
        links = {}
        for reference, path in places:
            if reference.relation == "link":
                _, mark, fragment = reference.text.partition("#")
                links[reference.text] = quote(relative(path, parcel.path)) + mark + fragment
            elif not (parcel.verdict.how == "copied" and reference.text.endswith(path)):
                words[reference.text] = f"{path}/" if reference.text.endswith("/") else path
        return links, words, names

    def _file_list(self, parcel: Parcel) -> str:
        """Only its own host could find a file by its bare name."""
        needs = self._verdicts.needs(parcel.entry)
        named = [one for one in needs.named if one not in needs.imports.values()]
        if all(map(is_path, named)) and len(needs.resources) <= len(needs.named):
            return ""
        lines = "".join(f"- `{self._resource_path(path, parcel)}`\n" for path in sorted(needs.resources))
        is_by_name = not all(map(is_path, named)) or not DIALECTS.hosts[parcel.entry.dialect].tools
        if not (lines and is_by_name):
            return ""
        parcel.notes.append("The new paths of the files that it names are listed at the end of its prompt.")
        return f"\n## Files\n\nThe files that are named above, and those that they name, are here:\n\n{lines}"

    def _notes(self, entry: Entry, definition: Definition) -> Iterator[str]:
        if mentions := list(_tools_in_prose(entry, self._host)):
            yield f"Its prompt names tools as {self._catalog.hosts[entry.dialect]} does: {series(mentions)}."
        own = {server.name for server in definition.servers}
        tools = (*(definition.tools or ()), *definition.approved)
        if wanted := list(
            dict.fromkeys(f"`{tool.server}`" for tool in tools if tool.server and tool.server not in own)
        ):
            yield f"Set up these MCP servers in {self._host.label}, if they are not yet: {series(wanted)}."


def _candidate_names(entry: Entry) -> Iterator[str]:
    if (
        entry.kind == "instructions"
        and entry.scope
        and entry.scope == parent(entry.path or "")
        and entry.placement.at_home
    ):
        yield f"{entry.scope}-instructions"  # every folder's have the same name
    yield entry.name
    if entry.group:
        yield f"{entry.group}-{entry.name}"
    yield from (f"{number}-{entry.name}" if len(entry.name) > 45 else f"{entry.name}-{number}" for number in count(2))


def _tools_in_prose(entry: Entry, host: Host) -> Iterator[str]:
    """A name that is also a plain word counts only in backticks, or before `tool`."""
    source, text = DIALECTS.hosts[entry.dialect], entry.prompt.text
    for name in (*source.tools, *source.former_tools):
        is_word = name[1:].islower() and name.isalpha()
        marks = (f"`{name}`", f" {name} tool", f"{name}(", f"#tool:{name}") if is_word else (name,)
        at = min((found for mark in marks if (found := text.find(mark)) >= 0), default=-1)
        roles = roles_of(source, source.tool_named(name)) if source.tool_named(name) in source.tools else ()
        theirs = next(filter(None, (tool_for(host, role) for role in roles)), "")
        if at >= 0 and name not in host.tools:
            line = entry.prompt.line + text.count("\n", 0, at)
            yield f"`{name}` (line {line}{f', `{theirs}` there' if theirs else ''})"
