"""The steps that get a plugin: each host's own commands, pointed to where the repository is."""

import re
from collections.abc import Iterator

from catalog.levels.blocks import Typed
from catalog.levels.context import Context
from catalog.model import Checkout, Entry, Installation, Installer
from catalog.text import shell
from catalog.tree.paths import basename, join

_ON_GITHUB = re.compile(r"https://github\.com/(\w[\w.-]*/[\w.-]+)")


def plugin_steps(entry: Entry, context: Context, *, first_host_only: bool = False) -> tuple[Typed, ...]:
    """For a plugin, a marketplace, or what comes with a plugin: host after host, with one clone for all of them."""
    steps: list[Typed] = []
    ways = _installations(entry, context)
    for way in (way for way in ways if way.host == ways[0].host or not first_host_only):
        if way.installer:
            # A folder may be the top of a clone, which only a path inside it tells.
            checkout = context.catalog.contents.checkout(join(way.folder, "_"))
            steps += (step for step in _pointed_to(way.folder, way.installer, checkout) if step not in steps)
        steps += (Typed(*step) for step in way.then)
    return tuple(steps)


def _installations(entry: Entry, context: Context) -> tuple[Installation, ...]:
    if entry.usage.installations or entry.placement.is_misplaced:
        return entry.usage.installations
    for plugin in sorted(context.holders.get(entry.id, ()), key=lambda plugin: plugin.name != entry.group):
        ways = plugin.usage.installations
        loading = tuple(way for way in ways if way.host in entry.placement.hosts)
        # What lies outside the plugin's folder is named by its manifest, whoever else loads it.
        if found := loading if entry.group else loading or ways:
            return found
    return ()


def _pointed_to(folder: str, installer: Installer, checkout: Checkout) -> Iterator[Typed]:
    inside = join(checkout.inside, f"{folder}/".removeprefix(checkout.folder).strip("/"))
    label, place = installer.label, _remote_place(installer, checkout.remote, inside)
    if not checkout.remote:
        label, place = f"{label}, from a clone", f"./{inside}"
    elif not place:
        yield Typed("Clone the repository", f"git clone {shell.word(_git_address(checkout.remote))}")
        place = f"./{join(basename(checkout.remote), inside)}"
    command = installer.in_chat if installer.in_chat and shell.word(place) == place else installer.command
    yield Typed(label, f"{command} {shell.word(place)}{installer.ending}")


def _remote_place(installer: Installer, remote: str, inside: str) -> str:
    """Empty where the host has to be given a clone."""
    on_github = _ON_GITHUB.fullmatch(remote)
    if not remote or installer.takes == "folder":
        return ""
    if on_github and installer.takes == "owner/repo" and (installer.subfolder_mark or not inside):
        return on_github[1] + (inside and installer.subfolder_mark + inside)
    return "" if inside else _git_address(remote)


def _git_address(remote: str) -> str:
    """Without the suffix, a host may take the address for that of a file. Azure DevOps refuses it."""
    return remote if "/_git/" in remote or _ON_GITHUB.fullmatch(remote) else f"{remote}.git"
